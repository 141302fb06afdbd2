cimport cython
from abut cimport _checks, _outlines, _records, _shapes
from abut._body cimport Body
from abut._core cimport consts
from abut._core.queries cimport Queries
from abut._scene cimport Handle, Scene
from abut._shapes cimport Box, Circle, Polygon


@cython.locals(queries=Queries)
cdef list overlapping(Scene scene, shape, double depth, groups, ignore, solid_to)
@cython.locals(queries=Queries)
cdef object sweep(
    Scene scene, shape, double dx, double dy, bint nearest_only, groups, ignore, solid_to
)
cdef void _finish(Scene scene, long long shapes_before)
cdef list _group_numbers(Scene scene, groups)
@cython.locals(queries=Queries, box=Box)
cdef bint _ask(Scene scene, shape, list groups, ignore, solid_to)
cdef void _ask_about(Scene scene, shape)
@cython.locals(handle=Handle)
cdef long long ignored_slot(Scene scene, body)
