cimport cython
from abut._core cimport consts
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.spatial cimport hash_grid
from abut._core.spatial.hash_grid cimport GridSet
from abut._core.storage cimport sorting
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.shapes cimport Shapes
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class SpatialIndex:
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly FilterMatrix matrix
    cdef readonly GridSet still, coasting, moving
    cdef readonly IntList active, solids, loose, found, scratch, any_group, shaken
    cdef readonly Sorter sorter
    cdef readonly SweptAABB around
    cdef bint unsorted, solids_only, still_changed, still_rebuilt, woken, solids_changed
    cdef long long disabled, loose_debt, idle_debt, sample, sleepers, coasters, unclear_count
    cdef bint crowd_changed
    cdef long long still_builds

    cdef inline bint uses(self, long long fast_path) noexcept nogil
    cdef void update_aabb(
        self, long long slot, double left, double top, double right, double bottom
    ) noexcept nogil
    cdef void refit_aabb(
        self, long long slot, double left, double top, double right, double bottom
    ) noexcept nogil
    cdef void loosen(self, long long slot) noexcept nogil
    cdef void wake(self, long long slot) noexcept nogil
    cdef void _wake_neighbours(self, long long slot) noexcept nogil
    cdef void shake(self, long long slot) noexcept nogil
    cdef void wake_sleepers_around(self, long long solid) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void wake_by_cells(self, long long layer, long long first, long long end) noexcept nogil
    cdef void _keep_awake(self, long long slot) noexcept nogil
    cdef void place(self, long long slot) noexcept nogil
    cdef void wake_all(self) noexcept nogil
    cdef void reset(self) noexcept nogil
    cdef void sort_active(self) noexcept nogil
    cdef void trim(self)
    cdef void rebuild_moving(self, bint solids_only) noexcept nogil
    cdef void rebuild_moving_of(self, IntList slots) noexcept nogil
    cdef void rebuild_coasting(self, IntList slots) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef bint _is_idle(self, long long slot) noexcept nogil
    @cython.locals(at_rest=bint)
    cdef bint _stays_put(self, long long slot) noexcept nogil
    cdef void _rebuild_still(self) noexcept nogil
    @cython.locals(mixed=bint)
    cdef void search(self, SweptAABB region, IntList wanted, long long solid_to) noexcept nogil
    cdef bint list_solids(self, long long group, IntList solids, long long most) noexcept nogil
    cdef long long _list_grids(
        self, GridSet source, long long group, IntList solids, long long left
    ) noexcept nogil
    cdef void search_around(self, long long slot) noexcept nogil
    cdef void search_groups_around(self, long long slot, IntList wanted) noexcept nogil
    cdef void search_near(self, long long slot, double reach, long long solid_to) noexcept nogil
    cdef void _set_around(self, long long slot, double margin) noexcept nogil
    cdef inline void _search_grids(
        self, GridSet source, SweptAABB region, IntList wanted, long long solid_to
    ) noexcept nogil
    cdef bint _may_want(self, long long kin, IntList wanted, long long solid_to) noexcept nogil
    @cython.locals(kept=cython.longlong)
    cdef void _keep_wanted(self, long long first, IntList wanted, long long solid_to) noexcept nogil
    cdef bint wants(self, long long group, IntList wanted, long long solid_to) noexcept nogil
    cdef bint reaches(self, long long slot, SweptAABB region) noexcept nogil
