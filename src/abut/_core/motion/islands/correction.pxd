cimport cython
from abut._core cimport consts
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.motion.islands cimport motions, solver
from abut._core.motion.islands.finder cimport Finder
from abut._core.motion.islands.paths cimport Paths
from abut._core.motion.islands.projection cimport Projection, Unknowns
from abut._core.motion.islands.state cimport Island, Members, Rows
from abut._core.motion.mover cimport Mover
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport reals
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class Correction(Table):
    cdef readonly Finder contacts
    cdef readonly Island island
    cdef readonly Bodies bodies
    cdef readonly Members members
    cdef readonly Mover mover
    cdef readonly ShapeCast sweep
    cdef readonly Paths paths
    cdef readonly Rows rows
    cdef readonly Projection projection
    cdef readonly Unknowns shifts
    cdef reals x, y
    cdef long long parting_work

    cdef bint has_overlaps(self, Members members) noexcept nogil
    @cython.locals(shallow=bint)
    cdef bint _may_push(self, Members members, long long a, long long b) noexcept nogil
    @cython.locals(near=bint, start=cython.longlong)
    cdef void part(self, IntList roll) noexcept nogil
    cdef bint _try_parting(self, IntList roll) noexcept nogil
    cdef long long catch_up(self, IntList order) noexcept nogil
    @cython.locals(rides=bint)
    cdef bint _propose(self, Members members, Unknowns shifts, long long m) noexcept nogil
    @cython.locals(walks=bint)
    cdef bint _catches_up(self, Members members, long long m) noexcept nogil
    @cython.locals(turns=bint)
    cdef long long _pressed_proxy(self, Members members, Rows rows, long long m) noexcept nogil
    cdef bint solve(self, double tolerance) noexcept nogil
    cdef void add_pairs(self, bint parts) noexcept nogil
    cdef void add_solids(self, long long m, double x, double y) noexcept nogil
    @cython.locals(passed=bint)
    cdef bint _holds(self, long long proxy, double nx, double ny) noexcept nogil
    @cython.locals(inside=bint)
    cdef void _add_pair(self, Members members, long long link, bint parts) noexcept nogil
    cdef long long _constrain(
        self, long long m, long long other, double nx, double ny, double bias
    ) noexcept nogil
    cdef void _add_side(
        self, Rows rows, long long m, long long other, double nx, double ny, double bias
    ) noexcept nogil
