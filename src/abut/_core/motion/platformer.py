"""Platformer controllers: held buttons in, a body's velocity out."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.motion import kinematics
from abut._core.spatial.queries import Queries
from abut._core.storage.table import Table


class Platformers(Table):
    def __init__(self, queries: Queries) -> None:
        Table.__init__(self)
        self.queries = queries
        self.bodies = queries.bodies

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        # Options.
        self.run_speed = self.real_column("run_speed")
        self.jump_height = self.real_column("jump_height")
        self.jump_time = self.real_column("jump_time")
        self.acceleration = self.real_column("acceleration")
        self.air_control = self.real_column("air_control")
        self.coyote_time = self.real_column("coyote_time")
        self.jump_buffer = self.real_column("jump_buffer")
        self.jump_cut = self.real_column("jump_cut")
        self.corner_correction = self.real_column("corner_correction")
        self.air_jumps = self.int_column("air_jumps")
        self.wall_jump = self.int_column("wall_jump")
        self.ladders = self.int_column("ladders")
        # Input.
        self.move = self.real_column("move")
        self.buttons = self.int_column("buttons")
        # State. Each `since_` is FOREVER once it has been used up.
        self.since_press = self.real_column("since_press")
        self.since_floor = self.real_column("since_floor")
        self.since_wall = self.real_column("since_wall")
        self.wall_side = self.int_column("wall_side")
        self.steering_lock = self.real_column("steering_lock")
        self.air_jumps_used = self.int_column("air_jumps_used")
        self.jumping = self.int_column(
            "jumping"
        )  # rising from a jump that letting go can cut short
        self.climbing = self.int_column("climbing")
        self.floor_vx = self.real_column("floor_vx")  # of the floor last stood on
        self.floor_vy = self.real_column("floor_vy")
        self.momentum = self.real_column("momentum")  # the floor's speed that a jump keeps
        self.last_vx = self.real_column(
            "last_vx"
        )  # as the last step left it, to notice what the game assigns
        self.last_vy = self.real_column("last_vy")
        self.state = self.int_column("state")
        self.facing = self.int_column("facing")

    def attach(self, slot: int) -> int:
        """Give a body a controller in its first state. The caller sets the options."""
        self.require(self.count + 1)
        row = self.bodies.controller[slot]
        if row == consts.NONE:
            row = self.bodies.controller[slot] = self.add()
        self.slot[row] = slot
        self.move[row] = self.steering_lock[row] = self.momentum[row] = 0.0
        self.floor_vx[row] = self.floor_vy[row] = 0.0
        self.since_press[row] = self.since_floor[row] = self.since_wall[row] = consts.FOREVER
        self.buttons[row] = self.wall_side[row] = self.air_jumps_used[row] = 0
        self.jumping[row] = self.climbing[row] = 0
        self.last_vx[row] = self.bodies.vx[slot]
        self.last_vy[row] = self.bodies.vy[slot]
        self.state[row] = consts.IDLE
        self.facing[row] = 1
        return row

    def hold(self, row: int, move: float, jump: bool, up: bool, down: bool) -> None:
        """Take input. A press is kept until a step has seen it."""
        buttons = self.buttons[row] & (consts.JUMP_PRESSED | consts.DROP_PRESSED)
        if jump and not self.buttons[row] & consts.JUMP_HELD:
            buttons = consts.JUMP_PRESSED | (consts.DROP_PRESSED if down else 0)
        buttons |= consts.JUMP_HELD if jump else 0
        self.buttons[row] = (
            buttons | (consts.UP_HELD if up else 0) | (consts.DOWN_HELD if down else 0)
        )
        self.move[row] = move

    def before_move(self, dt: float) -> None:
        for row in range(self.count):
            slot = self.slot[row]
            if self.bodies.flags[slot] & consts.PRESENT == consts.PRESENT:
                thrown = self._notice_assigned_velocity(row, slot)
                self._count_time(row, slot, dt)
                if not thrown:
                    self._hold_ladder(row, slot)
                self._run(row, slot, dt)
                self._cut_jump(row, slot)
                self._use_press(row, slot, dt)
                if self.climbing[row]:
                    self._climb(row, slot, dt)
                elif self._slides(row, slot):
                    self._cap_slide(row, slot, dt)

    def after_move(self) -> None:
        for row in range(self.count):
            slot = self.slot[row]
            if self.bodies.flags[slot] & consts.PRESENT == consts.PRESENT:
                self._land(row, slot)
                self.last_vx[row] = self.bodies.vx[slot]
                self.last_vy[row] = self.bodies.vy[slot]
                self.state[row] = self._state(row, slot)

    def _is_grounded(self, slot: int) -> bool:
        return self.bodies.flags[slot] & consts.ON_FLOOR != 0 and self.bodies.vy[slot] >= 0.0

    def _notice_assigned_velocity(self, row: int, slot: int) -> bool:
        if self.bodies.vy[slot] != self.last_vy[row]:
            self.since_floor[row] = self.since_wall[row] = consts.FOREVER
            self.jumping[row] = self.climbing[row] = 0
        if self.bodies.vx[slot] != self.last_vx[row]:
            self.since_floor[row] = consts.FOREVER
            self.momentum[row] = self.steering_lock[row] = 0.0
            self.climbing[row] = 0
        return (
            self.bodies.vx[slot] != self.last_vx[row] or self.bodies.vy[slot] != self.last_vy[row]
        )

    def _count_time(self, row: int, slot: int, dt: float) -> None:
        pressed = self.buttons[row] & consts.JUMP_PRESSED
        self.since_press[row] = 0.0 if pressed else self.since_press[row] + dt
        self.since_floor[row] = 0.0 if self._is_grounded(slot) else self.since_floor[row] + dt
        self.steering_lock[row] = max(0.0, self.steering_lock[row] - dt)
        self.since_wall[row] += dt
        side = self.bodies.wall_side(slot)
        if self._is_grounded(slot):
            self.since_wall[row] = consts.FOREVER
        elif side != 0 and self.wall_jump[row]:
            self.since_wall[row] = 0.0
            self.wall_side[row] = side

    def _run(self, row: int, slot: int, dt: float) -> None:
        if self.steering_lock[row] > 0.0:
            return
        if self.move[row] != 0.0:
            self.facing[row] = 1 if self.move[row] > 0.0 else -1
        change = self.acceleration[row] * dt
        if not self._is_grounded(slot):
            change *= self.air_control[row]
        target = self.move[row] * self.run_speed[row] + self.momentum[row]
        vx = self.bodies.vx[slot]
        self.bodies.vx[slot] = kinematics.within_limit(max(vx - change, min(target, vx + change)))

    # Jumps

    def _cut_jump(self, row: int, slot: int) -> None:
        if self.bodies.vy[slot] >= 0.0:
            self.jumping[row] = 0
        elif self.jumping[row] and not self.buttons[row] & consts.JUMP_HELD:
            # Only its own share of the speed is cut, not a lift's.
            lift = max(min(self.floor_vy[row], 0.0), self.bodies.vy[slot])
            self.bodies.vy[slot] = lift + (self.bodies.vy[slot] - lift) * self.jump_cut[row]
            self.jumping[row] = 0

    def _use_press(self, row: int, slot: int, dt: float) -> None:
        buttons = self.buttons[row]
        self.buttons[row] &= ~(consts.JUMP_PRESSED | consts.DROP_PRESSED)
        if self.since_press[row] > self.jump_buffer[row] + consts.EPS:
            self.since_press[row] = consts.FOREVER
            return
        grace = self.coyote_time[row] + consts.EPS
        on_thin_floor = self._is_grounded(slot) and self.bodies.has(slot, consts.THIN_FLOOR)
        if on_thin_floor and buttons & (consts.DOWN_HELD | consts.DROP_PRESSED):
            self.bodies.set_flag(slot, consts.DROPPING, True)
        elif self.climbing[row]:
            self._jump(row, slot, dt)
        elif self.since_floor[row] <= grace:
            self._jump_off_floor(row, slot, dt)
        elif self.since_wall[row] <= grace:
            self._jump_off_wall(row, slot, dt)
        elif buttons & consts.JUMP_PRESSED and self.air_jumps_used[row] < self.air_jumps[row]:
            self.air_jumps_used[row] += 1
            self.floor_vy[row] = 0.0
            self._jump(row, slot, dt)
        else:
            return
        self.since_press[row] = self.since_floor[row] = self.since_wall[row] = consts.FOREVER

    def _jump(self, row: int, slot: int, dt: float) -> None:
        """Take off at the speed whose highest step is exactly `jump_height` up."""
        gravity = 2.0 * self.jump_height[row] / (self.jump_time[row] * self.jump_time[row])
        ratio = min(self.jump_time[row] / dt, consts.LIMIT)
        rising = 1.0 + native.floor(math.sqrt(0.25 + ratio * ratio) - 0.5)  # steps
        speed = self.jump_height[row] / (rising * dt) + 0.5 * gravity * dt * (rising + 1.0)
        self.bodies.vy[slot] = kinematics.within_limit(-speed)
        self.jumping[row] = 1
        self.climbing[row] = 0

    def _jump_off_floor(self, row: int, slot: int, dt: float) -> None:
        self._jump(row, slot, dt)
        self.momentum[row] = kinematics.within_limit(self.floor_vx[row])
        self.bodies.vx[slot] = kinematics.within_limit(self.bodies.vx[slot] + self.momentum[row])
        self.bodies.vy[slot] = kinematics.within_limit(
            self.bodies.vy[slot] + min(self.floor_vy[row], 0.0)
        )

    def _jump_off_wall(self, row: int, slot: int, dt: float) -> None:
        self._jump(row, slot, dt)
        self.facing[row] = -self.wall_side[row]
        self.bodies.vx[slot] = self.facing[row] * self.run_speed[row]
        self.momentum[row] = self.floor_vy[row] = 0.0
        self.steering_lock[row] = 0.45 * self.jump_time[row]

    def _slides(self, row: int, slot: int) -> bool:
        if not self.wall_jump[row] or self.bodies.vy[slot] < 0.0 or self._is_grounded(slot):
            return False
        return self.bodies.wall_side(slot) * self.move[row] > 0.0

    def _cap_slide(self, row: int, slot: int, dt: float) -> None:
        speed = 0.5 * self.jump_height[row] / self.jump_time[row]
        capped = kinematics.within_limit(speed - self.bodies.gravity[slot] * dt)
        self.bodies.vy[slot] = min(self.bodies.vy[slot], capped)

    # Ladders

    def _climb_speed(self, row: int) -> float:
        return 0.6 * self.run_speed[row]

    def _hold_ladder(self, row: int, slot: int) -> None:
        up = self.buttons[row] & (consts.UP_HELD | consts.DOWN_HELD) == consts.UP_HELD
        down = self.buttons[row] & (consts.UP_HELD | consts.DOWN_HELD) == consts.DOWN_HELD
        if self.ladders[row] == consts.NONE:
            self.climbing[row] = 0
        elif self.climbing[row]:
            self.climbing[row] = self._finds_ladder(row, slot, self.bodies.y0[slot], consts.PROBE)
        elif self.jumping[row] or self._is_too_fast_to_grab(row, slot):
            return
        elif up or (down and not self._is_grounded(slot)):
            self.climbing[row] = self._finds_ladder(row, slot, self.bodies.y0[slot], 0.0)
        if down and self.ladders[row] != consts.NONE and self.bodies.has(slot, consts.THIN_FLOOR):
            self._climb_through_floor(row, slot)

    def _is_too_fast_to_grab(self, row: int, slot: int) -> bool:
        fastest = self.run_speed[row] + abs(self.momentum[row]) + consts.EPS
        return self.bodies.vy[slot] < -self._climb_speed(row) or abs(self.bodies.vx[slot]) > fastest

    def _climb_through_floor(self, row: int, slot: int) -> None:
        # A ladder may end at the underside of the floor, so look further than the feet.
        if self._finds_ladder(row, slot, self.bodies.y1[slot], 0.5 * self.bodies.h[slot]):
            self.climbing[row] = 1
            self.bodies.set_flag(slot, consts.DROPPING, True)

    def _ask_for_ladder(self, row: int, slot: int, top: float, bottom: float) -> None:
        """Only the middle half of the body grips."""
        inset = 0.25 * self.bodies.w[slot]
        left = self.bodies.x0[slot] + inset
        self.queries.ask(consts.BOX, 0, left, top, self.bodies.x1[slot] - inset, bottom)
        self.queries.groups.push(self.ladders[row])
        self.queries.ignore = slot

    def _finds_ladder(self, row: int, slot: int, top: float, below: float) -> bool:
        self._ask_for_ladder(row, slot, top, self.bodies.y1[slot] + below)
        self.queries.overlap(consts.EPS)
        return self.queries.slots.count > 0

    def _climb(self, row: int, slot: int, dt: float) -> None:
        speed = self._climb_speed(row)
        vy = 0.0
        if self.buttons[row] & consts.DOWN_HELD:
            vy += speed
        if self.buttons[row] & consts.UP_HELD:
            vy -= speed
        if vy < 0.0:
            vy *= self._rungs_left(row, slot, -vy * dt)
        self.bodies.vx[slot] = self.move[row] * speed
        self.bodies.vy[slot] = kinematics.within_limit(vy - self.bodies.gravity[slot] * dt)
        self.momentum[row] = self.steering_lock[row] = 0.0
        self.floor_vx[row] = self.floor_vy[row] = 0.0
        self.air_jumps_used[row] = 0
        self.since_floor[row] = consts.FOREVER

    def _rungs_left(self, row: int, slot: int, rise: float) -> float:
        """How much of a rise keeps the feet at or below the top of the ladder."""
        self._ask_for_ladder(row, slot, self.bodies.y0[slot] - rise, self.bodies.y1[slot] - rise)
        self.queries.cast(0.0, rise, True)
        return 1.0 - self.queries.hits.time[0] if self.queries.hits.count else 0.0

    # After the move

    def _land(self, row: int, slot: int) -> None:
        if self._is_grounded(slot):
            # The floor carries it again, so its own speed no longer has to.
            if self.bodies.vx[slot] != 0.0:
                self.bodies.vx[slot] = kinematics.within_limit(
                    self.bodies.vx[slot] - self.momentum[row]
                )
            self.momentum[row] = self.steering_lock[row] = 0.0
            self.air_jumps_used[row] = self.jumping[row] = self.climbing[row] = 0
        elif self.bodies.wall_side(slot) * self.momentum[row] > 0.0:
            self.momentum[row] = 0.0

    def _state(self, row: int, slot: int) -> int:
        if self.climbing[row]:
            return consts.CLIMB
        if self._is_grounded(slot):
            return consts.RUN if self.bodies.vx[slot] != 0.0 else consts.IDLE
        if self._slides(row, slot):
            return consts.WALL_SLIDE
        return consts.JUMP if self.bodies.vy[slot] < 0.0 else consts.FALL
