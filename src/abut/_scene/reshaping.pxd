from abut cimport _shapes
from abut._core cimport consts
from abut._scene cimport checks
from abut._scene.scene cimport Scene
from abut._shapes cimport Capsule


cdef long long axes_of(str name, direction)
cdef object direction_of(long long axes)
cdef void check_turn(str name, double degrees, bint is_tiles)
cdef void check_field(Scene scene, long long slot, long long field, double value)
cdef void write(Scene scene, long long slot, long long field, double value)
cdef void check_size(Scene scene, long long slot, double w, double h)
cdef void check_rect(Scene scene, long long slot, double w, double h)
cdef void resize(Scene scene, long long slot, double w, double h)
cdef void set_rect(Scene scene, long long slot, double x, double y, double w, double h)
cdef void _fit_capsule(Scene scene, long long slot, double w, double h)
cdef void _set_radius(Scene scene, long long slot, double radius)
cdef object _capsule_of(Scene scene, long long slot)
cdef bint _is_round(Scene scene, long long slot)
cdef bint _is_slanted(Capsule capsule)
