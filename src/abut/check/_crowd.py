"""Many heroes in one world, who ignore each other and each try one move."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abut._events import Events
from abut._platformer import Platformer
from abut._world import World
from abut.check import _moves
from abut.check._hero import Hero, Point
from abut.check._moves import Moves
from abut.check._run import STEPS_PER_SECOND, deadly_depth, make_world
from abut.check._start import starting_place
from abut.levels import Level

Array = NDArray[Any]

# What the search knows of a hero. It only guides the search: the controller has the last word.
POSE = np.dtype(
    [
        ("x", float),
        ("y", float),  # of the feet
        ("vx", float),
        ("vy", float),
        ("supported", bool),  # by a floor or a ladder
        ("at_ladder", bool),
        ("climbing", bool),
        ("holds_jump", bool),
        ("grace", int),  # how many more steps it can jump in, without an air jump
        ("air_jumps", int),  # how many it has left
    ],
    align=True,
)
_HAZARD, _PICKUP, _GOAL, _LADDER = range(4)
_ROLE_OF = {"hazard": _HAZARD, "pickup": _PICKUP, "goal": _GOAL, "ladder": _LADDER}


class Trial(NamedTuple):
    """How a batch of moves went. Heroes are given by their place in the batch."""

    poses: Array
    playing: Array  # neither dead nor finished
    pickups: set[int]  # the ids of those touched
    finish: tuple[int, int] | None  # the first hero at a goal, and how many steps it took


class Crowd:
    """Plays by the rules of `Run`, but leaves pickups where they are."""

    def __init__(self, level: Level, hero: Hero) -> None:
        self._hero = hero
        self._has_one_way = any(collider.role == "one_way" for collider in level.colliders)
        self._world = world = make_world(level)
        world.rules.detect("player", "ladder")
        self._roles = np.array([_ROLE_OF.get(str(body.group), -1) for body in world])
        self.pickups = {body.id: body.center for body in world.bodies("pickup")}
        self.goals = [body.center for body in world.bodies("goal")]
        self._start = starting_place(level, hero, world)
        self._depth = min(deadly_depth(level, hero), _point_of_no_return(world, hero, self._start))
        self._players: list[Platformer] = [hero.add_to(world, self._start)]
        self._first_id = self._players[0].body.id
        self._awake = 1
        self._grace = int(self._players[0].coyote_time * STEPS_PER_SECOND) + 1
        self.first_state = self.states(np.zeros(1, int))
        self.first_pose = np.zeros(1, POSE)
        self.first_pose[["x", "y", "air_jumps"]] = (*self._start, hero.air_jumps)

    def situations(self, poses: Array) -> Array:
        in_time = poses["grace"] > 0
        bits = {
            _moves.HOLDS_JUMP: poses["holds_jump"],
            _moves.RISING: poses["vy"] < 0.0,
            _moves.CAN_JUMP: in_time | (poses["air_jumps"] > 0),
            _moves.LAST_CHANCE: in_time & (poses["grace"] < self._grace),
            _moves.CAN_DROP: poses["supported"] & self._has_one_way,
            _moves.AT_LADDER: poses["at_ladder"],
            _moves.CLIMBING: poses["climbing"],
        }
        situations: Array = np.sum([bit * is_set for bit, is_set in bits.items()], axis=0)
        return situations

    def attempt(self, states: Array, before: Array, moves: Moves, chosen: Array) -> Trial:
        """Put a hero in each state, and have it make its chosen move."""
        ids = self._wake(len(states))
        for player, state in zip(self._players, states.tolist(), strict=False):
            player._load(state)
        poses = before.copy()
        playing = np.ones(len(ids), bool)
        pickups: set[int] = set()
        finish = None
        for step in range(moves.steps):
            self._press(moves, chosen, step)
            self._count_jumps(poses, moves.jump[chosen, step])
            others, heroes = self._contacts(self._world.step())
            roles = self._roles[others]
            playing[heroes[roles == _HAZARD]] = False
            playing &= self._world.bulk.get(ids, "bottom") <= self._depth
            playing &= ~self._world.bulk.get(ids, "crushed")
            pickups.update(others[(roles == _PICKUP) & playing[heroes]].tolist())
            winners = heroes[(roles == _GOAL) & playing[heroes]]
            if finish is None and len(winners):
                finish = int(winners.min()), step + 1
            playing[winners] = False
            self._note_footing(poses, ids)
        self._note_motion(poses, ids)
        self._note_ladders(poses, heroes[roles == _LADDER])
        return Trial(poses, playing, pickups, finish)

    def states(self, heroes: Array) -> Array:
        """The states that some heroes of the last attempt ended in."""
        return np.array([self._players[hero]._save() for hero in heroes.tolist()], object)

    def _wake(self, count: int) -> Array:
        """Enable so many heroes and no more, and return their ids."""
        low, high = sorted((self._awake, count))
        while len(self._players) < count:
            self._players.append(self._hero.add_to(self._world, self._start))
        self._world.bulk.set(self._first_id + np.arange(low, high), "enabled", count == high)
        self._awake = count
        return self._first_id + np.arange(count)

    def _press(self, moves: Moves, chosen: Array, step: int) -> None:
        players, held = self._players, [move[step] for move in moves.all]
        heroes = np.flatnonzero(moves.changes[chosen, step])
        for hero, move in zip(heroes.tolist(), chosen[heroes].tolist(), strict=True):
            players[hero].input(*held[move])

    def _contacts(self, events: Events) -> tuple[Array, Array]:
        # A hero put in a new state may still have a contact of its last one, so stays count too.
        pairs = np.concatenate([events.begin.ids, events.stay.ids])
        return pairs[:, 0], pairs[:, 1] - self._first_id

    def _count_jumps(self, poses: Array, jump: Array) -> None:
        pressed = jump & ~poses["holds_jump"]
        if self._hero.air_jumps:
            poses["air_jumps"] -= pressed & (poses["grace"] == 0) & (poses["air_jumps"] > 0)
        poses["grace"] = np.maximum(poses["grace"] - 1, 0) * ~pressed
        poses["holds_jump"] = jump

    def _note_footing(self, poses: Array, ids: Array) -> None:
        poses["supported"] = footing = self._world.bulk.get(ids, "on_floor")
        poses["air_jumps"][footing] = self._hero.air_jumps
        if self._hero.wall_jump:
            footing = footing | (self._world.bulk.get(ids, "on_wall") != 0)
        poses["grace"][footing] = self._grace

    def _note_motion(self, poses: Array, ids: Array) -> None:
        poses["x"] = self._world.bulk.get(ids, "left") + self._hero.size[0] / 2
        for column, field in (("y", "bottom"), ("vx", "vx"), ("vy", "vy")):
            poses[column] = self._world.bulk.get(ids, field)

    def _note_ladders(self, poses: Array, touching: Array) -> None:
        poses["at_ladder"] = poses["climbing"] = False
        poses["at_ladder"][touching] = True
        climbing = [hero for hero in touching.tolist() if self._players[hero].state == "climb"]
        poses["climbing"][climbing] = poses["supported"][climbing] = True
        poses["vy"][climbing] = 0.0  # it has no bearing on what comes next
        poses["grace"][climbing] = self._grace
        poses["air_jumps"][climbing] = self._hero.air_jumps


def _point_of_no_return(world: World, hero: Hero, start: Point) -> float:
    """Feet below this can never again get up to the start, a goal or a pickup.

    Following them down to some stray solid would take as long as that is far.
    """
    wanted = world.bodies("goal") + world.bodies("pickup")
    lowest = max([start[1], *(body.bottom for body in wanted)])
    rise = hero.jump_height * (2 + hero.air_jumps) + 2 * hero.size[1]  # with a jump to spare
    footholds = world.bodies("solid") + world.bodies("ladder")
    for top, bottom in sorted((body.top, body.bottom) for body in footholds):
        if top <= lowest + rise:
            lowest = max(lowest, bottom)
    return lowest + rise
