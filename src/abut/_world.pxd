cimport cython
from abut cimport _body, _events, _shapes
from abut._body cimport Body
from abut._bulk cimport Bulk
from abut._contact cimport Contact, Hit
from abut._core cimport consts, native, unlocked
from abut._events cimport Events
from abut._rules cimport Rules
from abut._scene cimport checks, group_names, outline_parts, query_calls, reshaping
from abut._scene.delivery cimport Delivery
from abut._scene.scene cimport Scene
from abut._scene.sprites cimport SpriteLink
from abut._shapes cimport Box, Circle


cdef class World:
    cdef Rules _rules
    cdef Bulk _bulk
    cdef Delivery _delivery
    cdef object _rewind
    cdef double _owed
    cdef Events _last_events
    cdef Scene _scene
    cdef object __weakref__
    cdef dict __dict__

    @cython.final
    cdef Scene _scene_if_any(self)
    @cython.final
    cdef Scene _open(self)
    @cython.final
    cdef object _rewinder(self)
    @cython.final
    cdef Events _step(self, Scene scene, double dt)
    @cython.final
    cdef object _decorator(self, long long phase, a, b)


cdef object _checked_listener(listener)
@cython.locals(nested=bint)
cdef void _begin_stepping(Scene scene, str call)
cdef Events _move_and_find_contacts(Scene scene, double dt)
cdef void _check_spins(Scene scene, double dt)
cdef object _checked_pose(Scene scene, shape, angle, spin, pivot)
cdef long long _create(Scene scene, shape, str label, group, parent, ignore)
