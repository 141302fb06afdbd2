cimport cython
from abut._core cimport consts
from abut._core.motion.islands cimport correction, motions
from abut._core.motion.islands.correction cimport Correction
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.projection cimport Unknowns
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Arcs:
    cdef readonly Correction correction
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Unknowns shifts

    cdef void follow(self, IntList roll, double span) noexcept nogil
    cdef bint _outruns(self, Members members, IntList roll, double span) noexcept nogil
    cdef double _widest_gap(self, Members members, Rows rows, double span) noexcept nogil
    @cython.locals(near=bint)
    cdef double _open_gap(self, Members members, Rows rows, long long row) noexcept nogil
    cdef void _hold_contacts(
        self, Members members, Rows rows, IntList roll, double span
    ) noexcept nogil
    @cython.locals(presses=bint)
    cdef void _hold_contact(
        self, Members members, Rows rows, long long row, double span
    ) noexcept nogil


cdef inline bint may_curve(Bodies bodies, Rows rows, long long row) noexcept nogil
cdef double urge(Members members, Rows rows, long long row) noexcept nogil
cdef double squared(double x, double y) noexcept nogil
