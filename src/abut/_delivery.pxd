cimport cython
from abut cimport _body, _records
from abut._contact cimport Contact
from abut._core cimport consts, events, meetings
from abut._core.events cimport EventLog
from abut._core.meetings cimport Meetings
from abut._scene cimport Handle, Scene


cdef long long OWNERS, FETCHED


@cython.final
cdef class Delivery:
    cdef readonly Scene scene
    cdef readonly EventLog log
    cdef list handlers
    cdef long long heard

    cdef void listen(self, long long phase, long long first, long long second, handler)
    @cython.locals(log=EventLog)
    cdef void run(self)
    cdef void _run_phase(self, EventLog log, Meetings records)
    cdef void _fetch_ahead(self, Meetings records, long long first)
    @cython.locals(by_groups=dict, handlers=list)
    cdef void _deliver(self, EventLog log, Meetings records)
    @cython.locals(handle=Handle)
    cdef void _tell_owner(self, EventLog log, Meetings records, bint second)
    cdef Contact _contact(self, EventLog log, Meetings records, bint swapped)
