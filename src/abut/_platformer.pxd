cimport cython
from abut cimport _checks, _groups
from abut._core cimport consts
from abut._scene cimport Handle, Scene


cdef class Platformer:
    cdef Handle _handle
    cdef object __weakref__

    @cython.final
    cdef long long _row(self, Scene scene)
    @cython.final
    @cython.locals(scene=Scene)
    cdef object _column(self, str name)
    cpdef object _option(self, str name)
    @cython.locals(scene=Scene)
    cpdef void _configure(self, dict options, bint fresh)
    @cython.final
    cdef long long _drivable_slot(self, Scene scene)


@cython.locals(hero=Platformer)
cdef Platformer controller_of(Handle handle)
cpdef object _check_option(str name, value)
cdef double _gravity(double height, double time)
