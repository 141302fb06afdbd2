cimport cython
from abut cimport _shapes
from abut._core cimport consts
from abut._scene cimport checks, group_names
from abut._scene.scene cimport Scene


cdef class Rules:
    cdef Scene _scene

    @cython.final
    cdef long long _rule(self, a, str name, b)
    @cython.final
    @cython.locals(scene=Scene)
    cdef void _set_both(self, a, b, long long rule, double bounce)
    @cython.final
    cdef str _word(self, long long a, long long b)


cdef (long long, long long) _register(Scene scene, list labels, a, b)
cdef void _check_blockable(Scene scene, str label)
