cimport cython
from abut._core cimport consts
from abut._core.engine cimport Engine
from abut._core.geometry.records cimport Records
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList


@cython.final
cdef class Compaction:
    cdef readonly Engine engine
    cdef readonly Bodies bodies
    cdef readonly IntList kept, new_slot

    @cython.locals(begun=bint)
    cdef void plan(self, bint delivered)
    cdef void _keep(self, long long key) noexcept nogil
    cdef void _keep_all(self, Records records, long long first) noexcept nogil
    cdef long long renumber(self, long long key) noexcept nogil
    cdef long long new_parent(self, long long slot) noexcept nogil
    cdef void apply(self)
    cdef void relink(self) noexcept nogil
    cdef void unlink(self, long long slot) noexcept nogil
    cdef void link(self, long long slot) noexcept nogil
    cdef void _renumber_list(self, IntList keys) noexcept nogil
    cdef void _renumber_records(self, Records records) noexcept nogil
    cdef void _keep_controllers(self)
    cdef void _keep_poses(self)
