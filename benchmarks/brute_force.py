"""Checks a contestant's answers by testing everything against everything.

A contestant may differ only about what lies within its `slack` of touching.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from benchmarks.contestants import games
from benchmarks.scenes import DT, GRAVITY, JUMP_SPEED, WALK_SPEED, Drift, Probes, Storeys

ROUNDING = 1e-6


class WrongAnswer(Exception):
    """A contestant disagrees with brute force."""


def check(game: games.Game, scene: Drift | Storeys | Probes) -> None:
    """Play a new game on the scene that it was built from. Raises `WrongAnswer`."""
    match game:
        case games.Drifting():
            _check_contacts(game, scene)
        case games.Crowd():
            _check_crowd(game, scene)
        case games.BoxQuery():
            _check_queries(game, scene)
        case games.Raycast():
            _check_rays(game, scene)
        case _:
            raise TypeError(f"there is no check for {game!r}")


def gaps(rects: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How far each rect is from each other, on the farther axis. Negative when they overlap."""
    lows, highs = _touching_offsets(rects, others)
    return np.maximum(lows, -highs).max(axis=0)


def _touching_offsets(rects: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and greatest moves that make rects touch others, by axis, rect and other."""
    rects, others = rects.T.copy()[:, :, None], others.T.copy()[:, None, :]
    offsets = others[:2] - rects[:2]
    return offsets - rects[2:], offsets + others[2:]


def _first_touches(rects: np.ndarray, others: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """When in 0..1 each rect, moving relative to each other, first touches it; else infinity."""
    moves = np.where(moves == 0, 1e-200, moves)
    times = [offsets / moves for offsets in _touching_offsets(rects, others)]
    enter = np.minimum(*times).max(axis=0, initial=0)
    leave = np.maximum(*times).min(axis=0, initial=1)
    return np.where(enter <= leave, enter, np.inf)


def _expect(what: str, found: list, surely: np.ndarray, maybe: np.ndarray) -> None:
    """`found` lists indices: once each, all that are `surely` true, and only those `maybe` so."""
    counts = np.zeros(surely.shape, int)
    for index in found:
        counts[index] += 1
    faults = {"missed": surely & (counts == 0), "made up": counts > maybe}
    for fault, where in faults.items():
        if where.any():
            raise WrongAnswer(f"{fault} {what}: rows {np.argwhere(where)[:5].tolist()}")


def _check_contacts(game: games.Drifting, scene: Drift, steps: int = 24) -> None:
    meet = np.triu(np.ones((len(scene), len(scene)), bool), 1)
    if scene.targets:
        meet[:, : scene.first_target] = meet[scene.first_target :] = False
    judge = _Swept(meet) if game.looks_at == "path" else _Sampled(meet, game)
    begins = 0
    for start, end, replaced in _flights(game, scene, steps):
        judge.forget(replaced)
        begun, ended = judge.step(start, end)
        answer = game.step()
        if isinstance(game, games.Swarm):
            answer, ends = answer
            _expect("ends", _ordered(game.rows(ends)), *ended)
        _expect("begins", _ordered(game.rows(answer)), *begun)
        begins += len(answer)
    if not begins:
        raise WrongAnswer("nothing touched, so nothing was checked")


def _ordered(pairs: Iterable) -> list[tuple[int, ...]]:
    return [tuple(sorted(pair)) for pair in pairs]


def _flights(game: games.Drifting, scene: Drift, steps: int) -> Iterator[tuple]:
    """Ready the game for each step; yield the rects before and after, and the replaced rows."""
    rects, velocities = scene.rects.copy(), scene.velocities.copy()
    for step in range(steps):
        if step % scene.leg == 0:
            game.prepare()
            velocities[game.leg.turned] = game.leg.velocities
        replaced = slice(0)
        if scene.churn:
            game.replace(game.spawns[step % scene.leg])
            replaced, new_rects, new_velocities = game.leg.spawns[step % scene.leg]
            rects[replaced], velocities[replaced] = new_rects, new_velocities
        start = rects.copy()
        rects[:, :2] += velocities * DT
        yield start, rects, replaced


class _Swept:
    """The begins and ends that abut promises, with no slack."""

    def __init__(self, meet: np.ndarray) -> None:
        self.meet = meet
        self.in_contact = np.zeros_like(meet)

    def forget(self, rows: slice) -> None:
        self.in_contact[rows] = False

    def step(self, start: np.ndarray, end: np.ndarray) -> tuple:
        moves = (end[:, :2] - start[:, :2]).T.copy()
        relative_moves = moves[:, :, None] - moves[:, None, :]
        touched = self.meet & (_first_touches(start, start, relative_moves) <= 1)
        carried_over = self.in_contact & (gaps(start, start) <= 0)
        stayed = carried_over & (gaps(end, end) <= 0)
        begun, ended = touched & ~carried_over, self.in_contact & ~stayed
        self.in_contact = stayed | begun
        return (begun, begun), (ended, ended)


class _Sampled:
    """The begins and ends of a library that looks once a step: the sure and the possible."""

    def __init__(self, meet: np.ndarray, game: games.Drifting) -> None:
        self.meet, self.game = meet, game
        self.gaps = np.full(meet.shape, np.inf)

    def forget(self, rows: slice) -> None:
        self.gaps[rows] = np.inf

    def step(self, start: np.ndarray, end: np.ndarray) -> tuple:
        rects = start if self.game.looks_at == "start" else end
        before, self.gaps = self.gaps, np.where(self.meet, gaps(rects, rects), np.inf)
        return self._crossings(before, self.gaps), self._crossings(self.gaps, before)

    def _crossings(self, apart: np.ndarray, touching: np.ndarray) -> tuple:
        slack = self.game.slack + ROUNDING
        return (apart > slack) & (touching < -slack), (apart > -slack) & (touching < slack)


def _check_crowd(game: games.Crowd, scene: Storeys, steps: int = 180) -> None:
    """Engines resolve a hit each in their own way, so this checks what all must agree on."""
    corners = [game.corners()]
    for _ in range(steps):
        game.step(next(game.jumps))
        corners.append(game.corners())
    rects = np.concatenate([corners, np.tile(scene.rects[:, 2:], (steps + 1, 1, 1))], axis=2)
    clearances = np.array([gaps(step, scene.solids).min(axis=1) for step in rects])
    if clearances.min() < -game.slack:
        raise WrongAnswer(f"a character sank {-clearances.min():.3g} px into the tiles")

    vx, vy = np.diff(corners, axis=0).transpose(2, 0, 1) / DT
    clear = clearances > 2
    flying = clear[:-2] & clear[1:-1] & clear[2:]
    behaviours = {
        "fly at walking speed": np.allclose(np.abs(vx[1:][flying]), WALK_SPEED, atol=0.5),
        "fall by gravity": np.allclose(np.diff(vy, axis=0)[flying], GRAVITY * DT, atol=0.5),
        "keep walking": np.abs(vx).mean() > 0.9 * WALK_SPEED,
        "jump": (vy.min(axis=0) < -0.9 * JUMP_SPEED).mean() > 0.5,
        "stand on floors": (np.abs(vy) < 1).mean() > 0.25,
    }
    for behaviour, seen in behaviours.items():
        if not seen:
            raise WrongAnswer(f"the characters do not {behaviour}")


def _check_queries(game: games.BoxQuery, scene: Probes) -> None:
    game.prepare()
    game.run()
    slack = game.slack + ROUNDING
    for found, gap in zip(game.call_all(), gaps(scene.areas, scene.rects), strict=True):
        _expect("boxes", list(game.rows(found)), gap < -slack, gap < slack)


def _check_rays(game: games.Raycast, scene: Probes) -> None:
    starts, moves = scene.rays[:, :2], scene.rays[:, 2:] - scene.rays[:, :2]
    points = np.hstack([starts, np.zeros_like(starts)])
    nearest = _first_touches(points, scene.rects, moves.T[:, :, None]).min(axis=1)
    for hit, expected, move in zip(game.call_all(), nearest, moves, strict=True):
        fraction = game.fraction(hit)
        slack = (game.slack + ROUNDING) / np.hypot(*move)
        if not np.isclose(np.inf if fraction is None else fraction, expected, rtol=0, atol=slack):
            raise WrongAnswer(f"a ray hit at {fraction} of its way instead of {expected}")
