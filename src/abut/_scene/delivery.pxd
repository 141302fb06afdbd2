cimport cython
from abut cimport _body
from abut._contact cimport Contact
from abut._core cimport consts, native
from abut._core.contacts cimport events
from abut._core.contacts.events cimport EventLog
from abut._core.geometry.records cimport Records
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._scene cimport checks, hero_news, results
from abut._scene.scene cimport Handle, Scene


cdef long long OWNERS, AHEAD


@cython.final
cdef class Delivery:
    cdef readonly Scene scene
    cdef readonly EventLog log
    cdef dict handlers
    cdef list current, step_listeners
    cdef long long heard, topic

    cdef void listen(self, long long phase, long long first, long long second, handler)
    @cython.locals(handle=Handle, found=bint)
    cdef void forget(self, listener)
    @cython.locals(found=bint)
    cdef bint _forget_handler(self, EventLog log, listener)
    cdef void announce_step(self, double dt)
    cdef void run(self)
    cdef void _run_contacts(self, EventLog log)
    cdef void _run_phase(self, EventLog log, Records records)
    cdef void _fetch_ahead(self, Records records, Bodies bodies, long long row)
    cdef void _fetch_row(self, Bodies bodies, long long slot)
    @cython.locals(groups=cython.longlong, swapped=bint)
    cdef void _deliver(self, EventLog log, Records records)
    cdef list _handlers_of(self, long long groups, long long phase)
    @cython.locals(handle=Handle)
    cdef void _tell_owner(self, EventLog log, Records records, bint second)
    cdef Contact _contact(self, EventLog log, Records records, bint swapped)


cdef bint _forget_method(Handle handle, listener)
