"""Platformer controllers: held buttons in, a body's velocity out, all in its own axes."""

from __future__ import annotations

import math

from abut._core import consts, native
from abut._core.motion import kinematics, platformer_probes
from abut._core.spatial.queries import Queries
from abut._core.storage import axes
from abut._core.storage.table import Table


class Platformers(Table):
    def __init__(self, queries: Queries) -> None:
        self.set_up()
        self.queries = queries
        self.bodies = queries.bodies

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        self._declare_options()
        self._declare_state()
        # News for the listeners, which delivery clears.
        self.jumped = self.int_column("jumped")  # from which state, or NONE
        self.landed = self.real_column("landed")  # at what speed, or NONE
        self.told = self.int_column("told")  # the listeners that have had the first of the two
        # Only of use within a step.
        self.corner_correction = self.real_column("corner_in_force")
        self.own_drift_x = self.real_column("own_drift_x")  # a ladder's motion takes its place
        self.own_drift_y = self.real_column("own_drift_y")
        self.carried = self.int_column("carried")
        self.own_max_fall = self.real_column("own_max_fall")  # a weightless launch lowers it

    def _declare_options(self) -> None:
        self.enabled = self.int_column("enabled")
        self.run_speed = self.real_column("run_speed")
        self.jump_height = self.real_column("jump_height")
        self.jump_time = self.real_column("jump_time")
        self.gravity_scale = self.real_column("gravity_scale")
        self.acceleration = self.real_column("acceleration")
        self.air_control = self.real_column("air_control")
        self.coyote_time = self.real_column("coyote_time")
        self.jump_buffer = self.real_column("jump_buffer")
        self.jump_cut = self.real_column("jump_cut")
        self.corner_option = self.real_column("corner_correction")
        self.air_jumps = self.int_column("air_jumps")
        self.wall_jump = self.int_column("wall_jump")
        self.walls = self.int_column("walls")
        self.ladders = self.int_column("ladders")
        # While one of these is NONE, it follows the run and the jump.
        self.wall_slide_speed = self.real_column("wall_slide_speed")
        self.wall_jump_vx = self.real_column("wall_jump_vx")
        self.wall_jump_rise = self.real_column("wall_jump_rise")
        self.climb_speed = self.real_column("climb_speed")

    def _declare_state(self) -> None:
        self.move = self.real_column("move")
        self.buttons = self.int_column("buttons")
        # Each `since_` is FOREVER once it has been used up.
        self.since_press = self.real_column("since_press")
        self.since_floor = self.real_column("since_floor")
        self.since_wall = self.real_column("since_wall")
        self.wall_side = self.int_column("wall_side")
        self.steering_lock = self.real_column("steering_lock")  # after a wall jump
        self.launch_hold = self.real_column("launch_hold")
        self.weightless = self.int_column("weightless")  # for the rest of that hold
        self.air_jumps_used = self.int_column("air_jumps_used")
        self.jumping = self.int_column("jumping")  # in a rise that letting go cuts short
        self.jump_gain = self.real_column("jump_gain")  # the upward speed that the jump added
        self.took_off = self.int_column("took_off")  # what `jumped` will be after the next move
        self.climbing = self.int_column("climbing")
        self.floor_vx = self.real_column("floor_vx")  # of the last floor or ladder, in its own time
        self.floor_vy = self.real_column("floor_vy")
        self.momentum = self.real_column("momentum")  # the floor's speed that a jump keeps
        # The velocity as the controller last saw it, to notice what the game assigns.
        self.last_vx = self.real_column("last_vx")
        self.last_vy = self.real_column("last_vy")
        self.state = self.int_column("state")
        self.facing = self.int_column("facing")

    # What the game asks for

    def attach(self, slot: int) -> int:
        """Give a body a controller in its first state. The caller sets the options."""
        self.require(self.count + 1)
        row = self.bodies.controller[slot]
        if row == consts.NONE:
            row = self.bodies.controller[slot] = self.add()
        self.slot[row] = slot
        self.enabled[row] = self.facing[row] = 1
        self.move[row] = self.floor_vx[row] = self.floor_vy[row] = self.jump_gain[row] = 0.0
        self.buttons[row] = self.wall_side[row] = self.air_jumps_used[row] = 0
        self.took_off[row] = consts.NONE
        self.state[row] = consts.IDLE
        self.clear_news(row)
        self._let_go(row, slot)
        self._forget_press(row)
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

    def enable(self, row: int, enabled: bool) -> None:
        if enabled != (self.enabled[row] != 0):
            self.enabled[row] = enabled
            self._let_go(row, self.slot[row])
            self._forget_press(row)

    def launch(self, row: int, hold: float, weightless: bool) -> None:
        """Call once the body has its new velocity."""
        self._let_go(row, self.slot[row])
        self.launch_hold[row] = hold
        self.weightless[row] = weightless

    def jump_now(self, row: int, dt: float) -> None:
        slot = self.slot[row]
        self._enter(slot)
        self._notice_velocity(row, slot, dt)
        dt = kinematics.own_time(self.bodies, slot, dt) or dt  # a frozen hero jumps once it thaws
        if self.climbing[row] or self._is_grounded(slot):
            self._jump_off_floor(row, slot, dt)
        else:
            self._jump_in_air(row, slot, dt)
        if not self.buttons[row] & consts.JUMP_HELD:
            self.jumping[row] = 0  # there is no button to let go of
        self._spend_press(row)
        self._see_velocity(row, slot)
        self._leave(slot)

    def next_with_news(self, row: int) -> int:
        """From this row on, or else `count`."""
        while row < self.count and self.jumped[row] == consts.NONE and self.landed[row] < 0.0:
            row += 1
        return row

    def clear_news(self, row: int) -> None:
        self.jumped[row] = consts.NONE
        self.landed[row] = consts.NONE
        self.told[row] = 0

    # The step

    def before_move(self, dt: float) -> None:
        for row in range(self.count):  # a loop of its own can use vectors
            self.corner_correction[row] = self.corner_option[row] * self.enabled[row]
            self.carried[row] = 0
        for row in range(self.count):
            slot = self.slot[row]
            own_dt = kinematics.own_time(self.bodies, slot, dt)
            self.own_max_fall[row] = self.bodies.max_fall[slot]
            if not self._is_free(slot):
                self._count_time_away(row, own_dt)
                continue
            self._enter(slot)
            launched = self._notice_velocity(row, slot, max(dt, own_dt))
            if self.enabled[row] and own_dt > 0.0:
                self._drive(row, slot, own_dt, launched)
            self.last_vy[row] = kinematics.falling_speed(self.bodies, slot, own_dt)  # to land at
            self._leave(slot)

    def after_move(self) -> None:
        for row in range(self.count):
            self.jumped[row] = self.took_off[row]
            self.took_off[row] = consts.NONE
        for row in range(self.count):
            slot = self.slot[row]
            self.bodies.max_fall[slot] = self.own_max_fall[row]
            self._enter(slot)
            if self.carried[row]:
                self._set_drift(slot, self.own_drift_x[row], self.own_drift_y[row])
            if self._is_free(slot):
                if self.bodies.time_scale[slot] > 0.0:
                    self._land(row, slot)
                    self.state[row] = self._state(row, slot)
                self._see_velocity(row, slot)
            self._leave(slot)

    def _enter(self, slot: int) -> None:
        if self.bodies.kind[slot] == consts.POSED:
            axes.enter(self.bodies, slot, self.bodies.down(slot))

    def _leave(self, slot: int) -> None:
        if self.bodies.kind[slot] == consts.POSED:
            axes.leave(self.bodies, slot, self.bodies.down(slot))

    def _drive(self, row: int, slot: int, dt: float, launched: bool) -> None:
        self._count_time(row, slot, dt)
        held = self._use_hold(row, dt)
        if self._may_climb(row) and not launched and held == 0.0:
            self._hold_ladder(row, slot)
        self._run(row, slot, dt - held)
        self._cut_jump(row, slot)
        if self.since_press[row] != consts.FOREVER:
            self._use_press(row, slot, dt)
        if self.climbing[row]:
            self._climb(row, slot, dt)
        elif held == 0.0 and self._slides(row, slot):
            self._cap_slide(row, slot, dt)
        elif held > 0.0 and self.weightless[row]:
            self._hold_off_gravity(slot, dt, held)

    def _hold_off_gravity(self, slot: int, dt: float, held: float) -> None:
        """By a cap, since a body that is given a lift, or no gravity, no longer walks its floor."""
        fall = self.bodies.vy[slot] / self._drag(slot, dt) + self.bodies.gravity[slot] * (dt - held)
        self.bodies.max_fall[slot] = min(self.bodies.max_fall[slot], fall)

    def _is_free(self, slot: int) -> bool:
        """In the world, and not being carried as a child."""
        return self.bodies.flags[slot] & (consts.PRESENT | consts.CHILD) == consts.PRESENT

    def _is_grounded(self, slot: int) -> bool:
        """In a crowd no branch on this can be predicted, so what runs in every step has none."""
        return (self.bodies.flags[slot] & consts.ON_FLOOR != 0) & (self.bodies.vy[slot] >= 0.0)

    def _drag(self, slot: int, dt: float) -> float:
        return 1.0 + self.bodies.drag[slot] * dt

    def _before_step(self, slot: int, vy: float, dt: float) -> float:
        """The falling speed that a step's drag and gravity will turn into `vy`."""
        return kinematics.within_limit((vy - self.bodies.gravity[slot] * dt) * self._drag(slot, dt))

    # Velocity that the game assigns

    def _notice_velocity(self, row: int, slot: int, dt: float) -> bool:
        """Whether the game launched the body. A small change is a force, and ends nothing."""
        across = abs(self.bodies.vx[slot] - self.last_vx[row])
        down = self.bodies.vy[slot] - self.last_vy[row]
        if across == 0.0 and down == 0.0:
            return False
        pull = self.bodies.gravity[slot] * dt
        small = (
            max(pull, jump_gravity(self.jump_height[row], self.jump_time[row]) * dt) + consts.EPS
        )
        sideways = across > self.acceleration[row] * dt + consts.EPS
        if -down > small:
            self.since_floor[row] = self.since_wall[row] = consts.FOREVER
            self.jumping[row] = 0
        if sideways:
            self.since_floor[row] = consts.FOREVER
            self.momentum[row] = self.steering_lock[row] = 0.0
        if sideways or -down > small or down > max(small, self._climb_pace(row)):
            self.climbing[row] = 0
            self.launch_hold[row] = 0.0
            return True
        standing = self.bodies.has(slot, consts.ON_FLOOR) and self.last_vy[row] >= 0.0
        if standing and self.enabled[row] and -pull - consts.EPS <= self.bodies.vy[slot] < 0.0:
            self.bodies.vy[slot] = 0.0  # it is lighter on its feet, but stays on them
        return False

    def _see_velocity(self, row: int, slot: int) -> None:
        self.last_vx[row] = self.bodies.vx[slot]
        self.last_vy[row] = self.bodies.vy[slot]

    def _let_go(self, row: int, slot: int) -> None:
        """End whatever move it was in."""
        self.since_floor[row] = self.since_wall[row] = consts.FOREVER
        self.momentum[row] = self.steering_lock[row] = self.launch_hold[row] = 0.0
        self.jumping[row] = self.climbing[row] = self.weightless[row] = 0
        self._enter(slot)
        self._see_velocity(row, slot)
        self._leave(slot)

    # Timers

    def _count_time(self, row: int, slot: int, dt: float) -> None:
        pressed = self.buttons[row] & consts.JUMP_PRESSED
        self.since_press[row] = 0.0 if pressed else self.since_press[row] + dt
        if self.steering_lock[row] != 0.0:
            self.steering_lock[row] = max(0.0, self.steering_lock[row] - dt)
        grounded = 1.0 * self._is_grounded(slot)
        self.since_floor[row] = (self.since_floor[row] + dt) * (1.0 - grounded)
        self.since_wall[row] = max(self.since_wall[row] + dt, grounded * consts.FOREVER)
        if self.wall_jump[row] and not grounded:
            side = self._wall_side(row, slot)
            if side != 0:
                self.since_wall[row] = 0.0
                self.wall_side[row] = side

    def _count_time_away(self, row: int, dt: float) -> None:
        """A press, and coyote time, run out just as well while the body is out of play."""
        pressed = self.buttons[row] & consts.JUMP_PRESSED
        self.since_press[row] = 0.0 if pressed else self.since_press[row] + dt
        self.buttons[row] &= ~(consts.JUMP_PRESSED | consts.DROP_PRESSED)
        self.since_floor[row] += dt
        self.since_wall[row] += dt

    def _use_hold(self, row: int, dt: float) -> float:
        """The part of this step that a launch still holds."""
        held = self.launch_hold[row]
        if held == 0.0:
            return 0.0
        self.launch_hold[row] = held - dt if held > dt * (1.0 + consts.EPS) else 0.0
        return dt if held > dt * (1.0 - consts.EPS) else held

    def _forget_press(self, row: int) -> None:
        self.buttons[row] &= ~(consts.JUMP_PRESSED | consts.DROP_PRESSED)
        self.since_press[row] = consts.FOREVER

    def _spend_press(self, row: int) -> None:
        self._forget_press(row)
        self.since_floor[row] = self.since_wall[row] = consts.FOREVER

    # Running

    def _run(self, row: int, slot: int, dt: float) -> None:
        if self.steering_lock[row] > 0.0 or dt == 0.0:
            return
        way = (self.move[row] > 0.0) - (self.move[row] < 0.0)
        self.facing[row] = way + (1 - way * way) * self.facing[row]
        change = min(self.acceleration[row] * dt, consts.FOREVER)
        target = self.move[row] * self.run_speed[row] + self.momentum[row]
        vx = self.bodies.vx[slot]
        grounded = 1.0 * self._is_grounded(slot)
        change *= max(self.air_control[row], grounded)
        walls = self.bodies.flags[slot] & (consts.WALL_LEFT | consts.WALL_RIGHT)
        may_skid = (walls != 0) & (vx != 0.0)
        if may_skid and not grounded and self._skids(slot) and (target - vx) * vx < 0.0:
            return  # there is nothing to brake against
        self.bodies.vx[slot] = kinematics.within_limit(max(vx - change, min(target, vx + change)))

    def _skids(self, slot: int) -> bool:
        """A wall that it falls away from, and still touches, is a slope too steep to stand on."""
        away = self.bodies.wall_side(slot) * self.bodies.vx[slot] < 0.0
        return away and self.bodies.vy[slot] > 0.0

    # Jumps

    def _cut_jump(self, row: int, slot: int) -> None:
        vy = self.bodies.vy[slot]
        self.jumping[row] = self.jumping[row] & (vy < 0.0)
        if self.jumping[row] & (self.buttons[row] & consts.JUMP_HELD == 0):
            # Only its own share of the speed is cut: not a lift's, nor what it had anyway.
            lift = max(min(self.floor_vy[row], 0.0), vy)
            cut = lift + (vy - lift) * self.jump_cut[row]
            self.bodies.vy[slot] = min(cut, vy + self.jump_gain[row])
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
        elif self.climbing[row] or self.since_floor[row] <= grace:
            self._jump_off_floor(row, slot, dt)
        elif self.since_wall[row] <= grace:
            self._jump_off_wall(row, slot, dt)
        elif buttons & consts.JUMP_PRESSED and self._gains_by_air_jump(row, slot, dt):
            self.air_jumps_used[row] += 1
            self._jump_in_air(row, slot, dt)
        else:
            return
        self._spend_press(row)

    def _gains_by_air_jump(self, row: int, slot: int, dt: float) -> bool:
        left = self.air_jumps_used[row] < self.air_jumps[row]
        return left and self.bodies.vy[slot] > -self._jump_speed(row, dt)

    def _jump_speed(self, row: int, dt: float) -> float:
        return jump_speed(self.jump_height[row], self.jump_time[row], dt)

    def _take_off(self, row: int, slot: int, speed: float, off: int) -> None:
        vy = min(self.bodies.vy[slot], kinematics.within_limit(-speed))
        self.jump_gain[row] = self.bodies.vy[slot] - vy
        self.bodies.vy[slot] = vy
        self.took_off[row] = off
        self.jumping[row] = 1
        self.climbing[row] = self.weightless[row] = 0

    def _jump_off_floor(self, row: int, slot: int, dt: float) -> None:
        """Or off a ladder. It keeps the speed of either."""
        speed = self._jump_speed(row, dt) - min(self.floor_vy[row], 0.0)
        self._take_off(row, slot, speed, consts.CLIMB if self.climbing[row] else consts.RUN)
        self.momentum[row] = kinematics.within_limit(self.floor_vx[row])
        self.bodies.vx[slot] = kinematics.within_limit(self.bodies.vx[slot] + self.momentum[row])

    def _jump_in_air(self, row: int, slot: int, dt: float) -> None:
        self._take_off(row, slot, self._jump_speed(row, dt), consts.FALL)
        self.floor_vy[row] = 0.0

    # Walls

    def _jump_off_wall(self, row: int, slot: int, dt: float) -> None:
        given = self.wall_jump_vx[row] >= 0.0
        away = self.wall_jump_vx[row] if given else self.run_speed[row]
        up = self.wall_jump_rise[row] if given else self._jump_speed(row, dt)
        self._take_off(row, slot, up, consts.WALL_SLIDE)
        self.facing[row] = -self.wall_side[row]
        self.bodies.vx[slot] = self.facing[row] * away
        self.momentum[row] = self.floor_vy[row] = 0.0
        self.steering_lock[row] = 0.45 * self.jump_time[row]

    def _wall_side(self, row: int, slot: int) -> int:
        if not self.wall_jump[row]:
            return 0
        return platformer_probes.wall_side(self.queries, slot, self.walls[row])

    def _slides(self, row: int, slot: int) -> bool:
        if not self.wall_jump[row] or self.bodies.vy[slot] < 0.0 or self._is_grounded(slot):
            return False
        return self._wall_side(row, slot) * self.move[row] > 0.0

    def _cap_slide(self, row: int, slot: int, dt: float) -> None:
        speed = slide_pace(self.wall_slide_speed[row], self.jump_height[row], self.jump_time[row])
        self.bodies.vy[slot] = min(self.bodies.vy[slot], self._before_step(slot, speed, dt))

    # Ladders

    def _climb_pace(self, row: int) -> float:
        return climb_pace(self.climb_speed[row], self.run_speed[row])

    def _may_climb(self, row: int) -> bool:
        return self.ladders[row] != consts.NONE or self.climbing[row] != 0

    def _hold_ladder(self, row: int, slot: int) -> None:
        if self.ladders[row] == consts.NONE:
            self.climbing[row] = 0
            return
        up = self.buttons[row] & (consts.UP_HELD | consts.DOWN_HELD) == consts.UP_HELD
        down = self.buttons[row] & (consts.UP_HELD | consts.DOWN_HELD) == consts.DOWN_HELD
        if self.climbing[row]:
            self.climbing[row] = self._grips(row, slot, self.bodies.y0[slot], consts.PROBE)
        elif self.jumping[row] or self._is_too_fast_to_grab(row):
            return
        elif up or (down and not self._is_grounded(slot)):
            self.climbing[row] = self._grips(row, slot, self.bodies.y0[slot], 0.0)
        if down and self.bodies.has(slot, consts.THIN_FLOOR):
            self._climb_through_floor(row, slot)

    def _is_too_fast_to_grab(self, row: int) -> bool:
        fastest = self.run_speed[row] + abs(self.momentum[row]) + consts.EPS
        return self.last_vy[row] < -self._climb_pace(row) or abs(self.last_vx[row]) > fastest

    def _climb_through_floor(self, row: int, slot: int) -> None:
        # A ladder may end at the underside of the floor, so look further than the feet.
        if self._grips(row, slot, self.bodies.y1[slot], 0.5 * self.bodies.h[slot]):
            self.climbing[row] = 1
            self.bodies.set_flag(slot, consts.DROPPING, True)

    def _grips(self, row: int, slot: int, top: float, below: float) -> bool:
        """Whether there is a ladder. If so, its velocity becomes that of the floor."""
        ladder = platformer_probes.find_ladder(self.queries, slot, self.ladders[row], top, below)
        if ladder != consts.NONE:
            vx, vy = platformer_probes.velocity(self.bodies, ladder)
            vx, vy = axes.into(self.bodies.down(slot), vx, vy)
            self.floor_vx[row] = kinematics.within_limit(vx / self.bodies.time_scale[slot])
            self.floor_vy[row] = kinematics.within_limit(vy / self.bodies.time_scale[slot])
        return ladder != consts.NONE

    def _climb(self, row: int, slot: int, dt: float) -> None:
        speed = self._climb_pace(row)
        vy = 0.0
        if self.buttons[row] & consts.DOWN_HELD:
            vy += speed
        if self.buttons[row] & consts.UP_HELD:
            vy -= speed
        if vy < 0.0:
            vy *= platformer_probes.rungs_left(self.queries, slot, self.ladders[row], -vy * dt)
        self.bodies.vx[slot] = self.move[row] * speed
        self.bodies.vy[slot] = self._before_step(slot, vy, dt)
        self.momentum[row] = self.steering_lock[row] = 0.0
        self.air_jumps_used[row] = 0
        self.since_floor[row] = consts.FOREVER
        self._ride_ladder(row, slot)

    def _ride_ladder(self, row: int, slot: int) -> None:
        """For this move, it drifts with the ladder and not with the wind."""
        self.carried[row] = 1
        self.own_drift_x[row] = self.bodies.drift_x[slot]
        self.own_drift_y[row] = self.bodies.drift_y[slot]
        self._set_drift(slot, self.floor_vx[row], self.floor_vy[row])

    def _set_drift(self, slot: int, x: float, y: float) -> None:
        self.bodies.drift_x[slot] = x
        self.bodies.drift_y[slot] = y
        self.bodies.note_extras(slot)

    # After the move

    def _land(self, row: int, slot: int) -> None:
        counts = self.air_jumps_used[row] | self.jumping[row] | self.climbing[row]
        is_amid = (counts != 0) | (abs(self.momentum[row]) + self.steering_lock[row] != 0.0)
        if self._is_grounded(slot) & (is_amid | (self.state[row] >= consts.JUMP)):
            if consts.JUMP <= self.state[row] <= consts.WALL_SLIDE:
                self.landed[row] = max(self.last_vy[row], 0.0)
            # The floor carries it again, so its own speed no longer has to.
            if self.bodies.vx[slot] != 0.0:
                self.bodies.vx[slot] = kinematics.within_limit(
                    self.bodies.vx[slot] - self.momentum[row]
                )
            self.momentum[row] = self.steering_lock[row] = 0.0
            self.air_jumps_used[row] = self.jumping[row] = self.climbing[row] = 0
        elif self.momentum[row] != 0.0 and self.bodies.wall_side(slot) * self.momentum[row] > 0.0:
            self.momentum[row] = 0.0

    def _state(self, row: int, slot: int) -> int:
        if self.climbing[row]:
            return consts.CLIMB
        if self._slides(row, slot) and self.enabled[row] and self.launch_hold[row] == 0.0:
            return consts.WALL_SLIDE
        on_floor = consts.IDLE + (consts.RUN - consts.IDLE) * (self.bodies.vx[slot] != 0.0)
        in_air = consts.FALL + (consts.JUMP - consts.FALL) * (self.bodies.vy[slot] < 0.0)
        return in_air + (on_floor - in_air) * self._is_grounded(slot)


def jump_gravity(height: float, time: float) -> float:
    return 2.0 * height / (time * time)


def jump_speed(height: float, time: float, dt: float) -> float:
    """The one whose highest step is exactly `height` up."""
    ratio = min(time / dt, consts.LIMIT)
    rising = 1.0 + native.floor(math.sqrt(0.25 + ratio * ratio) - 0.5)  # steps
    lost = 0.5 * jump_gravity(height, time) * dt * (rising + 1.0)
    return min(height / (rising * dt) + lost, consts.LIMIT)


def slide_pace(option: float, height: float, time: float) -> float:
    return option if option >= 0.0 else 0.5 * height / time


def climb_pace(option: float, run_speed: float) -> float:
    return option if option >= 0.0 else 0.6 * run_speed
