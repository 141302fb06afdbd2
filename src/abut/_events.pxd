cimport cython
from abut._body cimport Body
from abut._contact cimport Contact
from abut._core cimport consts
from abut._core.geometry.records cimport Records
from abut._core.storage cimport memory, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport longs
from abut._scene cimport arrays, results
from abut._scene.scene cimport Scene


cdef class ContactList:
    cdef Scene _scene
    cdef long long _step, _phase, _count
    cdef object _contacts, _ids

    @cython.final
    cdef void _open(self, Scene scene, long long step, long long phase)
    @cython.final
    @cython.locals(records=Records)
    cdef Records _rows(self)
    @cython.final
    @cython.locals(records=Records)
    cdef list _list(self)


cdef class Events:
    cdef Scene _scene
    cdef long long _step
    cdef list _crushed
    cdef object _begin, _stay, _end

    @cython.final
    cdef void _open(self, Scene scene, list crushed)
    @cython.final
    @cython.locals(contacts=ContactList)
    cdef ContactList _phase(self, long long phase)


@cython.locals(events=Events)
cdef Events events_of(Scene scene)
cdef void _check_current(Scene scene, long long step)
cdef void _copy_ids(Bodies bodies, Records records, longs ids)
