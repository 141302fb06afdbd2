cimport cython
from abut._core cimport consts
from abut._core.storage.bodies cimport Bodies
from abut._scene.scene cimport Scene


cdef list members(Bodies bodies, long long root)
cdef list children(Scene scene, long long slot)
@cython.locals(bodies=Bodies, parent=cython.longlong)
cdef void set_parent(Scene scene, long long slot, body)
@cython.locals(bodies=Bodies)
cdef void _pick_up(Scene scene, long long slot)
@cython.locals(slot=cython.longlong)
cdef void _relink(Scene scene, list relatives)
@cython.locals(other=cython.longlong, ignores=bint, each=cython.longlong)
cdef void set_ignore(Scene scene, long long slot, body)
cdef void _look_again(Scene scene, long long slot)
