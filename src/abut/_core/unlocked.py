"""Long calls with the GIL released. Only the twins in `unlocked.pxd` can release it."""

from typing import Any

from abut._core.engine import Engine
from abut._core.spatial import senses
from abut._core.spatial.queries import Queries


def step(engine: Engine, dt: float) -> None:
    engine.step(dt)


def cast_rays(queries: Queries, count: int, sign: float, rays: Any, ids: Any) -> None:
    senses.cast_rays(queries, count, sign, rays, ids)
