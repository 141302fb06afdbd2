"""The begins and ends that a step should give, by brute force."""

import numpy as np

from benchmarks.workloads.brute_force import ROUNDING, first_touches, gaps


class Swept:
    """The begins and ends that abut promises, with no slack."""

    def __init__(self, meet: np.ndarray) -> None:
        self.meet = meet
        self.in_contact = np.zeros_like(meet)

    def forget(self, rows: slice) -> None:
        self.in_contact[rows] = False

    def step(self, start: np.ndarray, end: np.ndarray) -> tuple:
        moves = (end[:, :2] - start[:, :2]).T.copy()
        relative_moves = moves[:, :, None] - moves[:, None, :]
        touched = self.meet & (first_touches(start, start, relative_moves) <= 1)
        carried_over = self.in_contact & (gaps(start, start) <= 0)
        stayed = carried_over & (gaps(end, end) <= 0)
        begun, ended = touched & ~carried_over, self.in_contact & ~stayed
        self.in_contact = stayed | begun
        return (begun, begun), (ended, ended)


class Sampled:
    """The begins and ends of a library that looks once a step: the sure and the possible."""

    def __init__(self, meet: np.ndarray, looks_at: str, slack: float) -> None:
        self.meet, self.looks_at, self.slack = meet, looks_at, slack
        self.gaps = np.full(meet.shape, np.inf)

    def forget(self, rows: slice) -> None:
        self.gaps[rows] = np.inf

    def step(self, start: np.ndarray, end: np.ndarray) -> tuple:
        rects = start if self.looks_at == "start" else end
        before, self.gaps = self.gaps, np.where(self.meet, gaps(rects, rects), np.inf)
        return self._crossings(before, self.gaps), self._crossings(self.gaps, before)

    def _crossings(self, apart: np.ndarray, touching: np.ndarray) -> tuple:
        slack = self.slack + ROUNDING
        return (apart > slack) & (touching < -slack), (apart > -slack) & (touching < slack)
