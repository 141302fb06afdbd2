cimport cython
from abut cimport _platformer, _shapes
from abut._contact cimport Contact, Hit
from abut._core cimport consts
from abut._scene cimport checks, family, group_names, reshaping, results
from abut._scene.scene cimport Handle, Scene
from abut._scene.sprites cimport SpriteLink
from abut._shapes cimport Box


cdef class Body(Handle):
    @cython.final
    cdef double _read(self, long long field)
    @cython.final
    cdef long long _claim(self)
    @cython.final
    cdef void _write(self, str name, long long field, value)
    @cython.final
    cdef void _write_pair(self, str name, long long x_field, long long y_field, value)
    @cython.final
    cdef bint _has(self, long long flags)
    @cython.final
    cdef (double, double) _lag(self)
    cdef list _sweep(self, double dx, double dy, double degrees)


cdef long long phases_heard_by(owner)
cdef object as_body_shape(shape)
cdef list path_of(points, loop)
@cython.locals(body=Body)
cdef Body _revive(Scene scene, long long body_id, remains)
cdef void check_group(Scene scene, long long slot, str label)
cdef void set_group(Scene scene, long long slot, long long number)
