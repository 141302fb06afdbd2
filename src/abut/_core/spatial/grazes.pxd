cimport cython
from libc cimport math
from abut._core cimport consts, native
from abut._core.geometry cimport narrow_phase
from abut._core.geometry.records cimport Hits, Records
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.storage cimport pair_key
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.sorting cimport Sorter
from abut._core.storage.table cimport IntList


@cython.final
cdef class Grazes(Records):
    cdef reals enter, leave
    cdef ints side
    cdef readonly IntList order
    cdef long long sides_seen

    @cython.locals(thin=bint)
    cdef void note(self, ShapeCast sweep, Hits hits, double dx, double dy) noexcept nogil
    cdef long long _add_hit(
        self, ShapeCast sweep, Hits hits, long long proxy, double time, double dx, double dy
    ) noexcept nogil
    @cython.locals(kept=cython.longlong, first=cython.longlong, sides=cython.longlong)
    cdef void keep_pinches(self, Sorter sorter, double length) noexcept nogil
    cdef long long slot(self, long long graze) noexcept nogil


@cython.locals(side=cython.longlong)
cdef (long long, double, double) grazed(ShapeCast sweep, double ux, double uy) noexcept nogil
@cython.locals(faces=bint)
cdef (double, double) mouth(
    ShapeCast sweep, double enter, double dx, double dy, double length
) noexcept nogil
