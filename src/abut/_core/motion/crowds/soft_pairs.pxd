cimport cython
from abut._core cimport consts
from abut._core.geometry cimport proxies
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion cimport overlap
from abut._core.motion.crowds cimport soft, soft_solver
from abut._core.motion.crowds.crowd cimport Crowd
from abut._core.motion.crowds.disc_gaps cimport DiscGaps
from abut._core.motion.crowds.soft_solver cimport SoftSolver
from abut._core.spatial.spatial_index cimport SpatialIndex
from abut._core.storage cimport axes, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class SoftPairs(Table):
    cdef readonly Crowd crowd
    cdef readonly SpatialIndex index
    cdef readonly Bodies bodies
    cdef readonly ShapeCast sweep
    cdef readonly DiscGaps discs
    cdef ints depth

    cdef void clear(self, long long first, long long end) noexcept nogil
    cdef void add_all(self, IntList keys, SoftSolver rows) noexcept nogil
    cdef void _add_discs(self, DiscGaps discs, SoftSolver rows) noexcept nogil
    cdef (double, double, double) _between_shapes(
        self, Bodies bodies, long long a, long long b
    ) noexcept nogil
    cdef inline double _radius(self, long long a, long long b) noexcept nogil
    cdef inline double _gap(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef (double, double) _way_apart(self, Bodies bodies, long long a, long long b) noexcept nogil
    cdef inline bint _counts(self, long long a, long long b, double gap) noexcept nogil
    cdef bint _is_heap(self, long long a, long long b) noexcept nogil
    @cython.locals(walled=bint, held=bint)
    cdef inline void _put_pair(
        self, SoftSolver rows, long long row, long long a, long long b,
        double gap, double nx, double ny
    ) noexcept nogil


cdef inline double settling(double gap, double parting, double radius, bint at_rest) noexcept nogil
cdef bint either_falls(Bodies bodies, long long a, long long b) noexcept nogil
cdef (double, double) sideways(Bodies bodies, long long a, long long b) noexcept nogil
