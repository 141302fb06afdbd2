cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion.crowds cimport soft
from abut._core.motion.crowds.crowd cimport Crowd
from abut._core.storage cimport pair_key
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class DiscGaps(Table):
    cdef longs key
    cdef reals nx, ny, gap

    @cython.locals(row=cython.longlong, end=cython.longlong)
    cdef long long gather(self, Crowd crowd, IntList keys, long long first) noexcept nogil
    cdef void measure(self) noexcept nogil
