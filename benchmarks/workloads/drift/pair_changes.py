"""Begins and ends, for peers that only say which pairs touch now."""

import numpy as np


class PairChanges:
    """Compares each step's pairs with the last step's. A pair is one integer, its key."""

    def __init__(self) -> None:
        self.keys = np.empty(0, np.int64)

    def begun(self, keys: np.ndarray) -> np.ndarray:
        before, self.keys = self.keys, np.sort(keys)
        return _missing(self.keys, before)

    def begun_and_ended(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        before = self.keys
        return self.begun(keys), _missing(before, self.keys)

    def forget(self, members: np.ndarray) -> None:
        """Drop the pairs that hold any of these members."""
        gone = np.isin([self.keys >> 32, self.keys & 0xFFFFFFFF], members)
        self.keys = self.keys[~(gone[0] | gone[1])]


def to_keys(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    return firsts << 32 | seconds


def to_pairs(keys: np.ndarray) -> list[tuple[int, int]]:
    return list(zip((keys >> 32).tolist(), (keys & 0xFFFFFFFF).tolist(), strict=True))


def _missing(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Like `np.setdiff1d` for sorted keys, and several times faster."""
    if not len(among):
        return keys
    return keys[among.take(among.searchsorted(keys), mode="clip") != keys]
