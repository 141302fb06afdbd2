"""Large scenes of boxes, and a NumPy model that tests every pair of them."""

import numpy as np

GROUPS = ("red", "green", "blue")
DETECTED = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 1]], bool)
EPS = 1e-6


def even(rng, count, side):
    return rng.uniform(0, side, (count, 2)), rng.uniform(2, 8, (count, 2))


def clustered(rng, count, side):
    centres = rng.uniform(-1e5, 1e5, (5, 2))
    places = rng.choice(centres, count) + rng.normal(0, side / 12, (count, 2))
    return places, rng.uniform(2, 8, (count, 2))


def long_and_thin(rng, count, side):
    sizes = rng.permuted(rng.uniform(0, (side / 2, 0.5), (count, 2)), axis=1)
    return rng.uniform(0, 3 * side, (count, 2)), sizes


def mixed_sizes(rng, count, side):
    sizes = np.minimum(rng.pareto(1.0, (count, 1)), side) * rng.uniform(0.5, 2, (count, 2))
    return rng.uniform(-side, 0, (count, 2)), sizes


def far_outliers(rng, count, side):
    places, sizes = even(rng, count, side)
    places += rng.choice([0, 9e8, -9e8, 1e6], (count, 2), p=[0.85, 0.05, 0.05, 0.05])
    return places, sizes


def in_a_line(rng, count, side):
    return rng.uniform(0, (side * side / 20, 0), (count, 2)), rng.uniform(0, 8, (count, 2))


LAYOUTS = [even, clustered, long_and_thin, mixed_sizes, far_outliers, in_a_line]


class Survey:
    """The enabled boxes of a world as they are now."""

    def __init__(self, world):
        ids = world.bulk.ids()
        self.ids = ids[world.bulk.get(ids, "enabled")]
        rects = world.bulk.get(self.ids, "rect")
        self.low, self.high = rects[:, :2], rects[:, :2] + rects[:, 2:]
        self.moves = world.bulk.get(self.ids, "velocity") * world.dt
        self.groups = sum(n * np.isin(self.ids, world.bulk.ids(g)) for n, g in enumerate(GROUPS))

    def touches(self):
        """By `(id, id, group, group)`: when in the next step the pair first and last touches."""
        a, b = self._close_pairs()
        near, far = self.low[b] - self.high[a], self.high[b] - self.low[a]
        first, last = _crossing(near, far, self.moves[a] - self.moves[b])
        keys = np.stack([self.ids[a], self.ids[b], self.groups[a], self.groups[b]], 1)
        rows = zip(keys.tolist(), first.tolist(), last.tolist(), strict=True)
        return {tuple(key): (start, end) for key, start, end in rows if start <= end}

    def inside(self, x, y, w, h):
        depth = np.minimum(self.high - (x, y), (x + w, y + h) - self.low)
        return self.ids[(depth > EPS).all(1)].tolist()

    def on_ray(self, start, end):
        first, last = _crossing(self.low - start, self.high - start, np.subtract(end, start))
        return dict(zip(self.ids[first < last].tolist(), first[first < last], strict=True))

    def _close_pairs(self):
        low, high = self.low + np.minimum(self.moves, 0), self.high + np.maximum(self.moves, 0)
        reaches = (low[:, None, 0] <= high[:, 0].copy()) & (low[:, None, 1] <= high[:, 1].copy())
        a, b = np.nonzero(reaches & reaches.T)
        wanted = (a < b) & DETECTED[self.groups[a], self.groups[b]]
        return a[wanted], b[wanted]


def _crossing(near, far, move):
    """The first and last time within 0..1 at which `move * time` is between two corners."""
    with np.errstate(divide="ignore", invalid="ignore"):
        times = near / move, far / move
    still = np.where((near <= 0) & (far >= 0), np.inf, -np.inf)
    first = np.where(move == 0, -still, np.minimum(*times))
    last = np.where(move == 0, still, np.maximum(*times))
    return np.maximum(first.max(1), 0), np.minimum(last.min(1), 1)
