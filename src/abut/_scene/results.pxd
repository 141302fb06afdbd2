cimport cython
from abut._contact cimport Contact, Hit
from abut._core cimport consts, native
from abut._core.geometry.records cimport Hits, Records
from abut._core.motion.ground cimport Ground
from abut._core.storage cimport pair_key
from abut._scene.scene cimport Scene


@cython.locals(contact=Contact, removed=bint)
cdef Contact contact_at(Scene scene, Records records, long long row, bint swapped)
@cython.locals(hit=Hit)
cdef Hit hit_at(Scene scene, Records records, long long row, double vx, double vy, bint blocked)
@cython.locals(hits=Hits, row=cython.longlong)
cdef list hits_of(Scene scene, long long slot)
@cython.locals(hits=Hits, passed=Records)
cdef list move(Scene scene, long long slot, double dx, double dy, double degrees)
@cython.locals(ground=Ground)
cdef tuple footing_of(Scene scene, long long slot)
@cython.locals(records=Records)
cdef list contacts_of(Scene scene, long long slot)
@cython.locals(lists=dict)
cdef dict _keys_by_slot(Scene scene)
