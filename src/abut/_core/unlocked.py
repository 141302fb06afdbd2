"""Long calls with the GIL released. Only the twins in `unlocked.pxd` can release it."""

from typing import Any

from abut._core.engine import Engine
from abut._core.spatial import senses
from abut._core.spatial.queries import Queries
from abut._core.spatial.ray_grid import RayGrid


def step(engine: Engine, dt: float) -> None:
    engine.step(dt)


def cast_rays(
    queries: Queries, grid: RayGrid, count: int, sign: float, rays: Any, ids: Any
) -> None:
    senses.cast_rays(queries, grid, count, sign, rays, ids)
