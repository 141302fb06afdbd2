cimport cython
from abut._core cimport consts, native
from abut._core.geometry cimport pose, trig
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.poses cimport Poses
from abut._core.storage.shapes cimport Parts, Shapes
from abut._core.storage.table cimport Table


@cython.final
cdef class Proxies(Table):
    cdef reals x0, y0, x1, y1, radius, ox, oy, shift_x, shift_y, ux, uy, time, nx, ny
    cdef ints part, slot, one_way, row, first_column, last_column, skipped, peer, rank, posed
    cdef readonly Bodies bodies
    cdef readonly Shapes shapes
    cdef readonly SweptAABB region, local
    cdef long long enough, axes
    cdef readonly Proxy piece
    cdef double lag

    cdef void skip(self, long long proxy, long long reason, bint on) noexcept nogil
    cdef void load(self, long long proxy, Proxy target, double time) noexcept nogil
    cdef void _load_posed(self, long long proxy, Proxy target) noexcept nogil
    cdef (double, double) heights(self, long long proxy) noexcept nogil
    cdef void set_motion(
        self, long long proxy, double x, double y, double ux, double uy
    ) noexcept nogil
    cdef (double, double) upward(self, long long proxy) noexcept nogil
    cdef bint is_turning(self, long long proxy) noexcept nogil
    cdef (long long, long long) columns_under(
        self, long long proxy, double x0, double x1
    ) noexcept nogil
    cdef long long first_tile_within(
        self, long long proxy, NarrowPhase pair, double gap
    ) noexcept nogil
    cdef bint is_seam(
        self, long long proxy, double nx, double ny, double along_x, double along_y
    ) noexcept nogil
    cdef void collect(self, long long slot) noexcept nogil
    cdef void merge_twins(self, long long old) noexcept nogil
    cdef bint _are_twins(self, long long a, long long b) noexcept nogil
    cdef void copy(self, long long target, Proxies source, long long proxy) noexcept nogil
    cdef long long _add(
        self, long long slot, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void _collect_parts(
        self, long long slot, long long shape, double ox, double oy, long long column, long long row
    ) noexcept nogil
    cdef long long _next_part(
        self, long long shape, long long part, SweptAABB region, double ox, double oy
    ) noexcept nogil
    cdef void _collect_posed(self, long long slot, long long shape) noexcept nogil
    cdef (double, double) _turn_region_back(
        self, long long slot, long long shape, Poses poses, long long row
    ) noexcept nogil
    cdef void _add_posed(self, long long proxy, long long part) noexcept nogil
    @cython.locals(narrows=bint)
    cdef void _collect_tiles(self, long long slot, long long shape) noexcept nogil
    cdef inline (long long, long long) _columns_in(
        self, long long shape, double left, double right
    ) noexcept nogil
    cdef void _collect_row(
        self, long long slot, long long shape, long long row, long long column, long long last
    ) noexcept nogil
    cdef void _add_run(
        self, long long slot, long long shape, long long row, long long column, long long end,
        long long kind
    ) noexcept nogil


cdef long long cell_at(double distance, double size) noexcept nogil
cdef double radius_of(Bodies bodies, long long slot) noexcept nogil
cdef bint part_meets(
    Parts parts, long long part, SweptAABB region, double x, double y
) noexcept nogil
cdef bint block_meets(
    Parts parts, long long part, SweptAABB region, double x, double y
) noexcept nogil
cdef void load_convex(
    Bodies bodies, Shapes shapes, long long slot, long long own, Proxy target
) noexcept nogil
