cimport cython
from abut._core cimport consts
from abut._core.geometry cimport discs
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class DiscPaths(Table):
    cdef reals path

    @cython.locals(plain=cython.longlong)
    cdef bint gather(self, Bodies bodies) noexcept nogil
    cdef long long cull(
        self, IntList pairs, long long first, long long end, IntList doubts
    ) noexcept nogil
