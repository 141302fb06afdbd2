cimport cython
from abut._core cimport consts
from abut._core.motion cimport platformer
from abut._core.snapshot cimport character_state
from abut._scene cimport checks, hero_options
from abut._scene.scene cimport Handle, Scene


cdef class _Controls:
    cdef Handle _handle
    cdef object __weakref__

    cpdef void _bind(self, Handle handle)
    @cython.final
    cdef long long _row(self, Scene scene)
    @cython.final
    @cython.locals(scene=Scene)
    cdef object _column(self, str name)
    @cython.locals(scene=Scene)
    cpdef object _option(self, str name)
    @cython.final
    cdef tuple _wall_jump_velocity(self, Scene scene)
    @cython.final
    cdef void _listen(self, long long kind, listener)
    @cython.locals(scene=Scene)
    cpdef void _configure(self, dict columns, bint fresh)
    @cython.final
    cdef long long _drivable_slot(self, Scene scene)


cdef object controller_of(Handle handle)
cdef void _number_groups(Scene scene, dict columns)
