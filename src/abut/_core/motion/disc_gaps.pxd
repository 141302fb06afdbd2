cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion cimport soft
from abut._core.motion.neighbours cimport Neighbours
from abut._core.storage cimport pair_key
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class DiscGaps(Table):
    cdef longs key
    cdef reals nx, ny, gap

    @cython.locals(row=cython.longlong, end=cython.longlong)
    cdef long long gather(self, Neighbours near, IntList keys, long long first) noexcept nogil
    cdef void measure(self) noexcept nogil
