"""Fast path for bodies that fly straight at a steady speed, as most bullets do.

They go into the grids once for several steps, with AABBs around all the way that they will go, and
their pairs are predicted. Until that horizon a step only has to move them. Any change to such a
body wakes it, as it would a still one, and it is active until the next plan.

A plan is made every eight steps, and its making is spread over four of them, so that no step takes
twice the mean. Meanwhile the pairs come from the last plan, which reaches that much further.
"""

from __future__ import annotations

from abut._core import consts, native
from abut._core.motion import integrate
from abut._core.spatial.broadphase import Broadphase
from abut._core.spatial.pair_prediction import PairPrediction
from abut._core.storage import sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Coasting:
    def __init__(self, broadphase: Broadphase) -> None:
        self.broadphase = broadphase
        self.index = broadphase.index
        self.bodies = broadphase.index.bodies
        self.prediction = PairPrediction(self.bodies, self.index.shapes)
        self.bridge = PairPrediction(self.bodies, self.index.shapes)  # for a plan's newcomers
        # Where each span of slots starts and ends. Others among them are given no move to make.
        self.spans = IntList()
        self.candidates = IntList()
        self.newcomers = IntList()  # those that were active before the last plan
        self.keys = IntList()  # of the pairs to predict. Their second half waits in `candidates`.
        self.dt = 0.0  # of the last step
        # The plan.
        self.steps_left = self.stages_left = 0
        self.planned = 0  # bodies
        self.time = self.horizon = 0.0
        self.foreseen = 0.0  # the time up to which the prediction holds
        self.plain_work = 0  # of finding the pairs for one step, when no body last coasted
        self.pause = 0  # the steps to wait after a plan that was given up

    def step(self, dt: float) -> None:
        outdated = self.time + dt > self.horizon or self.index.still_rebuilt
        if self.steps_left == 0 or (outdated and self.planned > 0):
            self._plan(dt)
        elif self.stages_left:
            self._next_stage(dt)
        while self.stages_left and self.time + dt >= self.foreseen:
            self._next_stage(dt)
        if dt != self.dt:
            self._rescale_moves(self.bodies, dt)
        self._glide(self.bodies, self.index.active)
        self.dt = dt
        self.time += dt
        self.steps_left -= 1

    def list_due(self) -> None:
        """Once all have moved, since a solid may wake a still body on its way."""
        self.prediction.list_due(self.time - self.dt, self.time)
        if self.bridge.count:
            self.bridge.list_due(self.time - self.dt, self.time)
            sorting.copy(self.prediction.due, self.index.scratch)
            sorting.merge(self.index.scratch, self.bridge.due, self.prediction.due)
        if self.index.woken:
            self.prediction.drop_woken()

    def forget(self) -> None:
        """Call when the index is reset. That is work enough for one step, so the plan waits."""
        self.spans.count = self.planned = self.stages_left = self.pause = 0
        self.prediction.count = self.bridge.count = 0
        self.steps_left = 1

    def _rescale_moves(self, bodies: Bodies, dt: float) -> None:
        for span in range(0, self.spans.count, 2):
            for slot in range(self.spans.at[span], self.spans.at[span + 1]):
                if bodies.home[slot] == consts.COASTING:
                    bodies.moved_x[slot] = bodies.vx[slot] * dt
                    bodies.moved_y[slot] = bodies.vy[slot] * dt

    def _glide(self, bodies: Bodies, active: IntList) -> None:
        if self.spans.count == 0:
            return
        first = self.spans.at[0]
        end = self.spans.at[self.spans.count - 1]
        for i in range(active.count):
            if first <= active.at[i] < end:
                bodies.moved_x[active.at[i]] = bodies.moved_y[active.at[i]] = 0.0
        for span in range(0, self.spans.count, 2):
            integrate.glide(bodies, self.spans.at[span], self.spans.at[span + 1])

    def _plan(self, dt: float) -> None:
        self.plain_work = max(self.broadphase.work, self.plain_work if self.planned else 0)
        self.foreseen = self.foreseen - self.time if self._can_bridge() else 0.0
        if self.foreseen > dt:
            self.prediction.carry_over(self.time)
            sorting.copy(self.index.active, self.newcomers)
        if self._is_worth_planning():
            self._rebuild((consts.PLAN_STEPS + consts.STAGES + 0.01) * dt, dt)
        elif self.planned:
            self._rebuild(0.0, dt)
        self.steps_left = consts.PLAN_STEPS
        self.stages_left = consts.STAGES if self.planned else 0
        self.foreseen = min(self.foreseen, self.horizon)
        if not (self.foreseen > dt and self._bridges()):
            self.foreseen = 0.0
            self.prediction.count = self.bridge.count = 0

    def _is_worth_planning(self) -> bool:
        """Whether the last plan lasted, and a sample says that a fair share can coast."""
        active = self.index.active.count
        samples = min(active, 32)
        steady = 0
        for i in range(samples):
            steady += self._is_steady(self.bodies, self.index.active.at[i * active // samples])
        able = self.index.coasters + steady * active // max(samples, 1)
        return 2 * self.index.coasters >= self.planned and 8 * able > active

    def _can_bridge(self) -> bool:
        """Whether the last plan still knows the pairs of most bodies."""
        whole = self.stages_left == 0 and not self.index.still_rebuilt
        return whole and 4 * self.index.coasters > 3 * self.planned

    def _bridges(self) -> bool:
        """Predict the pairs of newcomers, for as long as the last plan knows the others."""
        if not self.broadphase.find_pairs_of(self.newcomers):
            return False
        self.bridge.make(self.broadphase.pairs, 0.0, self.foreseen)
        self.index.woken = True  # some that coasted may not have been chosen again
        return True

    def _next_stage(self, dt: float) -> None:
        self.stages_left -= 1
        if self.stages_left:
            self._find_pairs(2 - self.stages_left, dt)
        else:
            sorting.merge(self.keys, self.candidates, self.index.scratch)
            self.prediction.make(self.index.scratch, self.time, self.horizon)
            self.bridge.count = 0
            self.foreseen = self.horizon
            self.pause = 0 if self.planned else min(2 * self.pause + 1, consts.MAX_PAUSE)
            self.steps_left = self.pause or self.steps_left

    def _find_pairs(self, half: int, dt: float) -> None:
        if half == 0:
            self.keys.count = 0
        if not self.broadphase.find_half(half, self._budget() - consts.PAIR_COST * self.keys.count):
            self.broadphase.pairs.overflowed = False
            self.foreseen = 0.0
            self.keys.count = self.prediction.count = self.bridge.count = 0
            self._rebuild(0.0, dt)
        if half == 0:
            sorting.copy(self.broadphase.pairs, self.keys)
        else:
            sorting.copy(self.broadphase.pairs, self.candidates)

    def _budget(self) -> float:
        """A plan may cost as much as four plain steps, which is half of those that it saves."""
        return 3.0 * consts.REBUILD_COST * self.index.coasters + 4.0 * self.plain_work

    def _rebuild(self, horizon: float, dt: float) -> None:
        """Insert all that can coast for so long. If that is 0, none does."""
        self.time = 0.0
        self.horizon = horizon
        self._choose(self.bodies, self.index.scratch, dt)
        self.index.coasting.least = self._usual_travel(self.bodies, self.index.scratch)
        self.index.rebuild_coasting(self.index.scratch)
        self.planned = self.index.coasters

    def _usual_travel(self, bodies: Bodies, slots: IntList) -> float:
        """Bounds below this size share a grid, since they differ only by heading and speed."""
        samples = min(slots.count, 32)
        speeds = 0.0
        for i in range(samples):
            slot = slots.at[i * slots.count // samples]
            speeds += abs(bodies.vx[slot]) + abs(bodies.vy[slot])
        return speeds * self.horizon / max(samples, 1)

    def _choose(self, bodies: Bodies, chosen: IntList, dt: float) -> None:
        """Choose all that can coast, from those that did and the active. The rest are active."""
        self._list_coasters(bodies, chosen)
        self.index.sort_active()
        sorting.merge(chosen, self.index.active, self.candidates)
        self.spans.count = self.index.active.count = chosen.count = 0
        first = end = 0  # of a run of steady ones
        for i in range(self.candidates.count):
            slot = self.candidates.at[i]
            if bodies.home[slot] != consts.COASTING and not self._is_steady(bodies, slot):
                self._leave_active(bodies, slot)
                continue
            if slot != end or end - first == consts.BATCH:
                self._launch(bodies, chosen, first, end, dt)
                first = slot
            end = slot + 1
        self._launch(bodies, chosen, first, end, dt)

    def _launch(self, bodies: Bodies, chosen: IntList, first: int, end: int, dt: float) -> None:
        """A whole run at once, by loops that compile to vector instructions, or else one by one."""
        if end - first >= 4 and all_keep_near(bodies, first, end, dt, self.horizon):
            set_courses(bodies, first, end, dt, self.horizon)
            self._cover(first, end)
            chosen.extend(first, end)
            return
        for slot in range(first, end):
            if keeps_near(bodies, slot, dt, self.horizon):
                set_courses(bodies, slot, slot + 1, dt, self.horizon)
                self._cover(slot, slot + 1)
                chosen.push(slot)
            else:
                self._leave_active(bodies, slot)
                self.index.unsorted = True

    def _leave_active(self, bodies: Bodies, slot: int) -> None:
        bodies.home[slot] = max(bodies.home[slot], consts.MOVING)
        self.index.active.push(slot)

    def _list_coasters(self, bodies: Bodies, slots: IntList) -> None:
        slots.count = count = 0
        if not slots.reserve(self.index.coasters + 1):
            return
        for span in range(0, self.spans.count, 2):
            for slot in range(self.spans.at[span], self.spans.at[span + 1]):
                slots.at[count] = slot
                count += bodies.home[slot] == consts.COASTING
        slots.count = count

    def _cover(self, first: int, end: int) -> None:
        """It is quicker to run through a short gap than to start another loop."""
        if self.spans.count and first - self.spans.at[self.spans.count - 1] <= 16:
            self.spans.at[self.spans.count - 1] = end
        else:
            self.spans.push_run(first, end)

    def _is_steady(self, bodies: Bodies, slot: int) -> bool:
        """One that was just changed probably will be again."""
        group = bodies.group[slot]
        unsteady = consts.DIRTY | consts.CHILD | consts.EXTRAS | consts.FOLLOWS
        return (
            bodies.flags[slot] & (consts.PRESENT | unsteady) == consts.PRESENT
            and self.index.uses(consts.PLANNING)
            and not (self.index.matrix.blockable[group] or self.index.matrix.solid[group])
            and not self.index.matrix.soft[group]
            and bodies.gravity[slot] == 0.0
            and bodies.kind[slot] <= consts.CIRCLE
            and bodies.controller[slot] == consts.NONE
        )


def keeps_near(bodies: Bodies, slot: int, dt: float, horizon: float) -> bool:
    """Whether it moves, though not fast enough to need vast bounds, or to reach the edge."""
    size = bodies.w[slot] + bodies.h[slot]
    speed = abs(bodies.vx[slot]) + abs(bodies.vy[slot])
    travel = speed * horizon
    reach = abs(bodies.x0[slot]) + abs(bodies.y0[slot]) + size + travel
    return max(speed * dt - 4.0 * size, reach - 0.5 * consts.LIMIT, -travel) < 0.0


def all_keep_near(bodies: Bodies, first: int, end: int, dt: float, horizon: float) -> bool:
    strays = 0
    for slot in range(first, end):
        strays |= native.truncate_small(0.0 if keeps_near(bodies, slot, dt, horizon) else 1.0)
    return strays == 0


def set_courses(bodies: Bodies, first: int, end: int, dt: float, horizon: float) -> None:
    for slot in range(first, end):
        bodies.home[slot] = consts.COASTING
    for slot in range(first, end):
        bodies.moved_x[slot] = bodies.vx[slot] * dt
        bodies.moved_y[slot] = bodies.vy[slot] * dt
    for slot in range(first, end):
        predict_aabb(bodies, slot, horizon)


def predict_aabb(bodies: Bodies, slot: int, horizon: float) -> None:
    x = bodies.x0[slot] + bodies.vx[slot] * horizon
    y = bodies.y0[slot] + bodies.vy[slot] * horizon
    left = min(x, bodies.x0[slot]) - consts.PROBE
    top = min(y, bodies.y0[slot]) - consts.PROBE
    right = max(x, bodies.x0[slot]) + bodies.w[slot] + 2.0 * consts.PROBE
    bottom = max(y, bodies.y0[slot]) + bodies.h[slot] + 2.0 * consts.PROBE
    bodies.bounds[4 * slot + consts.LEFT] = left
    bodies.bounds[4 * slot + consts.TOP] = top
    bodies.bounds[4 * slot + consts.RIGHT] = right
    bodies.bounds[4 * slot + consts.BOTTOM] = bottom
