cimport cython
from abut._core cimport consts
from abut._core.motion.islands.free_flight cimport FreeFlight
from abut._core.motion.islands.linker cimport Linker
from abut._core.motion.islands.results cimport Results
from abut._core.motion.islands.state cimport Island, Links, Members
from abut._core.motion.islands.stepper cimport Stepper
from abut._core.motion.mover cimport Mover
from abut._core.motion.turns cimport Turns
from abut._core.spatial.broadphase cimport Broadphase
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Islands:
    cdef readonly Mover mover
    cdef readonly Bodies bodies
    cdef readonly Turns turns
    cdef readonly Island island
    cdef readonly Members members
    cdef readonly Links links
    cdef readonly Stepper stepper
    cdef readonly Results results
    cdef readonly Linker linker
    cdef readonly FreeFlight flight
    cdef readonly IntList layer, runs
    cdef bint started
    cdef long long attempts

    @cython.locals(checks=cython.longlong, i=cython.longlong)
    cdef void run(self, long long group, double dt, double dx, double dy) noexcept nogil
    @cython.locals(run=cython.longlong)
    cdef void fly(self, Bodies bodies, IntList runs) noexcept nogil
    cdef void _fly_by_mover(self, long long first, long long end) noexcept nogil
    cdef void finish(self, long long first_hit) noexcept nogil
    @cython.locals(alone=bint, sound=bint, unseen=bint)
    cdef void _try(self, Members members, long long seed) noexcept nogil
    cdef void _run_together(self, Members members) noexcept nogil
    cdef void _flood(self, Members members, long long seed) noexcept nogil
    cdef void _take_in(self, Members members, long long m) noexcept nogil
    cdef void _move_alone(self, Members members, long long m) noexcept nogil
