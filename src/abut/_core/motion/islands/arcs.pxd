cimport cython
from abut._core cimport consts
from abut._core.motion.islands cimport correction, motions
from abut._core.motion.islands.correction cimport Correction
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.projection cimport Unknowns
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Arcs(Table):
    cdef readonly Correction correction
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Unknowns shifts
    cdef reals dx, dy

    cdef void follow(self, IntList roll, double span) noexcept nogil
    cdef bint _start(self, Members members, IntList roll) noexcept nogil
    cdef bint _outruns(self, Members members, IntList roll, double span) noexcept nogil
    cdef double _widest_gap(self, Members members, Rows rows, double span) noexcept nogil
    cdef void _cross_seam(self, Rows near, Rows rows, long long floor) noexcept nogil
    @cython.locals(near=bint, closed=bint, weighs=bint, at_end=bint, urged=bint)
    cdef bint _presses(
        self, Members members, Rows rows, long long row, double gap, double span
    ) noexcept nogil
    cdef void _hold_contacts(self, Rows held, IntList roll, double span) noexcept nogil
    cdef void _hold_pair(
        self, Rows rows, Rows held, long long i, long long contact, double span
    ) noexcept nogil
    @cython.locals(touches=bint)
    cdef void _hold_solid(
        self, Members members, Rows rows, Rows held, long long i, double span
    ) noexcept nogil


@cython.locals(is_floor=bint)
cdef inline bint may_curve(Bodies bodies, Members members, Rows rows, long long row) noexcept nogil
cdef double urge(Members members, Rows rows, long long row) noexcept nogil
cdef double squared(double x, double y) noexcept nogil
