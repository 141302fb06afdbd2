"""The order in which blocked bodies move.

They go by group rank, then id, but a body that needs another to move first waits for it. Bodies
that block each other take their turns together, in islands.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.records import Hits
from abut._core.motion.candidates import Candidates
from abut._core.motion.fast_box import FastBox
from abut._core.motion.fast_box_batch import FastBoxBatch
from abut._core.motion.integrate import Integrator
from abut._core.motion.islands.builder import Islands
from abut._core.motion.mover import Mover
from abut._core.motion.platformer import Platformers
from abut._core.motion.turner import Turner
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
        self.mover = Mover(self.candidates, controllers, hits)
        self.spinner = integrator.spinner
        self.turner = Turner(self.mover, self.spinner)
        self.islands: Islands = None  # type: ignore[assignment]  # until a rule calls for them
        self.batch = FastBoxBatch(self.index)
        self.fast_box = FastBox(integrator, self.candidates.sweep, hits)
        self.waiting = IntList()  # a stack of turns
        self.crushed = IntList()  # the slots newly crushed in the last step
        self.sorter = self.index.sorter
        self.next_turn = self.next_parent = 0
        self.dt = self.dx = self.dy = self.degrees = 0.0

    def step(self, dt: float) -> None:
        self.dt = self.mover.ground.dt = dt
        self.turns.count = self.crushed.count = self.batch.standing.count = 0
        self._add_leaders(self.integrator.peers, self.integrator.blocked)
        if self.integrator.blocked.count + self.integrator.loners.count + self.index.sleepers == 0:
            return
        self._open_turns(self.integrator.blocked)
        if self.integrator.peers.count:
            self.islands.flight.aim(self.bodies, self.integrator.peers, dt)
        self.index.unclear_count = self.index.active.count
        self.index.rebuild_moving(True)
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
        self.index.unclear_count = self.index.solids.count + self.batch.left_over.count
        for i in range(self.batch.left_over.count):
            slot = self.batch.left_over.at[i]
            self.batch.hand_over_hits(bodies, self.hits, slot)
            if not (self.index.uses(consts.FAST_BOX) and self.fast_box.take(bodies, slot, dt)):
                bodies.flags[slot] &= ~consts.AT_REST
                self._take_turn(self.turns.open(slot))
        self.batch.hand_over_hits(bodies, self.hits, bodies.count)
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

    def move(self, slot: int, dx: float, dy: float, degrees: float) -> None:
        """Move or turn one body between steps, and with it all that it carries and pushes."""
        self.dx = dx
        self.dy = dy
        self.degrees = degrees
        self.turns.count = 0
        self.dt = self.mover.ground.dt = 0.0
        self.turns.open(slot)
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
        self.turns.pending.count = 0
        self.turns.count = self.trajectories.count = self.integrator.loners.count = 0

    def _first_child(self, slot: int) -> int:
        if self.bodies.flags[slot] & (consts.PARENT | consts.CHILD) == consts.PARENT:
            return self.bodies.child_after(slot)
        return consts.NONE

    def _add_leaders(self, peers: IntList, blocked: IntList) -> None:
        """Of the bodies that block each other, the first in each group has a turn for them all."""
        for run in range(0, peers.count, 2):
            if not self.turns.is_pending(self.bodies.group[peers.at[run]]):
                self.turns.pending.push(self.bodies.group[peers.at[run]])
                blocked.push(peers.at[run])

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
        self.next_turn = self.next_parent = 0
        while self.next_turn < self.turns.count and not self.turns.overflowed:
            self.next_turn += 1
            self._take_turn(self.next_turn - 1)
            while self.waiting.count:
                self.waiting.count -= 1
                self._take_turn(self.waiting.at[self.waiting.count])

    def _take_turn(self, turn: int) -> None:
        if self.turns.state[turn] == consts.MOVED:
            return
        self.turns.state[turn] = consts.WAITING
        group = self.bodies.group[self.turns.slot[turn]]
        if self.index.matrix.mutual[group] and self._is_free(turn):
            other = self._unmoved_parent()
            if other == consts.NONE:
                self._move_islands(turn)
        else:
            other = self._move_alone(turn)
        if other != consts.NONE:
            self.waiting.push(turn)
            first = self.bodies.turn[other]
            self.waiting.push(self.turns.open(other) if first == consts.NONE else first)

    def _is_free(self, turn: int) -> bool:
        """`move` can also be called on a child, or on a disabled body."""
        return (
            self.bodies.flags[self.turns.slot[turn]] & (consts.PRESENT | consts.CHILD)
            == consts.PRESENT
        )

    def _move_alone(self, turn: int) -> int:
        """Returns the body that has to move first, or NONE."""
        hits = self.hits.count
        knots = self.trajectories.count
        self.candidates.patient = self.trajectories.stepping or turn > 0
        degrees = self._degrees(turn)
        self.mover.swing = self.turner.reach(self.turns.slot[turn], degrees) if degrees else 0.0
        self.mover.take_turn(turn, self.dt, self.dx, self.dy)
        if self.mover.is_interrupted():
            self.hits.count = hits
            self.trajectories.count = knots
            return self.candidates.waits_for
        if degrees:
            self.turner.turn(self.turns.slot[turn], degrees)
        self._finish(turn)
        return consts.NONE

    def _degrees(self, turn: int) -> float:
        """How far a body wants to turn, once it has moved."""
        if self.trajectories.stepping:
            return self.spinner.degrees(self.turns.slot[turn])
        return self.degrees if turn == 0 else 0.0

    def _unmoved_parent(self) -> int:
        """Islands wait for nothing, so whatever may have a solid child moves before them."""
        while self.next_parent < self.turns.count:
            slot = self.turns.slot[self.next_parent]
            unmoved = self.turns.state[self.next_parent] == consts.UNMOVED
            self.next_parent += 1
            alone = not self.index.matrix.mutual[self.bodies.group[slot]]
            if unmoved and alone and self._has_solid_child(slot):
                return slot
        return consts.NONE

    def _has_solid_child(self, slot: int) -> bool:
        child = self._first_child(slot)
        while child != consts.NONE and not self.index.matrix.solid[self.bodies.group[child]]:
            child = self.bodies.child_after(child)
        return child != consts.NONE

    def _move_islands(self, turn: int) -> None:
        """A member's solid child has no path until the islands have run, so then they run twice."""
        hits = self.hits.count
        group = self.bodies.group[self.turns.slot[turn]]
        self.candidates.patient = False
        self.mover.swing = 0.0
        for _ in range(2):
            self.hits.count = hits
            self.islands.run(group, self.dt, self.dx, self.dy)
            again = False
            for i in range(self.islands.layer.count):
                self._finish_member(self.islands.layer.at[i])
                again = again or self._has_solid_child(self.turns.slot[self.islands.layer.at[i]])
            if not (again and self.trajectories.stepping):
                break
        self.islands.fly(self.bodies, self.integrator.peers)
        self._strike_off(self.turns.pending, group)
        turned = self._turn_members(self.islands.layer)
        self.islands.finish(hits)
        if self.trajectories.stepping and not turned and self._keeps_pairs(group):
            self.islands.linker.broadphase.keep_pairs_of(group)
        self.turns.state[turn] = consts.MOVED  # even if memory ran out

    def _strike_off(self, pending: IntList, group: int) -> None:
        for i in range(pending.count):
            if pending.at[i] != consts.NONE and self.index.matrix.are_peers(group, pending.at[i]):
                pending.at[i] = consts.NONE

    def _turn_members(self, layer: IntList) -> bool:
        turned = False
        for i in range(layer.count):
            degrees = self._degrees(layer.at[i])
            if degrees:
                self.turner.turn(self.turns.slot[layer.at[i]], degrees)
                self._finish(layer.at[i])
                turned = True
        return turned

    def _keeps_pairs(self, group: int) -> bool:
        """Whether the pairs that were found for a group's islands will do for its contacts too."""
        for i in range(self.integrator.children.count):
            if self.index.matrix.are_peers(
                group, self.bodies.group[self.integrator.children.at[i]]
            ):
                return False
        for other in range(self.index.matrix.count):
            if self.index.matrix.soft[other] and self.index.matrix.are_peers(group, other):
                return False
        return self.islands.linker.complete and self.index.uses(consts.FREE_FLIGHT)

    def _finish(self, turn: int) -> None:
        self.turns.state[turn] = consts.MOVED
        self._spread(self.turns.slot[turn])
        self._bring_children(self.turns.slot[turn])

    def _finish_member(self, turn: int) -> None:
        """In a step, its island has already kept its path within its AABB."""
        if self.trajectories.stepping:
            self._bring_children(self.turns.slot[turn])
        else:
            self._finish(turn)

    def _bring_children(self, slot: int) -> None:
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
            and not self._moved_together(slot, solid)
            and self.bodies.can_meet(slot, solid)
            and self.index.around.meets(x0, y0, self.bodies.x1[slot], self.bodies.y1[slot])
        )

    def _moved_together(self, slot: int, solid: int) -> bool:
        peers = self.index.matrix.are_peers(self.bodies.group[slot], self.bodies.group[solid])
        return peers and not self.bodies.has(solid, consts.CHILD)
