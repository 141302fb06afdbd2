"""What an island's contacts do to its members' own velocities, and the hits that tell of it."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion import response
from abut._core.motion.islands import finder, motions
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.state import Members, Rows
from abut._core.motion.plane_solver import PlaneSolver
from abut._core.storage import pair_key


class Impulses:
    def __init__(self, contacts: Finder, hits: Hits) -> None:
        self.contacts = contacts
        self.island = contacts.island
        self.bodies = contacts.bodies
        self.members = contacts.members
        self.rows = contacts.rows
        self.hits = hits
        self.planes = PlaneSolver()
        self.regrounded = False  # a member has landed or left its floor, or turned on it
        self.work = 0  # in this step

    def answer_impacts(self) -> None:
        """Sequential impulses, pair by pair, until no two that touch still approach."""
        self.regrounded = False
        if self.all_stand():
            return
        for row in range(self.rows.count):
            self.rows.impacts[row] = 0
        for attempt in range(consts.MAX_IMPACTS):
            changed = False
            for row in range(0, self.rows.count, 2):
                if self.rows.time[row] <= self.island.time:
                    changed |= self._answer(self.members, self.rows, row, attempt)
            self.work += changed * (self.rows.count >> 1)
            if not changed or (attempt >= 7 and self.work > 2 * consts.IMPACT_BUDGET):
                return

    def all_stand(self) -> bool:
        """Then contacts do nothing to velocities, however the members are pushed and carried."""
        for i in range(self.island.roll.count):
            m = self.island.roll.at[i]
            if (
                self.members.vx[m] != 0.0
                or self.members.vy[m] != 0.0
                or not self.members.grounded[m]
            ):
                return False
        return True

    def _answer(self, members: Members, rows: Rows, row: int, attempt: int) -> bool:
        m = rows.member[row]
        other = rows.other[row]
        closing = -motions.along(rows, row, members.vx[m], members.vy[m])
        if other != consts.NONE:
            closing += motions.along(rows, row, members.vx[other], members.vy[other])
        elif members.dt[m] > 0.0 and not members.grounded[m]:
            closing += motions.along(rows, row, rows.ux[row], rows.uy[row]) / members.dt[m]
        if closing <= consts.CREEP:
            return False
        if rows.rule[row] & consts.COLLIDE and not self._is_grounded_floor(members, rows, row):
            return self._collide(members, rows, row, closing, attempt)
        if other == consts.NONE:
            return self._rebound(members, rows, row, closing)
        first = self._rebound(
            members, rows, row, -motions.along(rows, row, members.vx[m], members.vy[m])
        )
        impact = motions.along(rows, row, members.vx[other], members.vy[other])
        return self._rebound(members, rows, row + 1, impact) or first

    def _is_grounded_floor(self, members: Members, rows: Rows, row: int) -> bool:
        """Whether one falls on the other, which the ground holds up: then no momentum is traded."""
        upper = row if rows.ny[row] < 0.0 else row + 1
        stands = members.grounded[rows.other[upper]] != 0
        return (
            stands
            and members.pull[rows.member[upper]] > 0.0
            and motions.is_underfoot(self.island, upper)
        )

    def _collide(
        self, members: Members, rows: Rows, row: int, closing: float, attempt: int
    ) -> bool:
        if not self.contacts.candidates.trajectories.stepping:
            return False  # `move` only pushes
        if rows.ny[row] == 0.0:  # a stack is struck from the bottom up, and carries what is above
            carry, height = carry_of(members, rows, rows.member[row])
            other_carry, other_height = carry_of(members, rows, rows.other[row])
            closing -= max(0.0, rows.nx[row] * (carry - other_carry))
            if closing <= consts.CREEP or attempt < max(height, other_height):
                return closing > consts.CREEP
        light = 1.0 / self.bodies.mass[rows.slot[row + 1]]
        other_light = 1.0 / self.bodies.mass[rows.slot[row]]
        rows.impacts[row] += max(light, other_light) > consts.OUTWEIGHS * min(light, other_light)
        if rows.impacts[row] > consts.MAX_REBOUNDS:
            give_up(rows, row)
            return True
        pull = max(members.pull[rows.member[row]], members.pull[rows.other[row]])
        level = members.grounded[rows.member[row]] and members.grounded[rows.other[row]]
        hard = response.is_hard(closing, pull)
        bounce = rows.bounce[row] if level or hard else 0.0
        if attempt < 8:
            self.record(row, bounce > 0.0 and hard)
            self.record(row + 1, bounce > 0.0 and hard)
        change = (1.0 + bounce) * closing
        self._kick(members, rows, row, change * (light / (light + other_light)))
        self._kick(members, rows, row + 1, change * (other_light / (light + other_light)))
        return True

    def _kick(self, members: Members, rows: Rows, row: int, speed: float) -> None:
        m = rows.member[row]
        members.vx[m] += speed * rows.nx[row]
        members.vy[m] += speed * rows.ny[row]
        floor = members.floor[m]
        rebound = 0.0 if floor == consts.NONE else rows.bounce[floor] * members.vy[m]
        lift = max(-members.vy[m], 0.5 * rebound)
        if members.grounded[m] and lift > members.pull[m] + consts.CREEP:
            members.grounded[m] = 0
            self.regrounded = True
        elif members.grounded[m]:
            members.vy[m] = 0.0
            self._face_forward(members, m)

    def _face_forward(self, members: Members, m: int) -> None:
        """Between two floors, a member stands on the one that it is now heading for."""
        pace = motions.own_x(members, m)
        turns = pace != 0.0 and pace * members.pace[m] <= 0.0
        if turns and members.near_solid[m] and not members.tried[m] & consts.TURNED:
            members.tried[m] |= consts.TURNED
            members.pace[m] = pace
            self.regrounded = True

    def _rebound(self, members: Members, rows: Rows, row: int, impact: float) -> bool:
        """Stop dead, bounce or land. Sliding is left to the end of the step."""
        m = rows.member[row]
        if impact <= consts.CREEP or row == members.floor[m] or not rows.rule[row] & consts.BLOCK:
            return False
        lands = (
            members.pull[m] > 0.0 and rows.slot[row] >= 0 and motions.is_underfoot(self.island, row)
        )
        if lands and (members.grounded[m] or members.tried[m] & consts.LANDED):
            return False
        rebound = self._speed_after(members, rows, row, impact, lands)
        falling = motions.along(rows, row, members.vx[m], members.vy[m]) <= 0.0
        stops = rows.rule[row] & consts.STOP != 0 and falling
        if stops and members.vx[m] == members.vy[m] == 0.0:
            return False
        if not (rebound > 0.0 or stops or (lands and falling)):
            return False
        self.record(row, rebound > 0.0 and response.is_hard(impact, members.pull[m]))
        if stops:
            members.vx[m] = members.vy[m] = 0.0
        if rebound > 0.0:
            self._kick(members, rows, row, impact + rebound)
        elif lands:
            self._land(members, m)
        return True

    def _speed_after(
        self, members: Members, rows: Rows, row: int, impact: float, lands: bool
    ) -> float:
        m = rows.member[row]
        bounce = rows.bounce[row]
        rebound = min(impact * bounce, consts.LIMIT)
        if lands:
            rebound = response.floor_rebound(impact, bounce, members.pull[m], self.island.time)
        pull = 0.0 if members.grounded[m] else -rows.ny[row] * members.pull[m]
        return response.keep_energy(rebound, bounce, pull, self.island.time)

    def _land(self, members: Members, m: int) -> None:
        members.grounded[m] = 1
        members.tried[m] |= consts.LANDED
        members.vy[m] = 0.0
        members.fall[m] = members.pull[m]
        self.regrounded = True

    # Sliding

    def is_stopping(self, members: Members, rows: Rows, row: int) -> bool:
        """Whether a contact holds back its member's own motion."""
        m = rows.member[row]
        if m == consts.NONE or self._approach(members, rows, row) <= 0.0:
            return False
        if members.dt[m] == 0.0 or not rows.rule[row] & consts.BLOCK:
            return False
        if members.grounded[m] and motions.is_underfoot(self.island, row):
            return False
        if motions.slack(members, rows, row) > consts.EPS:
            return False
        return self._approach(members, rows, row) > self._retreat(members, rows, row) + consts.CREEP

    def _approach(self, members: Members, rows: Rows, row: int) -> float:
        m = rows.member[row]
        vy = members.vx[m] * members.gradient[m] if members.grounded[m] else members.vy[m]
        return -motions.along(rows, row, members.vx[m], vy)

    def _retreat(self, members: Members, rows: Rows, row: int) -> float:
        return max(self._withdrawal(members, rows, row), 0.0)

    def _withdrawal(self, members: Members, rows: Rows, row: int) -> float:
        """How fast the other draws back from the member's floor, in units a second."""
        m = rows.member[row]
        x, y = motion_of_other(members, rows, row)
        speed = -motions.along(rows, row, x, y)
        if members.floor[m] != consts.NONE:
            x, y = motion_of_other(members, rows, members.floor[m])
            speed += motions.along(rows, row, x + members.belt[m], y)
        return speed / members.dt[m]

    def record_slides(self) -> None:
        if self.all_stand():
            return
        for row in range(self.rows.count):
            if self.is_stopping(self.members, self.rows, row):
                if self.rows.time[row] <= self.island.time and not self._is_resting(row):
                    self.record(row, False)

    def _is_resting(self, row: int) -> bool:
        """Held up by a steep face, with no speed but this step's gravity."""
        m = self.rows.member[row]
        still = self.members.vx[m] == 0.0 and self.members.vy[m] == self.members.pull[m]
        return still and self.bodies.has(self.members.slot[m], consts.ON_FLOOR)

    def slide(self, members: Members, rows: Rows, m: int) -> None:
        """At the end of the step, take out of a velocity what goes into all that stops it."""
        if members.vx[m] == members.vy[m] == 0.0:
            return
        self.planes.count = 0
        stopped = False
        idle = not members.grounded[m] and (leans_on_any(members, rows, m) or self._got_nowhere(m))
        row = members.first_row[m]
        while row != consts.NONE:
            if members.dt[m] > 0.0 and self._takes_speed(members, rows, row, idle):
                plane = self.planes.push(rows.nx[row], rows.ny[row], 0.0, row)
                self.planes.retreat[plane] = self._retreat(members, rows, row)
                stopped = stopped or self.is_stopping(members, rows, row)
            row = rows.next[row]
        if not stopped:
            return
        vx = members.vx[m]
        if members.pull[m] > 0.0:
            for plane in range(self.planes.count):
                vx = response.pace_against(
                    self.planes,
                    plane,
                    vx,
                    members.vy[m],
                    members.grounded[m] != 0,
                    members.gradient[m],
                )
        members.vx[m] = vx
        if not members.grounded[m]:
            self.planes.project(vx, members.vy[m], True)
            members.vx[m] = self.planes.x
            members.vy[m] = self.planes.y

    def _got_nowhere(self, m: int) -> bool:
        slot = self.members.slot[m]
        x = self.bodies.x0[slot] - self.contacts.mover.turns.x0[m]
        return abs(x) + abs(self.bodies.y0[slot] - self.contacts.mover.turns.y0[m]) <= consts.EPS

    def _takes_speed(self, members: Members, rows: Rows, row: int, idle: bool) -> bool:
        """A pusher keeps its velocity while the push gives way, or forces it back.

        An `idle` one does not, or a pile would store up speed. Of two that collide, only those in
        a pile lose any, since impulses alone cannot pass all of its weight down to the ground.
        """
        m = rows.member[row]
        if not rows.rule[row] & consts.BLOCK or motions.slack(members, rows, row) > consts.EPS:
            return False
        if members.grounded[m] and motions.is_underfoot(self.island, row):
            return False
        if rows.rule[row] & consts.COLLIDE:
            return motions.is_piled(members, rows, row) and rows.bias[row] == 0.0
        if idle or not rows.rule[row] & consts.PUSH:
            return True
        return abs(self._withdrawal(members, rows, row)) <= consts.EPS

    # Hits

    def record(self, row: int, again: bool) -> None:
        """Add a hit, unless the step has one for this contact already and it is no hard bounce."""
        m = self.rows.member[row]
        link = self.rows.link[row]
        proxy = self.rows.proxy[row]
        if link != consts.NONE and (again or not self.island.links.struck[link]):
            self.island.links.struck[link] = 1
            self._record_member(self.members, self.rows, row)
        elif proxy != consts.NONE and (again or not self.members.struck[m] & finder.bit_of(proxy)):
            self.members.struck[m] = self.members.struck[m] | finder.bit_of(proxy)
            self.contacts.gather(m)
            self.contacts.proxies.nx[proxy] = self.rows.nx[row]
            self.contacts.proxies.ny[proxy] = self.rows.ny[row]
            self.hits.record_tiles(
                self.members.slot[m],
                self.contacts.sweep,
                proxy,
                self.rows.time[row],
                self.members.vx[m],
                self.members.vy[m],
            )

    def _record_member(self, members: Members, rows: Rows, row: int) -> None:
        m = rows.member[row]
        self.contacts.load(members.slot[m], rows.slot[row])
        x, y = self.contacts.pair.point(0.0, 0.0, rows.nx[row], rows.ny[row])
        hit = self.hits.add()
        self.hits.put(hit, rows.time[row], rows.nx[row], rows.ny[row], x, y)
        self.hits.key[hit] = pair_key.pack(members.slot[m], rows.slot[row], 0, 0)
        self.hits.vx[hit] = members.vx[m]
        self.hits.vy[hit] = members.vy[m]


def give_up(rows: Rows, row: int) -> None:
    """One that a far heavier body pins would gather speed for ever, so the two only block."""
    for side in range(row, row + 2):
        rows.rule[side] = rows.rule[side] & ~consts.COLLIDE
        rows.bounce[side] = 0.0


def leans_on_any(members: Members, rows: Rows, m: int) -> bool:
    """Whether a member that falls is held up by something that it does not stand on."""
    row = members.first_row[m] if members.pull[m] > 0.0 else consts.NONE
    while row != consts.NONE:
        if rows.ny[row] < -consts.EPS and motions.slack(members, rows, row) <= consts.EPS:
            return True
        row = rows.next[row]
    return False


def carry_of(members: Members, rows: Rows, m: int) -> tuple[float, int]:
    """The `vx` that a member has from those under it, and how many they are, up to a few."""
    vx = 0.0
    height = 0
    while members.grounded[m] and members.floor[m] != consts.NONE and height < 6:
        m = rows.other[members.floor[m]]
        if m == consts.NONE:
            break
        vx += members.vx[m]
        height += 1
    return vx, height


def motion_of_other(members: Members, rows: Rows, row: int) -> tuple[float, float]:
    other = rows.other[row]
    if other == consts.NONE:
        return rows.ux[row], rows.uy[row]
    return members.dx[other], members.dy[other]
