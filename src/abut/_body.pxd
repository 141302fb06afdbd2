cimport cython
from abut cimport _checks, _groups, _platformer, _shapes
from abut._contact cimport Contact, Hit
from abut._core cimport consts, meetings
from abut._core.meetings cimport Hits, Meetings
from abut._scene cimport Handle, Scene
from abut._shapes cimport Box, Circle, Polygon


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
    cdef void _set_owner(self, owner, long long hears)
    @cython.final
    cdef (double, double) _lag(self)


@cython.locals(body=Body)
cdef Body body_at(Scene scene, long long slot)
cdef long long phases_heard_by(owner)
cdef object as_body_shape(shape)
cdef void check_size(Scene scene, long long slot, double w, double h)
@cython.locals(contact=Contact, removed=bint)
cdef Contact contact_at(Scene scene, Meetings records, long long row, bint swapped)
@cython.locals(hit=Hit)
cdef Hit hit_at(Scene scene, Meetings records, long long row, double vx, double vy, bint blocked)
@cython.locals(hits=Hits)
cdef list _hits_from(Scene scene, long long slot, long long row)
@cython.locals(hits=Hits, passed=Meetings)
cdef list _move(Scene scene, long long slot, double dx, double dy)
@cython.locals(records=Meetings)
cdef list _contacts_of(Scene scene, long long slot)
@cython.locals(lists=dict)
cdef dict _keys_by_slot(Scene scene)
@cython.locals(body=Body)
cdef Body _revive(Scene scene, long long body_id, remains)
