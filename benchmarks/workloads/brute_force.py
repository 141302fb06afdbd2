"""Geometry that tests everything against everything, to check the contestants' answers with.

A contestant may differ only about what lies within its `slack` of touching.
"""

import numpy as np

from benchmarks.game import WrongAnswer

ROUNDING = 1e-6


def gaps(rects: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How far each rect is from each other, on the farther axis. Negative when they overlap."""
    lows, highs = _touching_offsets(rects, others)
    return np.maximum(lows, -highs).max(axis=0)


def _touching_offsets(rects: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and greatest moves that make rects touch others, by axis, rect and other."""
    rects, others = rects.T.copy()[:, :, None], others.T.copy()[:, None, :]
    offsets = others[:2] - rects[:2]
    return offsets - rects[2:], offsets + others[2:]


def first_touches(rects: np.ndarray, others: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """When in 0..1 each rect, moving relative to each other, first touches it; else infinity."""
    moves = np.where(moves == 0, 1e-200, moves)
    times = [offsets / moves for offsets in _touching_offsets(rects, others)]
    enter = np.minimum(*times).max(axis=0, initial=0)
    leave = np.maximum(*times).min(axis=0, initial=1)
    return np.where(enter <= leave, enter, np.inf)


def expect(what: str, found: list, surely: np.ndarray, maybe: np.ndarray) -> None:
    """`found` lists indices: once each, all that are `surely` true, and only those `maybe` so."""
    counts = np.zeros(surely.shape, int)
    for index in found:
        counts[index] += 1
    faults = {"missed": surely & (counts == 0), "made up": counts > maybe}
    for fault, where in faults.items():
        if where.any():
            raise WrongAnswer(f"{fault} {what}: rows {np.argwhere(where)[:5].tolist()}")


def expect_behaviours(who: str, behaviours: dict[str, bool]) -> None:
    """Engines resolve a hit each in their own way, so this checks what all must agree on."""
    for behaviour, seen in behaviours.items():
        if not seen:
            raise WrongAnswer(f"the {who} do not {behaviour}")
