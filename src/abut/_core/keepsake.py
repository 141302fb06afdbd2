"""One controlled body's state as bytes, so that a search can try many moves from it."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from abut._core import consts, native
from abut._core.engine import Engine

if TYPE_CHECKING:
    from abut._core.storage.table import Reals


class Keepsake:
    def __init__(self, engine: Engine) -> None:
        self.bodies = engine.bodies
        self.controllers = engine.controllers
        self.index = engine.index
        self.buffer = array("d", bytes(8 * 25))
        self.numbers: Reals = self.buffer
        self.raw = memoryview(self.buffer).cast("B")
        self.at = 0
        self.loading = False

    def save(self, row: int) -> bytes:
        self.loading = False
        self._exchange(row, self.controllers.slot[row])
        return self.buffer.tobytes()

    def load(self, row: int, state: bytes) -> None:
        self.raw[:] = state
        self.loading = True
        self._exchange(row, self.controllers.slot[row])
        self.index.place(self.controllers.slot[row])

    def _real(self, value: float) -> float:
        """Store a value or fetch it, so that one list of fields serves both ways."""
        if not self.loading:
            self.numbers[self.at] = value
        self.at += 1
        return self.numbers[self.at - 1]

    def _whole(self, value: int) -> int:
        return native.floor(self._real(value))

    def _exchange(self, row: int, slot: int) -> None:
        self.at = 0
        kept = consts.STORED & ~(consts.PRESENT | consts.MUTED)
        flags = self.bodies.flags[slot]
        self.bodies.flags[slot] = flags & ~kept | self._whole(flags & kept)
        self.bodies.floor[slot] = self._whole(self.bodies.floor[slot])
        self.bodies.x0[slot] = self._real(self.bodies.x0[slot])
        self.bodies.y0[slot] = self._real(self.bodies.y0[slot])
        self.bodies.x1[slot] = self._real(self.bodies.x1[slot])
        self.bodies.y1[slot] = self._real(self.bodies.y1[slot])
        self.bodies.vx[slot] = self._real(self.bodies.vx[slot])
        self.bodies.vy[slot] = self._real(self.bodies.vy[slot])
        self.controllers.move[row] = self._real(self.controllers.move[row])
        self.controllers.since_press[row] = self._real(self.controllers.since_press[row])
        self.controllers.since_floor[row] = self._real(self.controllers.since_floor[row])
        self.controllers.since_wall[row] = self._real(self.controllers.since_wall[row])
        self.controllers.steering_lock[row] = self._real(self.controllers.steering_lock[row])
        self.controllers.floor_vx[row] = self._real(self.controllers.floor_vx[row])
        self.controllers.floor_vy[row] = self._real(self.controllers.floor_vy[row])
        self.controllers.momentum[row] = self._real(self.controllers.momentum[row])
        self.controllers.last_vx[row] = self._real(self.controllers.last_vx[row])
        self.controllers.last_vy[row] = self._real(self.controllers.last_vy[row])
        self.controllers.buttons[row] = self._whole(self.controllers.buttons[row])
        self.controllers.wall_side[row] = self._whole(self.controllers.wall_side[row])
        self.controllers.air_jumps_used[row] = self._whole(self.controllers.air_jumps_used[row])
        self.controllers.jumping[row] = self._whole(self.controllers.jumping[row])
        self.controllers.climbing[row] = self._whole(self.controllers.climbing[row])
        self.controllers.state[row] = self._whole(self.controllers.state[row])
        self.controllers.facing[row] = self._whole(self.controllers.facing[row])
