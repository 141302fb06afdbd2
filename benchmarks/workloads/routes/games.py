"""The scene, and what a contestant has to do.

The peers walk from cell to cell, and abut in straight legs for a body of three quarters of a tile.
So the check is only that a way is free, and no longer than the shortest one along rows and columns.
"""

from abc import abstractmethod
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import Any

import numpy as np

from benchmarks.game import Game, WrongAnswer

Cell = tuple[int, int]  # row, column


@dataclass(frozen=True)
class Maze:
    walls: np.ndarray
    goals: list[Cell]
    askers: np.ndarray  # the cells for which a flow field is read


def maze(cells: int = 256 * 256) -> Maze:
    """A fifth of it is walls, and so is whatever they cut off from the first corner."""
    rng, side = np.random.default_rng(1), round(cells**0.5)
    walls = rng.random((side, side)) < 0.2
    walls[:3, :3] = walls[-3:, -3:] = False
    walls = np.isinf(steps_from(walls, (0, 0)))
    assert not walls[-1, -1]
    free = np.argwhere(~walls)
    goals = [(row, column) for row, column in rng.choice(free, 8).tolist()]
    return Maze(walls, goals, rng.choice(free, min(2000, len(free))))


def steps_from(walls: np.ndarray, start: Cell) -> np.ndarray:
    """Breadth first, along rows and columns."""
    steps = np.full(walls.shape, np.inf)
    steps[start] = 0
    queue = [start]
    for row, column in queue:
        for cell in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if (
                0 <= min(cell) <= max(cell) < len(walls)
                and not walls[cell]
                and steps[cell] == np.inf
            ):
                steps[cell] = steps[row, column] + 1
                queue.append(cell)
    return steps


class Path(Game):
    """From corner to corner, with the map made."""

    def run(self) -> int:
        self.find()
        return 1

    @abstractmethod
    def find(self) -> Any: ...

    def cells(self, found: Any) -> np.ndarray:
        """The points of a path as rows and columns, which are whole at a cell's centre."""
        return np.asarray(found, float)

    def check(self, scene: Maze) -> None:
        points, last = self.cells(self.find()), len(scene.walls) - 1
        if points[[0, -1]].tolist() != [[0, 0], [last, last]]:
            raise WrongAnswer("a path does not join the corners")
        for a, b in pairwise(points):
            if scene.walls[tuple(np.rint(np.linspace(a, b, 50)).astype(int).T)].any():
                raise WrongAnswer(f"a path goes through a wall between {a} and {b}")
        length = np.hypot(*np.diff(points, axis=0).T).sum()
        if length > steps_from(scene.walls, (0, 0))[-1, -1]:
            raise WrongAnswer(f"a path is {length} long")


class FlowField(Game):
    """A new goal in each run, and an answer for each of the askers."""

    def __init__(self, scene: Maze) -> None:
        self.goals = cycle(scene.goals)

    def run(self) -> int:
        self.spread(next(self.goals))
        return 1

    @abstractmethod
    def spread(self, goal: Cell) -> np.ndarray:
        """For each asker, a direction or a distance that is 0 only at the goal."""

    def check(self, scene: Maze) -> None:
        goal = scene.goals[0]
        answers = self.spread(goal).reshape(len(scene.askers), -1)
        elsewhere = (scene.askers != goal).any(axis=1)
        if not np.isfinite(answers).all() or (answers.any(axis=1) != elsewhere).any():
            raise WrongAnswer("a flow field does not reach every open cell")
