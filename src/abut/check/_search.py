"""The search over a hero's moves: coarsely everywhere, then finely near what is still missing."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from abut.check._crowd import Array, Crowd, Trial
from abut.check._hero import Buttons, Hero, Point
from abut.check._moves import Move, Moves
from abut.check._sieve import Sieve
from abut.levels import Level

# For each pass: the steps in a move, and the side of a cell in heroes.
_COARSE = 6, 4 / 3
_FINE = (4, 2 / 3), (2, 1 / 3), (1, 1 / 8)
_FINE_SHARE = 1 / 14  # of the budget, for the fine passes together
_BATCH = 1024  # states expanded at once
_MOST_TARGETS = 32
_FREE = -1


class _States(NamedTuple):
    """Heroes that the search can go on from, in columns."""

    nodes: Array
    saved: Array
    poses: Array
    bound_to: Array  # the only move to try, or _FREE

    def rows(self, chosen: Array) -> _States:
        return _States(*(column[chosen] for column in self))


def _joined(*parts: _States) -> _States:
    return _States(*map(np.concatenate, zip(*parts, strict=True)))


class _Tree:
    """How each state was come by. Node 0 is the start."""

    def __init__(self) -> None:
        self._parents = array("q", [0])
        self._moves: list[Move] = [()]

    def grow(self, parents: Array, moves: list[Move]) -> Array:
        first = len(self._parents)
        self._parents.extend(parents.tolist())
        self._moves += moves
        return np.arange(first, len(self._parents))

    def route(self, node: int) -> tuple[Buttons, ...]:
        backward = []
        while node:
            backward.append(self._moves[node])
            node = self._parents[node]
        return tuple(buttons for move in reversed(backward) for buttons in move)


class Search:
    """Looks for a route to a goal and to each pickup. The same level gives the same answer."""

    def __init__(
        self, level: Level, hero: Hero, budget: int, progress: Callable[[int], object] | None
    ) -> None:
        self._hero = hero
        self._crowd = crowd = Crowd(level, hero)
        self._budget = budget
        self._progress = progress
        self._scale = np.clip(hero.size, np.divide(level.tile_size, 2), level.tile_size)
        self._tree = _Tree()
        start = _States(np.zeros(1, int), crowd.first_state, crowd.first_pose, np.full(1, _FREE))
        self._footholds = [start]  # where a later pass can set out from
        self._visited: set[tuple[float, float]] = set()
        self.pickups = len(crowd.pickups)
        self.missed = dict(crowd.pickups)
        self.route: tuple[Buttons, ...] | None = None
        self.moves = 0
        self.exhausted = False

    def run(self) -> None:
        self._sweep(*_COARSE)
        end = min(self.moves + _FINE_SHARE * self._budget, self._budget)
        for done, (steps, side) in enumerate(_FINE):
            self._refine(steps, side, self.moves + (end - self.moves) / (len(_FINE) - done))

    def places(self) -> Array:
        """Where the middle of the hero has been, on a grid finer than a tile."""
        places: Array = np.array(sorted(self._visited)).reshape(-1, 2) * self._scale / 2
        return places

    def _sweep(self, steps: int, side: float) -> None:
        """Breadth first. It goes on after all is found, to map where the hero can get to."""
        moves, sieve = Moves(steps), Sieve(self._hero, side * self._scale)
        queue = self._footholds[0]
        while len(queue.nodes) and self.moves < self._budget:
            first = np.arange(len(queue.nodes)) < _BATCH
            queue = _joined(queue.rows(~first), self._expand(queue.rows(first), moves, sieve))
        self.exhausted = not len(queue.nodes)

    def _refine(self, steps: int, side: float, limit: float) -> None:
        """From every foothold so far, those nearest to something that is missing first."""
        if self.moves >= limit or not self._targets():
            return
        moves, sieve = Moves(steps), Sieve(self._hero, side * self._scale)
        queue = _joined(*self._footholds)
        targets: list[Point] = []
        distances = np.zeros(0)
        while len(queue.nodes) and self.moves < limit and self._targets():
            if targets != self._targets():
                targets = self._targets()
                distances = _distances(queue.poses, targets)
            order = np.argsort(distances, kind="stable")
            found = self._expand(queue.rows(order[:_BATCH]), moves, sieve)
            rest = order[_BATCH:]
            queue = _joined(queue.rows(rest), found)
            distances = np.concatenate([distances[rest], _distances(found.poses, targets)])

    def _targets(self) -> list[Point]:
        wanted = self._crowd.goals if self.route is None else self.missed.values()
        return list(islice(wanted, _MOST_TARGETS))

    def _expand(self, batch: _States, moves: Moves, sieve: Sieve) -> _States:
        """Try the moves that suit each state, and return the results that are worth keeping."""
        suits = moves.suits[self._crowd.situations(batch.poses)]
        bound = batch.bound_to != _FREE
        suits[bound] = batch.bound_to[bound, None] == np.arange(len(moves.all))
        rows, chosen = np.nonzero(suits)
        parents = batch.rows(rows)
        trial = self._crowd.attempt(parents.saved, parents.poses, moves, chosen)
        if trial.finish is not None and self.route is None:
            winner, steps = trial.finish
            last_move = moves.all[chosen[winner]][:steps]
            self.route = self._tree.route(parents.nodes[winner]) + last_move
        passed, crossing = sieve.sift(parents.poses, trial.poses, trial.playing)
        kept = np.flatnonzero(passed | crossing)
        found = _States(
            self._tree.grow(parents.nodes[kept], [moves.all[i] for i in chosen[kept].tolist()]),
            self._crowd.states(kept),
            trial.poses[kept],
            np.where(passed[kept], _FREE, moves.sequel[chosen[kept]]),
        )
        self._note(trial, found.rows(passed[kept]))
        return found

    def _note(self, trial: Trial, passed: _States) -> None:
        self.moves += len(trial.poses)
        for pickup in trial.pickups:
            self.missed.pop(pickup, None)
        self._footholds.append(passed.rows(passed.poses["supported"]))
        across = np.rint(2 * passed.poses["x"] / self._scale[0])
        down = np.rint((2 * passed.poses["y"] - self._hero.size[1]) / self._scale[1])
        self._visited.update(zip(across.tolist(), down.tolist(), strict=True))
        if self._progress is not None:
            self._progress(self.moves)


def _distances(poses: Array, targets: list[Point]) -> Array:
    """The square of the way to the nearest target, as the crow flies."""
    nearest = np.full(len(poses), np.inf)
    for x, y in targets:
        nearest = np.minimum(nearest, (poses["x"] - x) ** 2 + (poses["y"] - y) ** 2)
    return nearest
