cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport aabb, minkowski
from abut._core.geometry.proxy cimport Proxy
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Faces(Table):
    cdef reals nx, ny, gap
    cdef ints edge

    cdef inline void put(
        self, long long face, double nx, double ny, double gap, long long edge
    ) noexcept nogil
    cdef inline double rate(self, long long face, double dx, double dy) noexcept nogil
    cdef double facing(self, long long face, long long other) noexcept nogil


@cython.final
cdef class NarrowPhase:
    cdef readonly Proxy a, b, difference
    cdef readonly Faces faces
    cdef double nx, ny, time, enter, leave, along_x, along_y
    cdef long long rank, face, other_face

    cdef bint is_round(self) noexcept nogil
    cdef double overlap_x(self) noexcept nogil
    cdef double overlap_y(self) noexcept nogil
    cdef double gap(self) noexcept nogil
    cdef double distance(self) noexcept nogil
    cdef bint touch(self, double dx, double dy) noexcept nogil
    cdef bint strike(self, double dx, double dy) noexcept nogil
    cdef double reach(self, double nx, double ny, double dx, double dy) noexcept nogil
    cdef bint ends_here(self, long long face) noexcept nogil
    cdef (double, double) point(self, double dx, double dy, double nx, double ny) noexcept nogil
    cdef void _list_faces(self) noexcept nogil
    @cython.locals(many=bint)
    cdef void _list_slants(self, Proxy proxy, Proxy other, double sign) noexcept nogil
    cdef long long _entry_face(self, double dx, double dy) noexcept nogil
    cdef bint _sinks_in(self, long long entry, double dx, double dy) noexcept nogil
    @cython.locals(at_corner=bint)
    cdef void _choose_face(self, double level, double time, double dx, double dy) noexcept nogil
    cdef void swap_faces(self) noexcept nogil
    cdef bint _turns(self, long long face, long long other) noexcept nogil
    cdef void _round_off_time(self, double rate) noexcept nogil
    cdef bint _starts_round(self) noexcept nogil
    cdef double _round_gap(self, double dx, double dy) noexcept nogil
    cdef double _distance(self, Proxy proxy, double x, double y) noexcept nogil
    @cython.locals(level=bint)
    cdef double _box_distance(self, Proxy box, double x, double y) noexcept nogil
    cdef double _from_corner(self, double away_x, double away_y) noexcept nogil
    cdef double _corner_distance(self, Proxy proxy, double x, double y) noexcept nogil
    cdef bint _beside_edge(self, Proxy proxy, long long edge, double x, double y) noexcept nogil
    cdef bint _round_span(self, double dx, double dy, double margin) noexcept nogil
    cdef void _trace(
        self, Proxy proxy, double x, double y, double dx, double dy, double radius
    ) noexcept nogil
    @cython.locals(at_end=bint, at_start=bint, crosses=bint)
    cdef bint _round_touch(self, double dx, double dy) noexcept nogil
    cdef bint _round_strike(self, double dx, double dy) noexcept nogil
    cdef double _round_reach(self, double nx, double ny, double dx, double dy) noexcept nogil


cdef bint is_floor(double nx, double ny, double max_gradient) noexcept nogil
