cimport cython
from libc cimport math
from abut._core.geometry cimport aabb
from abut._core cimport consts
from abut._core.storage.shapes cimport Vertices
from abut._core.storage.table cimport Table


@cython.final
cdef class Piece:
    cdef readonly Vertices vertices
    cdef double x0, y0, x1, y1, radius, ox, oy
    cdef long long first, sides

    cdef void become(self, double x0, double y0, double x1, double y1, double radius) noexcept nogil
    cdef void copy(self, Piece other, double dx, double dy) noexcept nogil
    cdef long long corners(self) noexcept nogil
    cdef (double, double) corner(self, long long i) noexcept nogil
    cdef (double, double) normal(self, long long i) noexcept nogil
    cdef double clearance(self, double x, double y, double nx, double ny) noexcept nogil
    cdef double width_across(self, double dx, double dy) noexcept nogil
    cdef (double, double, double) tip(self, double nx, double ny) noexcept nogil


@cython.final
cdef class Faces(Table):
    cdef public double[::1] nx, ny, gap
    cdef public int[::1] edge

    cdef inline void put(
        self, long long face, double nx, double ny, double gap, long long edge
    ) noexcept nogil
    cdef inline double rate(self, long long face, double dx, double dy) noexcept nogil
    cdef double facing(self, long long face, long long other) noexcept nogil


@cython.final
cdef class Pair:
    cdef readonly Piece a, b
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
    cdef void _list_slants(self, Piece piece, Piece other, double sign) noexcept nogil
    cdef long long _entry_face(self, double dx, double dy) noexcept nogil
    cdef bint _sinks_in(self, long long entry, double dx, double dy) noexcept nogil
    @cython.locals(at_corner=bint)
    cdef void _choose_face(self, double level, double time, double dx, double dy) noexcept nogil
    cdef void swap_faces(self) noexcept nogil
    cdef bint _turns(self, long long face, long long other) noexcept nogil
    cdef void _round_off_time(self, double rate) noexcept nogil
    cdef double _round_gap(self, double dx, double dy) noexcept nogil
    cdef double _distance(self, Piece piece, double x, double y) noexcept nogil
    cdef double _corner_distance(self, Piece piece, double x, double y) noexcept nogil
    cdef bint _beside_edge(self, Piece piece, long long edge, double x, double y) noexcept nogil
    cdef bint _round_span(self, double dx, double dy, double margin) noexcept nogil
    cdef void _trace(
        self, Piece piece, double x, double y, double dx, double dy, double radius
    ) noexcept nogil
    @cython.locals(at_end=bint, at_start=bint, crosses=bint)
    cdef bint _round_touch(self, double dx, double dy) noexcept nogil
    cdef bint _round_strike(self, double dx, double dy) noexcept nogil
    cdef double _round_reach(self, double nx, double ny, double dx, double dy) noexcept nogil


cdef bint is_floor(double nx, double ny, double max_gradient) noexcept nogil
