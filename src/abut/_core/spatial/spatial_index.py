"""The spatial index: three sets of hash grids, for bodies that change at different rates.

Still bodies sleep in one set until they change, or a solid near them does. Coasting bodies are
inserted for several steps at a time. The rest are active, and their set is rebuilt in every step. A
body that has left its AABB is loose: every search tests it, until that has cost one rebuild.
"""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry.swept_aabb import SweptAABB
from abut._core.spatial import hash_grid
from abut._core.spatial.hash_grid import GridSet
from abut._core.storage import sorting
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.shapes import Shapes
from abut._core.storage.sorting import Sorter
from abut._core.storage.table import IntList


class SpatialIndex:
    def __init__(self, bodies: Bodies, shapes: Shapes, matrix: FilterMatrix) -> None:
        self.bodies = bodies
        self.shapes = shapes
        self.matrix = matrix
        self.still = GridSet(bodies, matrix, consts.STILL)
        self.coasting = GridSet(bodies, matrix, consts.COASTING)
        self.moving = GridSet(bodies, matrix, consts.MOVING)
        self.active = IntList()
        self.unsorted = False  # whether `active` may be
        self.sorter = Sorter()
        self.solids = IntList()  # the active ones, during a step
        self.loose = IntList()
        self.found = IntList()
        self.scratch = IntList()
        self.any_group = IntList()
        self.around = SweptAABB()
        self.solids_only = False  # while bodies move, nothing else needs to be found
        self.disabled = 0  # fast paths, for tests and benchmarks
        self.loose_debt = 0
        self.idle_debt = self.sample = 0
        self.still_changed = False  # since the contacts last heard of it
        self.still_builds = 0
        self.still_rebuilt = False  # since coasting was planned
        self.woken = False  # a still or coasting body has become active since then
        self.coasters = 0
        self.unclear_count = 0  # roughly the blocked bodies that are not CLEAR in this step
        self.sleepers = 0  # still bodies that can be blocked
        self.solids_changed = False  # since the last step
        self.crowd_changed = True  # the last search's pairs will do for no soft body
        self.shaken = IntList()  # or else, the soft bodies for which they will not

    def uses(self, fast_path: int) -> bool:
        return self.disabled & fast_path == 0

    def update_aabb(self, slot: int, left: float, top: float, right: float, bottom: float) -> None:
        """Set a body's bounds to its box, with each side moved by an offset."""
        pad = consts.AABB_MARGIN + self.shapes.overhang[self.bodies.outline[slot]]
        self.bodies.bounds[4 * slot + consts.LEFT] = self.bodies.x0[slot] + left - pad
        self.bodies.bounds[4 * slot + consts.TOP] = self.bodies.y0[slot] + top - pad
        self.bodies.bounds[4 * slot + consts.RIGHT] = self.bodies.x1[slot] + right + pad
        self.bodies.bounds[4 * slot + consts.BOTTOM] = self.bodies.y1[slot] + bottom + pad

    def refit_aabb(self, slot: int, left: float, top: float, right: float, bottom: float) -> None:
        """As `update_aabb`, for a body that may be in a grid under its old bounds."""
        box = 4 * slot
        old_left = self.bodies.bounds[box + consts.LEFT]
        old_top = self.bodies.bounds[box + consts.TOP]
        old_right = self.bodies.bounds[box + consts.RIGHT]
        old_bottom = self.bodies.bounds[box + consts.BOTTOM]
        self.update_aabb(slot, left, top, right, bottom)
        if self.solids_only and not self.matrix.solid[self.bodies.group[slot]]:
            return
        if (
            self.bodies.home[slot] == consts.COASTING
            or self.bodies.bounds[box + consts.LEFT] < old_left
            or self.bodies.bounds[box + consts.TOP] < old_top
            or self.bodies.bounds[box + consts.RIGHT] > old_right
            or self.bodies.bounds[box + consts.BOTTOM] > old_bottom
        ):
            self.loosen(slot)

    def loosen(self, slot: int) -> None:
        home = self.bodies.home[slot]
        self.still_changed |= home == consts.STILL
        self.woken |= consts.STILL <= home <= consts.COASTING
        self.coasters -= home == consts.COASTING
        if home < consts.MOVING:
            self.active.push(slot)
            self.unsorted = True
        if home != consts.LOOSE:
            self.loose.push(slot)
            self.bodies.home[slot] = consts.LOOSE

    def wake(self, slot: int) -> None:
        """Have the next step look at a body that changed without moving."""
        self.bodies.set_flag(slot, consts.DIRTY, True)
        self._wake_neighbours(slot)
        if self.bodies.home[slot] < consts.MOVING:
            self.loosen(slot)

    def _wake_neighbours(self, slot: int) -> None:
        """A change to a solid concerns whatever rests against it, and a soft body its crowd."""
        self.bodies.note_edit(slot)
        if self.matrix.soft[self.bodies.group[slot]] and self.bodies.has(slot, consts.PRESENT):
            self.shake(slot)
        if self.matrix.solid[self.bodies.group[slot]]:
            self.solids_changed = True
            if self.sleepers and self.bodies.home[slot] != consts.UNLISTED:
                self.wake_sleepers_around(slot)

    def shake(self, slot: int) -> None:
        """Have a soft body look for its neighbours anew. For many, one search of all is quicker."""
        if 4 * self.shaken.count > self.active.count:
            self.crowd_changed = True
        else:
            self.shaken.push(slot)

    def wake_by_cells(self, layer: int, first: int, end: int) -> None:
        """For an edit of tiles in one row, wake those near it, and list them in `found`."""
        shape = self.bodies.outline[layer]
        row = first // self.shapes.column_count[shape]
        column = first % self.shapes.column_count[shape]
        pad = consts.MARGIN + self.shapes.overhang[shape]
        left = self.bodies.x0[layer] + column * self.shapes.cell_w[shape] - pad
        top = self.bodies.y0[layer] + row * self.shapes.cell_h[shape] - pad
        right = left + (end - first) * self.shapes.cell_w[shape] + 2.0 * pad
        self.around.set(left, top, right, top + self.shapes.cell_h[shape] + 2.0 * pad, 0.0, 0.0)
        self.search(self.around, self.any_group, consts.NONE)
        self.bodies.note_edit(layer)
        kept = 0
        for i in range(self.found.count):
            slot = self.found.at[kept] = self.found.at[i]
            kept += slot != layer
            if slot != layer and self.matrix.rule(
                self.bodies.group[slot], self.bodies.group[layer]
            ):
                self._keep_awake(slot)
        self.found.count = kept

    def _keep_awake(self, slot: int) -> None:
        """Through the next step. A coasting body's contacts with tiles are examined anyway."""
        if self.bodies.home[slot] != consts.COASTING:
            self.bodies.flags[slot] = self.bodies.flags[slot] & ~consts.AT_REST | consts.DIRTY
        if self.bodies.home[slot] == consts.STILL:
            self.loosen(slot)

    def wake_sleepers_around(self, solid: int) -> None:
        self._set_around(solid, consts.MARGIN)
        self.scratch.count = 0
        for grid in range(self.still.grids.count):
            if self.matrix.blocks(self.still.grids.group[grid], self.bodies.group[solid]):
                self.still.search(grid, self.around, self.scratch, 0)
        for i in range(self.scratch.count):
            self.bodies.set_flag(self.scratch.at[i], consts.AT_REST, False)
            self.loosen(self.scratch.at[i])

    def place(self, slot: int) -> None:
        """Take in a body that is new, or has a new place, shape or group."""
        self.bodies.set_flag(slot, consts.DIRTY, True)
        self._wake_neighbours(slot)
        self.update_aabb(slot, 0.0, 0.0, 0.0, 0.0)
        self.loosen(slot)
        self._wake_neighbours(slot)

    def wake_all(self) -> None:
        """After a change of the rules, which also decide who shares a grid."""
        self.matrix.update_kin()
        self.sleepers = 0
        for slot in range(self.bodies.count):
            if self.bodies.has(slot, consts.ALIVE):
                self.wake(slot)
                self.loosen(slot)
        self._rebuild_still()

    def reset(self) -> None:
        """Start again after slots were renumbered."""
        self.coasters = count = 0
        self.crowd_changed = True
        self.coasting.clear()
        self.moving.clear()
        if not self.loose.reserve(self.bodies.count):
            return
        for slot in range(self.bodies.count):
            if self.bodies.home[slot] > consts.STILL:
                self.bodies.home[slot] = consts.LOOSE
                self.loose.at[count] = slot
                count += 1
        self.loose.count = count
        sorting.copy(self.loose, self.active)
        self._rebuild_still()

    def sort_active(self) -> None:
        if self.unsorted:
            self.unsorted = False
            self.sorter.sort(self.active)

    def trim(self) -> None:
        """Bodies start out loose and active, and most do not stay so."""
        self.loose.trim()
        self.active.trim()
        self.moving.entries.trim()
        self.moving.buckets.trim()

    def rebuild_moving(self, solids_only: bool) -> None:
        if solids_only:
            self.rebuild_moving_of(self.solids)
        else:
            self.rebuild_moving_of(self.active)
        self.solids_only = solids_only

    def rebuild_moving_of(self, slots: IntList) -> None:
        for i in range(self.loose.count):
            if self.bodies.home[self.loose.at[i]] == consts.LOOSE:
                self.bodies.home[self.loose.at[i]] = consts.MOVING
        self.loose.count = self.loose_debt = 0
        self.moving.build(slots)

    def rebuild_coasting(self, slots: IntList) -> None:
        self.coasting.build(slots)
        self.coasters = slots.count
        self.still_rebuilt = self.woken = False

    def settle(self) -> None:
        """Put idle bodies to sleep, once visiting them has cost more than that will."""
        # One body a step, taken in turn, stands for them all.
        self.sample += 7919
        if self.active.count and self._is_idle(self.active.at[self.sample % self.active.count]):
            self.idle_debt += self.active.count
        self.idle_debt += self.active.count >> 5  # a few walls among many would take long to find
        if self.idle_debt <= 2 * self.bodies.count + 16:
            return
        self.idle_debt = 0
        kept = 0
        for i in range(self.active.count):
            slot = self.active.at[i]
            if self._is_idle(slot):
                self.bodies.home[slot] = consts.STILL
            else:
                self.active.at[kept] = slot
                kept += 1
        if kept < self.active.count:
            self.active.count = kept
            self._rebuild_still()

    def _is_idle(self, slot: int) -> bool:
        flags = self.bodies.flags[slot] & (consts.PRESENT | consts.DIRTY | consts.CHILD)
        return (
            flags == consts.PRESENT
            and self.uses(consts.SLEEP)
            and self._stays_put(slot)
            and self.bodies.controller[slot] == consts.NONE
            and self.bodies.vx[slot] == self.bodies.vy[slot] == 0.0
            and self.bodies.moved_x[slot] == self.bodies.moved_y[slot] == 0.0
        )

    def _stays_put(self, slot: int) -> bool:
        group = self.bodies.group[slot]
        if self.matrix.soft[group]:
            return False
        if not self.matrix.blockable[group]:
            return self.bodies.gravity[slot] == 0.0
        at_rest = self.bodies.flags[slot] & (consts.AT_REST | consts.PARENT) == consts.AT_REST
        return at_rest and not self.matrix.solid[group] and not self.solids_changed

    def _rebuild_still(self) -> None:
        self.scratch.count = self.sleepers = 0
        for slot in range(self.bodies.count):
            if self.bodies.home[slot] == consts.STILL:
                self.scratch.push(slot)
                self.sleepers += self.matrix.blockable[self.bodies.group[slot]]
        self.still.build(self.scratch)
        self.still_builds += 1
        self.still_changed = self.still_rebuilt = True

    def search(self, region: SweptAABB, wanted: IntList, solid_to: int) -> None:
        """List in `found` the bodies whose bounds may be in a region, in no order.

        Keeps the groups in `wanted`, if it has any, and those that block `solid_to`, unless NONE.
        """
        self.loose_debt += self.loose.count
        if self.loose_debt > 16 * self.active.count:
            self.rebuild_moving(self.solids_only)
        self.found.count = 0
        self._search_grids(self.still, region, wanted, solid_to)
        self._search_grids(self.coasting, region, wanted, solid_to)
        self._search_grids(self.moving, region, wanted, solid_to)
        mixed = self.matrix.has_kin and (wanted.count != 0 or self.matrix.changed)
        first = 0 if mixed else self.found.count
        if self.loose.count:
            hash_grid.scan(self.bodies, self.loose, region, self.found)
        self._keep_wanted(first, wanted, solid_to)

    def list_solids(self, group: int, solids: IntList, most: int) -> bool:
        """List all that may block a group, unless that means looking at more than `most`."""
        solids.count = 0
        left = self._list_grids(self.still, group, solids, most - self.loose.count)
        left = self._list_grids(self.moving, group, solids, left)
        if left < 0:
            return False
        for i in range(self.loose.count):
            if self.matrix.blocks(group, self.bodies.group[self.loose.at[i]]):
                solids.push(self.loose.at[i])
        return True

    def _list_grids(self, source: GridSet, group: int, solids: IntList, left: int) -> int:
        for grid in range(source.grids.count):
            if self.matrix.blocks(group, source.grids.group[grid]):
                left -= source.grids.size[grid]
                if left < 0:
                    break
                first = source.grids.first[grid]
                for entry in range(first, first + source.grids.size[grid]):
                    if self.bodies.home[source.entries.slot[entry]] == source.home:
                        solids.push(source.entries.slot[entry])
        return left

    def search_around(self, slot: int) -> None:
        """Search all groups within a body's bounds, which are left in `around`."""
        self.search_groups_around(slot, self.any_group)

    def search_groups_around(self, slot: int, wanted: IntList) -> None:
        self._set_around(slot, 0.0)
        self.search(self.around, wanted, consts.NONE)

    def search_near(self, slot: int, reach: float, solid_to: int) -> None:
        """Likewise, within a reach of its box."""
        pad = reach + consts.MARGIN
        x0, y0 = self.bodies.x0[slot] - pad, self.bodies.y0[slot] - pad
        self.around.set(x0, y0, self.bodies.x1[slot] + pad, self.bodies.y1[slot] + pad, 0.0, 0.0)
        self.search(self.around, self.any_group, solid_to)

    def _set_around(self, slot: int, margin: float) -> None:
        left = self.bodies.bounds[4 * slot + consts.LEFT] - margin
        top = self.bodies.bounds[4 * slot + consts.TOP] - margin
        right = self.bodies.bounds[4 * slot + consts.RIGHT] + margin
        bottom = self.bodies.bounds[4 * slot + consts.BOTTOM] + margin
        self.around.set(left, top, right, bottom, 0.0, 0.0)

    def _search_grids(
        self, source: GridSet, region: SweptAABB, wanted: IntList, solid_to: int
    ) -> None:
        for grid in range(source.grids.count):
            if self._may_want(source.grids.group[grid], wanted, solid_to):
                source.search(grid, region, self.found, 0)

    def _may_want(self, kin: int, wanted: IntList, solid_to: int) -> bool:
        """As `wants`, for all groups in a grid. Since it was built, their rules may have parted."""
        if not self.matrix.has_kin:
            return self.wants(kin, wanted, solid_to)
        for i in range(wanted.count):
            if wanted.at[i] != consts.NONE and self.matrix.kin[wanted.at[i]] == kin:
                return True
        return wanted.count == 0 and (self.matrix.changed or self.wants(kin, wanted, solid_to))

    def _keep_wanted(self, first: int, wanted: IntList, solid_to: int) -> None:
        kept = first
        for i in range(first, self.found.count):
            slot = self.found.at[kept] = self.found.at[i]
            kept += self.wants(self.bodies.group[slot], wanted, solid_to)
        self.found.count = kept

    def wants(self, group: int, wanted: IntList, solid_to: int) -> bool:
        if solid_to != consts.NONE and not self.matrix.blocks(solid_to, group):
            return False
        i = 0
        while i < wanted.count and wanted.at[i] != group:
            i += 1
        return i < wanted.count or wanted.count == 0

    def reaches(self, slot: int, region: SweptAABB) -> bool:
        box = 4 * slot
        return region.meets(
            self.bodies.bounds[box + consts.LEFT],
            self.bodies.bounds[box + consts.TOP],
            self.bodies.bounds[box + consts.RIGHT],
            self.bodies.bounds[box + consts.BOTTOM],
        )
