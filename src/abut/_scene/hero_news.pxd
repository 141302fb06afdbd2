cimport cython
from abut._core cimport consts
from abut._core.motion.platformer cimport Platformers
from abut._scene.scene cimport Handle, Scene


cdef tuple JUMPED_OFF


@cython.locals(controllers=Platformers, handle=Handle)
cdef void deliver(Scene scene)
@cython.locals(jumped=bint, told=cython.longlong)
cdef void _tell(Scene scene, Platformers controllers, Handle handle)
cdef list _listeners_due(Platformers controllers, long long row, Handle handle)
@cython.locals(controllers=Platformers, row=cython.longlong)
cdef bint forget(Scene scene, Handle handle, listener)
