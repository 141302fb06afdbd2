cimport cython
from abut._core cimport consts
from abut._core.storage.memory cimport ints, reals, shorts
from abut._core.storage.table cimport IntList, Table


@cython.final
cdef class LinkGraph(Table):
    cdef IntList first_exit, first_arrival
    cdef reals seconds, start, landing
    cdef ints source, arrival


@cython.final
cdef class LinkTimes(Table):
    cdef LinkGraph graph
    cdef reals time
    cdef shorts is_queued

    @cython.locals(queue=IntList, head=cython.longlong, link=cython.longlong)
    cpdef void search(self, LinkGraph graph, long long goal, list paces)
    cdef void _reach(
        self, LinkGraph graph, IntList queue, long long track, double place, double pace,
        double rest
    )
    @cython.locals(best=cython.longlong)
    cpdef (double, long long) best(self, long long track, double place, double pace)


@cython.locals(starts=IntList, track=cython.longlong)
cdef IntList runs_of(list tracks, long long count)
