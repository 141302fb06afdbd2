cimport cython
from abut._scene cimport checks


@cython.final
cdef class SpriteLink:
    cdef object sprite
    cdef bint is_rect, has_rect
    cdef double feet, dx, dy, height

    cdef void pin(self, double x, double y, bint y_up)
    cdef void show(self, double x, double y)
    cdef void kill(self)
    cdef object to_copy(self, part)
