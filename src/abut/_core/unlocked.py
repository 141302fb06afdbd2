"""A step with the GIL released. Only the twin in `unlocked.pxd` can release it."""

from abut._core.engine import Engine


def step(engine: Engine, dt: float) -> None:
    engine.step(dt)
