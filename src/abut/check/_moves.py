"""The moves that the search tries: a few steps of input each, picked to suit the situation."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from abut.check._hero import Buttons

Move = tuple[Buttons, ...]

# The bits of a situation.
HOLDS_JUMP = 1
RISING = 2
CAN_JUMP = 4
LAST_CHANCE = 8  # it has left a floor or a wall, and coyote time is running out
CAN_DROP = 16
AT_LADDER = 32
CLIMBING = 64
SITUATIONS = 128


class Moves:
    """Every move of one length, numbered, with tables for looking many up at once."""

    def __init__(self, steps: int) -> None:
        suited = [set(_moves_in(situation, steps)) for situation in range(SITUATIONS)]
        tried = set().union(*suited)
        self.steps = steps
        self.all = sorted(tried | {move[-1:] * steps for move in tried})
        self.suits = np.array([[move in moves for move in self.all] for moves in suited])
        # For each move, the one that goes on holding what it ended with.
        self.sequel = np.array([self.all.index(move[-1:] * steps) for move in self.all])
        self.jump = np.array([[buttons.jump for buttons in move] for move in self.all])
        self.changes = np.array(
            [[i == 0 or move[i] != move[i - 1] for i in range(steps)] for move in self.all]
        )


def _moves_in(situation: int, steps: int) -> Iterator[Move]:
    holds_jump = situation & HOLDS_JUMP
    for way in (-1, 0, 1):
        run, jump = Buttons(way), Buttons(way, jump=True)
        yield (run,) * steps
        if holds_jump and situation & RISING:
            yield (jump,) * steps
        if situation & CAN_JUMP:
            # A press must be fresh. The longest jump leaves at the last step of coyote time.
            first = 1 if holds_jump else 0
            for wait in range(first, steps if situation & LAST_CHANCE else first + 1):
                yield (run,) * wait + (jump,) * (steps - wait)
        if situation & CLIMBING or (situation & AT_LADDER and way == 0):
            yield (Buttons(way, up=True),) * steps
            yield (Buttons(way, down=True),) * steps
    if situation & CAN_DROP and not holds_jump:
        yield (Buttons(jump=True, down=True),) + (Buttons(),) * (steps - 1)
