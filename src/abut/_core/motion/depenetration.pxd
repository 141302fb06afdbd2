cimport cython
from abut._core cimport consts
from abut._core.geometry.narrow_phase cimport Pair
from abut._core.geometry.shape_cast cimport Sweep
from abut._core.storage.table cimport Table


@cython.final
cdef class Escape(Table):
    cdef public double[::1] nx, ny, depth
    cdef public int[::1] piece
    cdef readonly Sweep sweep
    cdef readonly Pair pair
    cdef double w, h, dx, dy
    cdef long long face, other_face

    cdef bint find(self, double w, double h) noexcept nogil
    cdef void _list_faces(self, bint overlapped) noexcept nogil
    cdef void _add_face(self, long long piece, double nx, double ny, double depth) noexcept nogil
    cdef void _consider(
        self, double dx, double dy, long long face, long long other_face
    ) noexcept nogil
    cdef bint _is_shorter(self, double dx, double dy) noexcept nogil
    cdef bint _is_free(self, double dx, double dy) noexcept nogil
