cimport cython
from abut._core cimport consts
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Pairs(Table):
    cdef ints rule, meets
    cdef reals bounce


@cython.final
cdef class FilterMatrix(Table):
    cdef ints blockable, solid, mutual, soft, stops, rank, kin, mingles
    cdef readonly Pairs pairs
    cdef bint changed, ranked, has_kin, has_minglers

    cdef long long add_group(self)
    cdef long long rule(self, long long group, long long other) noexcept nogil
    cdef bint blocks(self, long long group, long long by) noexcept nogil
    cdef bint kins_meet(self, long long kin, long long other) noexcept nogil
    cdef double bounce(self, long long group, long long by) noexcept nogil
    cdef bint is_moved(self, long long group) noexcept nogil
    cdef bint are_peers(self, long long group, long long other) noexcept nogil
    cdef bint is_lively(self, long long group, long long other) noexcept nogil
    cdef void put(
        self, long long group, long long other, long long rule, double bounce
    ) noexcept nogil
    cdef void _summarise(self, long long group) noexcept nogil
    cdef void update_kin(self) noexcept nogil
    @cython.locals(minglers=cython.longlong, detected=cython.longlong)
    cdef void _find_minglers(self) noexcept nogil
    @cython.locals(mingle=bint, least=cython.longlong, rules=cython.longlong)
    cdef bint _are_alike(self, long long a, long long b) noexcept nogil
    cdef void update_ranks(self)


cdef long long pair_row(long long group, long long other) noexcept nogil
