cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.motion.islands cimport motions, projection
from abut._core.motion.islands.projection cimport Unknowns
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Jam(Table):
    cdef readonly IntList roll
    cdef readonly Members members
    cdef readonly Rows rows
    cdef readonly Unknowns unknowns
    cdef double ux, uy, room
    cdef reals x, y

    cdef bint slide(self, double tolerance, bint forced) noexcept nogil
    cdef (double, double) _drive(
        self, IntList roll, Members members, Rows rows, Unknowns unknowns
    ) noexcept nogil
    cdef void _set_off(self, IntList roll, Members members, Unknowns unknowns) noexcept nogil
    cdef double _ahead(self, double x, double y) noexcept nogil
    cdef long long _spread(
        self, Rows rows, Unknowns unknowns, double tolerance, bint forced
    ) noexcept nogil
    cdef bint _shove(self, Rows rows, Unknowns unknowns, long long row, double lack) noexcept nogil
    cdef void _share_by_mass(self, IntList roll, Members members, Unknowns unknowns) noexcept nogil


cdef double mass_of(Unknowns unknowns, long long m) noexcept nogil
