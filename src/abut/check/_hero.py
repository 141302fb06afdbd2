"""The hero who plays a level: its size, and how it runs and jumps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from abut._body import Body
from abut._platformer import Platformer
from abut._scene import checks
from abut._shapes import Box
from abut._world import World
from abut.levels import Level, LevelError

Point = tuple[float, float]

# The defaults. Lengths are in tiles.
_WIDTH, _HEIGHT = 0.75, 0.875
_RUN_SPEED = 8.0
_JUMP_HEIGHT = 3.25
_JUMP_TIME = 0.36


class Buttons(NamedTuple):
    """What is held for one step, in the order that `Platformer.input` takes it."""

    move: int = 0
    jump: bool = False
    up: bool = False
    down: bool = False


@dataclass(frozen=True)
class Hero:
    """The settings of a `Platformer` and the size of its body. Bad ones raise at once."""

    size: tuple[float, float]
    run_speed: float
    jump_height: float
    jump_time: float = _JUMP_TIME
    air_jumps: int = 0
    wall_jump: bool = False

    def __post_init__(self) -> None:
        sides = checks.items("size", self.size, 2, "(w, h)")
        checked = {
            "size": tuple(checks.positive("size", side) for side in sides),
            "run_speed": checks.positive("run_speed", self.run_speed),
            "jump_height": checks.positive("jump_height", self.jump_height),
            "jump_time": checks.positive("jump_time", self.jump_time),
            "air_jumps": checks.integer("air_jumps", self.air_jumps),
            "wall_jump": checks.flag("wall_jump", self.wall_jump),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        self.add_to(World(), (0.0, 0.0))  # the controller has limits of its own

    @classmethod
    def for_level(cls, level: Level, **settings: Any) -> Hero:
        """A hero sized to a level's tiles, but for the `settings` that are not None.

        Raises:
            LevelError: The settings and the level's scale do not go together.
        """
        w, h = _tile_size(level)
        defaults: dict[str, Any] = {
            "size": (_WIDTH * w, _HEIGHT * h),
            "run_speed": _RUN_SPEED * w,
            "jump_height": _JUMP_HEIGHT * h,
        }
        given = {name: value for name, value in settings.items() if value is not None}
        try:
            return cls(**defaults | given)
        except ValueError as error:
            raise LevelError(f"{level.path}: the hero's {error}") from None

    def box_at(self, feet: Point) -> Box:
        w, h = self.size
        return Box(feet[0] - w / 2, feet[1] - h, w, h)

    def add_to(self, world: World, feet: Point) -> Platformer:
        """Add a body to the group `"player"`, and return its controller."""
        return self.drive(world.add(self.box_at(feet), "player"))

    def drive(self, body: Body) -> Platformer:
        """Give a body a controller in its first state."""
        return Platformer(
            body,
            self.run_speed,
            self.jump_height,
            self.jump_time,
            air_jumps=self.air_jumps,
            wall_jump=self.wall_jump,
            ladders="ladder",
        )


def _tile_size(level: Level) -> tuple[float, float]:
    """In a level made only of objects the grid means little, and a larger spawn sets the scale."""
    if not any(layer.kind == "tiles" and layer.count for layer in level.layers):
        for spawn in level.objects:
            if spawn.role == "spawn" and isinstance(spawn.shape, Box):
                side = min(spawn.shape.w, spawn.shape.h)
                return max(level.tile_size, (side, side), key=min)
    return level.tile_size
