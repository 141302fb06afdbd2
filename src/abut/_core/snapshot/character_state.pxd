cimport cython
from abut._core cimport consts
from abut._core.motion.platformer cimport Platformers
from abut._core.storage cimport memory
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport Column, Table


cdef long long FLAGS
cdef dict _columns


@cython.locals(bodies=Bodies, state=bytearray)
cdef bytes save(Platformers controllers, long long row)
@cython.locals(bodies=Bodies, state=bytearray)
cdef void restore(Platformers controllers, long long row, bytes saved)
@cython.locals(column=Column)
cdef long long _exchange(
    str name, Table table, long long row, bytearray state, long long at, bint loads
)
