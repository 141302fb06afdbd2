cimport cython
from abut._core cimport consts
from abut._core.geometry cimport records
from abut._core.storage.bodies cimport Bodies
from abut._core.engine cimport Engine
from abut._core.geometry.records cimport Meetings
from abut._core.storage.table cimport Numbers


@cython.final
cdef class Compaction:
    cdef readonly Engine engine
    cdef readonly Bodies bodies
    cdef readonly Numbers kept, new_slot

    @cython.locals(begun=bint)
    cdef void plan(self, bint delivered)
    cdef void _keep(self, long long key) noexcept nogil
    cdef void _keep_all(self, Meetings records, long long first) noexcept nogil
    cdef long long renumber(self, long long key) noexcept nogil
    cdef long long new_parent(self, long long slot) noexcept nogil
    cdef void apply(self)
    cdef void relink(self) noexcept nogil
    cdef void _renumber_list(self, Numbers keys) noexcept nogil
    cdef void _renumber_records(self, Meetings records) noexcept nogil
    cdef void _keep_controllers(self)
