cimport cython
from abut._core cimport consts
from abut._core.geometry cimport pose
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Trajectories(Table):
    cdef reals time, x, y
    cdef readonly Bodies bodies
    cdef bint stepping

    cdef void add_knot(self, double time, double x, double y) noexcept nogil
    @cython.locals(bent=bint)
    cdef void finish(self, long long slot, long long first) noexcept nogil
    cdef void share(self, long long slot, long long leader, double dx, double dy) noexcept nogil
    cdef void go_further(self, long long slot, double dx, double dy) noexcept nogil
    cdef void leave_axes(self, long long first, long long own) noexcept nogil
    cdef bint moves(self, long long slot) noexcept nogil
    cdef inline long long length(self, long long slot) noexcept nogil
    cdef inline (double, double, double) knot(self, long long slot, long long i) noexcept nogil
    cdef inline (double, double) offset(self, long long slot, long long leg, double time) noexcept nogil
    @cython.locals(left=double, top=double, right=double, bottom=double)
    cdef (double, double, double, double) extent(self, long long slot) noexcept nogil
    @cython.locals(bend=double)
    cdef double bend(self, long long slot) noexcept nogil
    cdef (double, double, double, double, double) motion(
        self, long long slot, double time
    ) noexcept nogil
    cdef inline double _time(self, long long slot, long long i) noexcept nogil
    @cython.locals(low=cython.longlong)
    cdef long long _first_after(self, long long slot, double time) noexcept nogil
