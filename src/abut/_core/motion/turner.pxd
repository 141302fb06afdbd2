cimport cython
from abut._core cimport consts, native
from abut._core.geometry cimport pose
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion.candidates cimport Candidates
from abut._core.motion.mover cimport Mover
from abut._core.motion.position_solver cimport PositionSolver
from abut._core.motion.spin cimport Spinner
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies


@cython.final
cdef class Turner:
    cdef readonly Mover mover
    cdef readonly Spinner spinner
    cdef readonly Bodies bodies
    cdef readonly Candidates candidates
    cdef readonly Proxies proxies
    cdef readonly ShapeCast sweep
    cdef readonly Proxy me
    cdef readonly PositionSolver solver
    cdef long long slot
    cdef bint stands
    cdef double degrees, way, done, dx, dy, x, y

    @cython.locals(near=bint)
    cdef void turn(self, long long slot, double degrees) noexcept nogil
    cdef double reach(self, long long slot, double degrees) noexcept nogil
    cdef double _arm(self, long long slot) noexcept nogil
    cdef void _turn_among_solids(self) noexcept nogil
    cdef void _turn_by_slices(self) noexcept nogil
    cdef void _put(self, double share) noexcept nogil
    cdef bint _tries(self, double goal) noexcept nogil
    cdef bint _is_held_by_peer(self) noexcept nogil
    cdef void _stop_before(self, double goal) noexcept nogil
    cdef void _record_hits(self, double goal) noexcept nogil
    cdef double _first_touch(self, long long proxy, double late) noexcept nogil
