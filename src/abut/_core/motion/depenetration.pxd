cimport cython
from abut._core cimport consts
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.shape_cast cimport ShapeCast
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport Table


@cython.final
cdef class Depenetration(Table):
    cdef reals nx, ny, depth
    cdef ints proxy
    cdef readonly ShapeCast sweep
    cdef readonly NarrowPhase pair
    cdef double w, h, dx, dy
    cdef bint grown
    cdef long long face, other_face
    cdef readonly Proxy whole

    cdef bint find(self, double w, double h, long long grown) noexcept nogil
    cdef void _list_faces(self, bint overlapped) noexcept nogil
    cdef void _add_face(self, long long proxy, double nx, double ny, double depth) noexcept nogil
    cdef void _consider(
        self, double dx, double dy, long long face, long long other_face
    ) noexcept nogil
    cdef bint _is_shorter(self, double dx, double dy) noexcept nogil
    cdef bint _is_free(self, double dx, double dy) noexcept nogil
    @cython.locals(free=double)
    cdef bint _passes_solid(self, double dx, double dy) noexcept nogil
