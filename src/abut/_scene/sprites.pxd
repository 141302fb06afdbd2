cimport cython
from abut._core.geometry cimport trig
from abut._scene cimport checks


@cython.final
cdef class SpriteLink:
    cdef object sprite
    cdef bint is_rect, has_rect
    cdef double feet, dx, dy, height, angle

    cdef void unturn(self, double x, double y, double cos, double sin)
    cdef void pin(self, double x, double y, bint y_up)
    cdef void show(self, double x, double y)
    cdef void show_turned(
        self, double x, double y, double pivot_x, double pivot_y, double cos, double sin
    )
    cdef void show_angle(self, double angle)
    cdef void _put(self, double x, double y, double share)
    cdef void kill(self)
    cdef object to_copy(self, part)
