"""Checks one level: searches it, plays the route back, and words the answer."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, Literal

from abut._scene import checks
from abut.check._fingerprint import fingerprint
from abut.check._hero import Buttons, Hero
from abut.check._replay import ROLES, Replay, parse_replay
from abut.check._result import CheckResult
from abut.check._run import STEPS_PER_SECOND, Run
from abut.levels import Level, LevelError, load_level
from abut.levels._errors import listed

if TYPE_CHECKING:
    from abut.check._search import Search
    from abut.check._top_search import TopSearch

DEFAULT_BUDGET = 5_000_000

_Names = str | Iterable[str] | None


def check_level(
    path: str | os.PathLike[str],
    name: str | None = None,
    *,
    size: Sequence[float] | None = None,
    run_speed: float | None = None,
    jump_height: float | None = None,
    jump_time: float | None = None,
    air_jumps: int = 0,
    wall_jump: bool = False,
    budget: int = DEFAULT_BUDGET,
    view: Literal["side", "top"] | None = None,
    **roles: _Names,
) -> CheckResult:
    """Search a level, with a real hero, for a way to its goal and to each pickup.

    The level stands still: a game's own enemies, moving platforms and scripts are not modelled.
    It writes no files. Lengths are in the level's pixels.

    Args:
        path: The file, as for `load_level`.
        name: Which level of an LDtk project. The default is the first.
        size: The hero's `(w, h)`. By default 0.75 by 0.875 of a tile.
        run_speed: Its top speed. By default 8 tiles a second.
        jump_height: How high it jumps. By default 3.25 tiles.
        jump_time: How long a jump takes to get that high. By default 0.36 seconds.
        air_jumps: How many more jumps it has before landing.
        wall_jump: Whether it can jump off walls.
        budget: About how many moves to try at most. More also lets the search look more finely.
        view: How the level is seen. By default it is guessed. From above, the hero just walks.
        **roles: `solid`, `one_way`, `ladder`, `hazard`, `pickup`, `goal` and `spawn`, as for
            `load_level`.

    Raises:
        LevelError: The file cannot be used, or has no spawn, no goal or no room for the hero.
    """
    options = {"name": name, **listed_roles(roles)}
    level = load_level(path, view=view, **options)
    hero = Hero.for_level(
        level,
        size=size,
        run_speed=run_speed,
        jump_height=jump_height,
        jump_time=jump_time,
        air_jumps=air_jumps,
        wall_jump=wall_jump,
    )
    return replace(check_loaded(level, options, hero, budget), path=os.fspath(path))


def listed_roles(roles: Mapping[str, Any]) -> dict[str, Any]:
    """Roles in the form that a replay stores."""
    for role in roles:
        if role not in ROLES:
            raise TypeError(f"{role!r} is not an option of check_level")
    return {
        role: list(names) if isinstance(names, Iterable) and not isinstance(names, str) else names
        for role, names in roles.items()
    }


def check_loaded(
    level: Level,
    options: Mapping[str, Any],
    hero: Hero,
    budget: int,
    progress: Callable[[int], object] | None = None,
) -> CheckResult:
    """Check a level that was loaded with `options`. `progress` is told of the moves so far."""
    from abut.check._search import Search  # keeps NumPy out of `import abut`
    from abut.check._top_search import TopSearch

    if checks.integer("budget", budget) < 1:
        raise ValueError(f"budget must be at least 1, not {checks.show(budget)}")
    _require_spawn_and_goal(level)
    search = (TopSearch if level.view == "top" else Search)(level, hero, budget, progress)
    search.run()
    route = search.route
    return CheckResult(
        path=str(level.path),
        status="reached" if route else "exhausted" if search.exhausted else "out_of_budget",
        message=f"{_about_the_goal(search)} {_about_pickups(search)}".strip(),
        replay=_proof(level, options, hero, route) if route else None,
        route_seconds=len(route) / STEPS_PER_SECOND if route else None,
        pickups=search.pickups,
        missed=tuple(search.missed.values()),
        hero=asdict(hero),
        moves=search.moves,
        places=search.places(),
        view=level.view,
    )


def _require_spawn_and_goal(level: Level) -> None:
    has = {"spawn": level.spawn is not None, "goal": any(c.role == "goal" for c in level.colliders)}
    lacking = [role for role, present in has.items() if not present]
    if lacking:
        raise LevelError(
            f"{level.path}: the level has no {' and no '.join(lacking)}. Add an object with that "
            "name (in a text level, P is the spawn and G the goal), or choose one with "
            f"{' and '.join(f'--{role} NAME' for role in lacking)} "
            f"({', '.join(f'{role}=NAME' for role in lacking)} in Python); "
            f"the names are: {listed(level._source_names)}"
        )


def _proof(level: Level, options: Mapping[str, Any], hero: Hero, route: tuple[Buttons, ...]) -> str:
    """The text of a replay, once that very text has finished the level in a fresh world."""
    text = Replay(
        level.path.name, fingerprint(level), options, hero, route, view=level.view
    ).to_text()
    replay = parse_replay(text.encode())
    assert replay.hero is not None
    run = Run(level, replay.hero)
    for buttons in replay.inputs:
        run.step(buttons)
    if run.deaths or not run.finished:
        raise RuntimeError(f"{level.path}: a route did not play back, which is a bug in abut")
    return text


def _about_the_goal(search: Search | TopSearch) -> str:
    if search.route:
        return f"Reached the goal, by a route of {len(search.route) / STEPS_PER_SECOND:.1f} s."
    if search.exhausted and search.moves == 1:
        return "Found no route to the goal: the hero fits through no way there."
    if search.exhausted:
        return (
            f"Found no route to the goal: the search was exhausted after {search.moves:,} moves. "
            "It samples inputs, so a very exact route may still exist."
        )
    return (
        f"Found no route to the goal: the search ran out of its budget after {search.moves:,} "
        "moves, with places left to try. Give it more with --budget."
    )


def _about_pickups(search: Search | TopSearch) -> str:
    if not search.pickups:
        return ""
    found = f"Pickups reached: {search.pickups - len(search.missed):,} of {search.pickups:,}"
    cut_short = search.route and search.missed and not search.exhausted
    return found + (", before the search ran out of its --budget." if cut_short else ".")
