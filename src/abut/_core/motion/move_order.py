"""The order in which blocked bodies move.

They go by group rank, then id, but a body that needs another to move first waits for it. When a
peer that has moved must make way after all, every move since its own is taken back.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion.candidates import Candidates
from abut._core.motion.fast_box import FastBox
from abut._core.motion.fast_box_batch import FastBoxBatch
from abut._core.motion.integrate import Integrator
from abut._core.motion.mover import Mover
from abut._core.motion.platformer import Platformers
from abut._core.motion.turns import Turns
from abut._core.storage import pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class MoveOrder:
    def __init__(self, integrator: Integrator, controllers: Platformers, hits: Hits) -> None:
        self.integrator = integrator
        self.index = integrator.index
        self.bodies = integrator.bodies
        self.trajectories = integrator.trajectories
        self.controllers = controllers
        self.hits = hits
        self.turns = Turns(self.bodies)
        self.candidates = Candidates(self.index, self.trajectories, self.turns)
        self.mover = Mover(self.candidates, hits)
        self.batch = FastBoxBatch(self.index)
        self.fast_box = FastBox(integrator, self.candidates.sweep, hits)
        self.waiting = IntList()  # a stack of turns
        self.done = IntList()  # turns, in the order that they were taken
        self.crushed = IntList()  # the slots newly crushed in the last step
        self.sorter = self.index.sorter
        self.next_turn = 0
        self.dt = self.dx = self.dy = 0.0

    def step(self, dt: float) -> None:
        self.dt = dt
        self.turns.count = self.crushed.count = self.batch.standing.count = 0
        if self.integrator.blocked.count + self.integrator.loners.count + self.index.sleepers == 0:
            return
        self._open_turns(self.integrator.blocked)
        self.index.rebuild_moving(True)
        for turn in range(self.turns.count):
            self.candidates.stacks.find_mount(turn)
        self._take_turns()
        self._move_loners(self.bodies, self.integrator.loners, dt)
        for turn in range(self.turns.count):
            slot = self.turns.slot[turn]
            if self.bodies.flags[slot] & consts.NEWLY_CRUSHED:
                self.bodies.set_flag(slot, consts.NEWLY_CRUSHED, False)
                self.crushed.push(slot)
        self.sorter.sort(self.crushed)

    def _move_loners(self, bodies: Bodies, loners: IntList, dt: float) -> None:
        """Nothing depends on these, so they go last."""
        self._wake_loners(loners)
        self.batch.step(bodies, loners, dt)
        self.fast_box.start()
        # Sorted, or the order of their hits would depend on who had been resting.
        self.sorter.sort(self.batch.left_over)
        self.sorter.sort(self.batch.standing)
        self.index.unclear_count = self.turns.count + self.batch.left_over.count
        for i in range(self.batch.left_over.count):
            slot = self.batch.left_over.at[i]
            if not (self.index.fast_paths and self.fast_box.take(bodies, slot, dt)):
                bodies.flags[slot] &= ~consts.AT_REST
                self._take_turn(self.turns.open(slot))
        for row in range(self.controllers.count):
            slot = self.controllers.slot[row]
            shortcut = bodies.support[slot] != consts.NONE and bodies.turn[slot] == consts.NONE
            if shortcut and bodies.flags[slot] & consts.ON_FLOOR:
                self.controllers.floor_vx[row] = self.controllers.floor_vy[row] = 0.0

    def _wake_loners(self, loners: IntList) -> None:
        """Add those that were asleep, and that a solid has now come near."""
        awake = self.index.active.count
        for i in range(self.index.solids.count):
            if self.index.sleepers and self.trajectories.moves(self.index.solids.at[i]):
                self.index.wake_sleepers_around(self.index.solids.at[i])
        for i in range(awake, self.index.active.count):
            loners.push_run(self.index.active.at[i], self.index.active.at[i] + 1)

    def move(self, slot: int, dx: float, dy: float) -> None:
        """Move one body between steps, and with it all that it carries and pushes."""
        self.dx = dx
        self.dy = dy
        self.turns.count = 0
        self.turns.shoves[self.turns.open(slot)] = consts.MAX_SHOVES
        self._take_turns()

    def close(self) -> None:
        """Forget the turns and their paths."""
        for turn in range(self.turns.count):
            slot = self.turns.slot[turn]
            self.bodies.turn[slot] = self.bodies.support[slot] = consts.NONE
            self.bodies.knots[slot] = 0
            child = self._first_child(slot)
            while child != consts.NONE:
                self.bodies.knots[child] = 0
                child = self.bodies.child_after(child)
        for run in range(0, self.integrator.loners.count, 2):
            for slot in range(self.integrator.loners.at[run], self.integrator.loners.at[run + 1]):
                self.bodies.support[slot] = consts.NONE
                self.bodies.knots[slot] = 0
        self.turns.count = self.trajectories.count = self.integrator.loners.count = 0

    def _first_child(self, slot: int) -> int:
        if self.bodies.flags[slot] & (consts.PARENT | consts.CHILD) == consts.PARENT:
            return self.bodies.child_after(slot)
        return consts.NONE

    def _open_turns(self, slots: IntList) -> None:
        for i in range(slots.count):
            rank = self.index.matrix.rank[self.bodies.group[slots.at[i]]]
            slots.at[i] += rank * (pair_key.SLOT_MASK + 1)
        self.sorter.sort(slots)
        for i in range(slots.count):
            slot = slots.at[i] & pair_key.SLOT_MASK
            self.turns.open(slot)
            self.integrator.expect(slot, self.dt)

    def _take_turns(self) -> None:
        self.done.count = self.next_turn = 0
        while self.next_turn < self.turns.count and not self.turns.overflowed:
            self.next_turn += 1
            self._take_turn(self.next_turn - 1)
            while self.waiting.count:
                self.waiting.count -= 1
                self._take_turn(self.waiting.at[self.waiting.count])
        for turn in range(self.turns.count):
            slot = self.turns.slot[turn]
            if self.index.matrix.mutual[self.bodies.group[slot]]:
                self.mover.sense_again(slot)

    def _take_turn(self, turn: int) -> None:
        if self.turns.state[turn] == consts.MOVED:
            return
        self.turns.state[turn] = consts.WAITING
        self.turns.hits_before[turn] = self.hits.count
        self.turns.knots_before[turn] = self.trajectories.count
        self._run_mover(turn)
        if not self.mover.is_interrupted():
            self._commit(turn)
            return
        self._discard_records(turn)
        self.waiting.push(turn)
        other = (
            self.mover.peers.called
            if self.mover.peers.called != consts.NONE
            else self.candidates.waits_for
        )
        first = self.bodies.turn[other]
        first = self.turns.open(other) if first == consts.NONE else first
        while self.turns.state[first] == consts.MOVED:
            self._take_back_last()
        self.waiting.push(first)

    def _run_mover(self, turn: int) -> None:
        controller = self.bodies.controller[self.turns.slot[turn]]
        self.mover.step_and_corner.nudge = self.mover.ground.momentum = 0.0
        self.candidates.patient = self.trajectories.stepping or turn > 0
        if not self.trajectories.stepping:
            driven = turn == 0
            self.mover.shift(turn, self.dx if driven else 0.0, self.dy if driven else 0.0, driven)
            return
        if controller != consts.NONE:
            self.mover.step_and_corner.nudge = self.controllers.corner_correction[controller]
            self.mover.ground.momentum = self.controllers.momentum[controller] * self.dt
        self.mover.step(turn, self.dt)

    def _discard_records(self, turn: int) -> None:
        self.hits.count = self.turns.hits_before[turn]
        self.trajectories.count = self.turns.knots_before[turn]

    def _commit(self, turn: int) -> None:
        slot = self.turns.slot[turn]
        controller = self.bodies.controller[slot]
        if controller != consts.NONE and self.trajectories.stepping and self.mover.walking:
            self.controllers.floor_vx[controller] = self.mover.ground.carry_x / self.dt
            self.controllers.floor_vy[controller] = self.mover.ground.carry_y / self.dt
        self.mover.commit()
        self.turns.state[turn] = consts.MOVED
        self.done.push(turn)
        self._spread(slot)
        child = self._first_child(slot)
        while child != consts.NONE:
            self.integrator.follow(child)
            self._spread(child)
            child = self.bodies.child_after(child)

    def _spread(self, slot: int) -> None:
        """Tell the index of a move. Between steps, also give a turn to whatever it may affect."""
        if self.trajectories.stepping:
            self.integrator.refit_aabb(slot)
        elif self.trajectories.moves(slot):
            self.integrator.refit_aabb(slot)
            self.index.wake(slot)
            if self.index.matrix.solid[self.bodies.group[slot]]:
                self._open_turns_near(slot)

    def _open_turns_near(self, slot: int) -> None:
        self.index.search_around(slot)
        self.sorter.sort(self.index.found)
        for i in range(self.index.found.count):
            other = self.index.found.at[i]
            turn = self.bodies.turn[other]
            if not self._is_affected(other, slot):
                continue
            if turn == consts.NONE:
                self.turns.open(other)
            elif (
                turn > 0
                and self.turns.state[turn] == consts.MOVED
                and not self.trajectories.moves(other)
            ):
                self.turns.state[turn] = consts.UNMOVED  # it stood still, so it can go again
                self.next_turn = min(self.next_turn, turn)

    def _is_affected(self, slot: int, solid: int) -> bool:
        x0 = self.bodies.x0[slot]
        y0 = self.bodies.y0[slot]
        return (
            self.bodies.flags[slot] & (consts.PRESENT | consts.CHILD) == consts.PRESENT
            and self.index.matrix.blocks(self.bodies.group[slot], self.bodies.group[solid])
            and self.bodies.can_meet(slot, solid)
            and self.index.around.meets(x0, y0, self.bodies.x1[slot], self.bodies.y1[slot])
        )

    def _take_back_last(self) -> None:
        self.done.count -= 1
        turn = self.done.at[self.done.count]
        slot = self.turns.slot[turn]
        moved = self.trajectories.moves(slot)
        self.turns.take_back(turn)
        self._discard_records(turn)
        self.next_turn = min(self.next_turn, turn)
        self._reset_aabb(slot)
        child = self._first_child(slot)
        while child != consts.NONE:
            if moved:
                self.bodies.keep_offset(child)
            self.bodies.knots[child] = 0
            self._reset_aabb(child)
            child = self.bodies.child_after(child)

    def _reset_aabb(self, slot: int) -> None:
        self.index.update_aabb(slot, 0.0, 0.0, 0.0, 0.0)
        if self.trajectories.stepping:
            self.integrator.expect(slot, self.dt)
        self.index.loosen(slot)
