cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport aabb, proxies
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.records cimport Hits
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.geometry.swept_aabb cimport SweptAABB
from abut._core.spatial.grazes cimport Grazes
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class Queries:
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly ShapeCast sweep
    cdef readonly Proxies theirs, mine
    cdef readonly SweptAABB region, start
    cdef double pace_x, pace_y
    cdef readonly Sorter sorter
    cdef long long probe, ignore, solid_to
    cdef readonly IntList groups, ignored, slots
    cdef readonly Grazes grazes
    cdef bint is_ray
    cdef readonly Hits hits

    cdef void ask(
        self, long long kind, long long outline, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void place(
        self, long long kind, long long outline, double x0, double y0, double x1, double y1
    ) noexcept nogil
    cdef void list_candidates(self) noexcept nogil
    @cython.locals(inside=bint, hit=cython.longlong)
    cdef void _record_pinches(self, double length, bint nearest) noexcept nogil
    cdef inline long long _slot_of(self, long long hit) noexcept nogil
    cdef void _walk_tiles(
        self, long long slot, double dx, double dy, long long first
    ) noexcept nogil
    @cython.locals(low=cython.longlong)
    cdef bint _is_ignored(self, long long slot) noexcept nogil
    cdef inline (double, double) _span(self, long long slot) noexcept nogil
    @cython.locals(was_inside=bint)
    cdef bint _comes_before(
        self, long long hit, long long slot, double time, bint inside
    ) noexcept nogil
    cdef void overlap(self, double depth) noexcept nogil
    cdef void cast(self, double dx, double dy, bint nearest_only) noexcept nogil
    cdef void begin_cast(self, double dx, double dy) noexcept nogil
    cdef void end_cast(self, double dx, double dy, bint nearest_only) noexcept nogil
    cdef void cast_at(self, long long slot, double dx, double dy, long long first) noexcept nogil
    cdef void _cast_stretch(
        self, double dx, double dy, double start, double end, bint nearest
    ) noexcept nogil
    cdef void _search(self, double x, double y, double dx, double dy) noexcept nogil
    cdef inline bint _passes(self, long long slot) noexcept nogil
    cdef void _list_mine(self, long long slot, double dx, double dy) noexcept nogil
    cdef void _list_theirs(
        self, long long mine, long long slot, double dx, double dy
    ) noexcept nogil
    @cython.locals(plain=bint)
    cdef bint _overlaps(self, long long slot, double depth) noexcept nogil
    @cython.locals(near=bint)
    cdef bint _proxy_overlaps(
        self, long long mine, long long slot, double depth, long long enough
    ) noexcept nogil
    @cython.locals(flat=bint, near=bint)
    cdef long long _proxy_at_seam(self) noexcept nogil
    cdef bint counts(self, long long proxy) noexcept nogil
    @cython.locals(plain=bint, thin=bint)
    cdef void _sweep_at(self, long long slot, double dx, double dy, long long first) noexcept nogil
    cdef inline bint _reaches(self, long long slot, double limit) noexcept nogil
    cdef bint _replaces(
        self, long long hit, long long slot, double time, bint inside
    ) noexcept nogil
    cdef void _record_box(
        self, Bodies bodies, long long slot, double time, bint upright, double dx, double dy
    ) noexcept nogil
    @cython.locals(inside=bint)
    cdef void _cast_listed(
        self, long long slot, double dx, double dy, long long first,
        double start, double end
    ) noexcept nogil
    @cython.locals(solid=bint)
    cdef long long _proxy_around(self) noexcept nogil
    cdef void _record(self, long long proxy, double time, double dx, double dy) noexcept nogil


cdef double pace_of(double move) noexcept nogil
