cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry.records cimport Hits
from abut._core.motion cimport overlap
from abut._core.motion.islands cimport finder, impulses, motions
from abut._core.motion.islands.arcs cimport Arcs
from abut._core.motion.islands.billiards cimport Billiards
from abut._core.motion.islands.correction cimport Correction
from abut._core.motion.islands.detours cimport Detours
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.impulses cimport Impulses
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.solver cimport Solver
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.motion.islands.strikes cimport Strikes
from abut._core.motion.islands.touching cimport Touching
from abut._core.motion.mover cimport Mover
from abut._core.motion.platformer cimport Platformers
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Stepper:
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Rows rows
    cdef readonly Mover mover
    cdef readonly Platformers controllers
    cdef readonly Finder contacts
    cdef readonly Touching touching
    cdef readonly Strikes strikes
    cdef readonly Arcs arcs
    cdef readonly Impulses impulses
    cdef readonly Solver solver
    cdef readonly Paths paths
    cdef readonly Correction correction
    cdef readonly Billiards billiards
    cdef readonly Detours detours
    cdef bint may_detour

    cdef void run(self) noexcept nogil
    cdef bint _is_spent(self) noexcept nogil
    cdef void _make_way(self) noexcept nogil
    @cython.locals(in_solid=bint, near_room=bint, clear=bint)
    cdef void _start(self, Members members, long long m) noexcept nogil
    cdef bint _gets_clear(self, long long slot, long long m, bint of_peers) noexcept nogil
    cdef void _make_ghost(self, Bodies bodies, Members members, long long m) noexcept nogil
    cdef void _set_crushed(self, long long m, bint crushed) noexcept nogil
    cdef void _drop(self, Members members, long long m) noexcept nogil
    cdef void _take_round(self) noexcept nogil
    cdef void _correct(self) noexcept nogil
    @cython.locals(patient=bint, known=cython.longlong)
    cdef bint _settle(self) noexcept nogil
    cdef bint _crush(self, Rows rows, long long row) noexcept nogil
    cdef void _pin(self, long long m) noexcept nogil
    cdef bint _find_ends(self, Members members, Rows rows) noexcept nogil
    cdef inline void _find_end(self, Members members, Rows rows, long long row) noexcept nogil
    @cython.locals(lost=bint, misled=bint)
    @cython.locals(ends=cython.longlong)
    cdef inline bint _follows_floor(
        self, Members members, Rows rows, long long row, long long m
    ) noexcept nogil
    @cython.locals(on_arc=bint)
    cdef inline bint _is_curved(self, double reach) noexcept nogil
    cdef inline void _end_after(self, double reach) noexcept nogil
    cdef double _pace(self, Members members, Rows rows, long long m) noexcept nogil
    @cython.locals(leaves=bint, held=bint)
    cdef void _keep_to_floor(
        self, Members members, Rows rows, long long m, double span
    ) noexcept nogil
    cdef void _finish(self, Members members, Rows rows) noexcept nogil
