"""What a contestant has to do.

No two solvers agree on where each body ends up. So a check asks for what a player would notice,
and gauges say how well the timed steps went.
"""

import cmath
from abc import abstractmethod
from itertools import count, cycle

import numpy as np

from benchmarks.game import Gauge, Stepped
from benchmarks.workloads.brute_force import ROUNDING, expect_behaviours, gaps
from benchmarks.workloads.common import DT, centres_of
from benchmarks.workloads.jostle.scenes import CRATE, Discs, Yard

CHASE_SPEED, QUARRY_SPEED = 80, 120
PISTON_SPEED, STROKE = 90, 150  # the stroke is in steps
NOTICED = 0.05  # the least move in a step, in pixels, that has a direction


class Jostle(Stepped):
    lockstep = True
    least_runs = 36

    def __init__(self, scene: Discs | Yard) -> None:
        self.scene = scene
        self.frames: list[np.ndarray] = []

    def prepare(self) -> None:
        self.frames.append(self.centres())

    @abstractmethod
    def centres(self) -> np.ndarray:
        """Where the bodies are, in pixels, as a new array."""

    def timed_frames(self) -> np.ndarray:
        """Those after the round that warms up."""
        return np.array(self.frames[self.least_runs :], float)


class Horde(Jostle):
    """All head for a point that circles through the pack, faster than they can walk."""

    least_runs = 24

    def __init__(self, scene: Discs) -> None:
        super().__init__(scene)
        orbit = np.abs(scene.centres).max() / 2
        self.course = (cmath.rect(orbit, step * DT * QUARRY_SPEED / orbit) for step in count())

    def prepare(self) -> None:
        super().prepare()
        self.quarry = next(self.course)

    def steer(self, centres: np.ndarray, scale: float = 1) -> np.ndarray:
        """The velocities to chase at. `scale` is the library's length for one pixel."""
        # As complex numbers, which NumPy handles much faster than rows of two.
        ways = self.quarry * scale - centres.view(np.result_type(centres, np.complex64))
        ways *= CHASE_SPEED * scale / np.maximum(np.abs(ways), scale)
        return ways.view(centres.dtype)

    def check(self, scene: Discs) -> None:
        self.quarry = goal = 400 + 400j  # behind pillars
        frames = []
        for _ in range(90):
            self.step()
            frames.append(self.centres())
        distances = [
            np.hypot(*(at - (goal.real, goal.imag)).T) for at in (scene.centres, frames[-1])
        ]
        behaviours = {
            "chase": np.median(distances[0] - distances[1]) > 0.5 * CHASE_SPEED * 90 * DT,
            "keep out of the pillars": _deepest_in_solids(frames, scene) <= self.slack + ROUNDING,
            "meet the pillars": _deepest_in_solids(frames, scene) > -0.5,
            "keep apart": max(_overlaps(at, scene.radii).max(initial=0) for at in frames) < 0.5,
        }
        expect_behaviours("monsters", behaviours)

    def gauges(self) -> list[Gauge]:
        frames = self.timed_frames()
        moves = np.diff(frames, axis=0)
        lengths = np.linalg.norm(moves, axis=2)
        turned_back = (moves[1:] * moves[:-1]).sum(axis=2) < 0
        noticed = np.minimum(lengths[1:], lengths[:-1]) > NOTICED
        overlaps = [_overlaps(at, self.scene.radii) for at in frames[::12]]
        return [
            Gauge("mean overlap, of a diameter", _mean(overlaps), limit=0.08),
            Gauge("reverse direction in a step", (turned_back & noticed).mean(), limit=0.02),
            Gauge("mean speed, of the speed asked", lengths.mean() / (CHASE_SPEED * DT)),
        ]


class Pool(Jostle):
    """Balls of one mass bounce off the walls and each other, and lose no energy."""

    least_runs = 120

    @abstractmethod
    def velocities(self) -> np.ndarray:
        """In pixels a second."""

    def check(self, scene: Discs) -> None:
        self.play(180)
        side = scene.solids[-1, 0]
        frames = np.array(self.frames)
        behaviours = {
            "stay in the box": (
                np.abs(frames - side / 2) <= side / 2 - 6 + self.slack + ROUNDING
            ).all(),
            "keep apart": _mean([_overlaps(at, scene.radii) for at in frames]) < 0.25,
            "keep their energy": self._energy_change() < 0.25,
        }
        expect_behaviours("balls", behaviours)

    def _energy_change(self) -> float:
        return abs(np.square(self.velocities()).sum() / np.square(self.scene.velocities).sum() - 1)

    def gauges(self) -> list[Gauge]:
        overlaps = [_overlaps(at, self.scene.radii) for at in self.timed_frames()[::12]]
        before, after = np.hypot(*self.scene.velocities.T), np.hypot(*self.velocities().T)
        return [
            Gauge("mean overlap, of a diameter", _mean(overlaps), limit=0.08),
            Gauge("energy gained or lost", self._energy_change(), limit=0.05),
            Gauge("never traded momentum", np.isclose(before, after, 1e-4).mean(), limit=0.1),
        ]


class Crates(Jostle):
    """The piston pushes the piles along the floor with one face, and back with the other."""

    def __init__(self, scene: Yard) -> None:
        super().__init__(scene)
        self.strokes = cycle([PISTON_SPEED] * STROKE + [-PISTON_SPEED] * STROKE)

    def prepare(self) -> None:
        super().prepare()
        self.drive(next(self.strokes))

    @abstractmethod
    def drive(self, vx: float) -> None:
        """Set the piston's speed."""

    def check(self, scene: Yard) -> None:
        self.play(2 * STROKE + 1)
        shifts = np.array(self.frames) - centres_of(scene.crates)
        stroke, play = PISTON_SPEED * STROKE * DT, CRATE
        behaviours = {
            "go with the piston": (np.abs(shifts[STROKE, :, 0] - stroke) < play).all(),
            "come back": (np.abs(shifts[-1, :, 0]) < play).all(),
            "stay in their piles": (np.abs(shifts[:, :, 1]) < CRATE / 2).all(),
            "keep apart": self._mean_overlap(self.frames[::10]) < 0.08,
        }
        expect_behaviours("crates", behaviours)

    def _mean_overlap(self, frames: np.ndarray) -> float:
        depths = []
        for centres in frames:
            rects = np.hstack([centres - CRATE / 2, np.full_like(centres, CRATE)])
            between = gaps(rects, rects)[np.triu_indices(len(rects), 1)]
            depths.append(-between[between < -ROUNDING] / CRATE)
        return _mean(depths)

    def gauges(self) -> list[Gauge]:
        frames = self.timed_frames()
        sunk = np.abs(frames[:, :, 1] - centres_of(self.scene.crates)[:, 1]).max(axis=0)
        speeds = np.abs(np.diff(frames[:, :, 0], axis=0)) / DT
        return [
            Gauge("mean overlap, of a side", self._mean_overlap(frames[::12]), limit=0.08),
            Gauge("half a crate out of place", (sunk > CRATE / 2).mean(), limit=0),
            Gauge("mean speed, of the piston's", speeds.mean() / PISTON_SPEED),
        ]


def _mean(parts: list[np.ndarray]) -> float:
    values = np.concatenate(parts)
    return float(values.mean()) if len(values) else 0.0


def _overlaps(centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """The depth of each pair that overlaps, as a fraction of its diameter, by sweep and prune."""
    order = np.argsort(centres[:, 0])
    (xs, ys), radii, found = centres[order].T, radii[order], [np.empty(0)]
    for apart in range(1, len(xs)):
        dx, dy = xs[apart:] - xs[:-apart], ys[apart:] - ys[:-apart]
        if dx.min() > 2 * radii.max():
            break
        depths = 1 - np.sqrt(dx * dx + dy * dy) / (radii[apart:] + radii[:-apart])
        found.append(depths[depths > ROUNDING])
    return np.concatenate(found)


def _deepest_in_solids(frames: list[np.ndarray], scene: Discs) -> float:
    centres = np.array(frames)[:, :, None, :]
    lows, highs = scene.solids[:, :2], scene.solids[:, :2] + scene.solids[:, 2:]
    distances = np.linalg.norm(centres - centres.clip(lows, highs), axis=3)
    return float((scene.radii[:, None] - distances).max())
