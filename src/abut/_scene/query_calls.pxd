cimport cython
from abut cimport _shapes
from abut._body cimport Body
from abut._core cimport consts
from abut._core.geometry.records cimport Hits
from abut._core.spatial.queries cimport Queries
from abut._scene cimport checks, outline_parts, results
from abut._scene.scene cimport Handle, Scene
from abut._shapes cimport Box, Circle, Polygon


@cython.locals(queries=Queries)
cdef list overlapping(Scene scene, shape, double depth, groups, ignore, solid_to)
cdef object cast(Scene scene, shape, double dx, double dy, groups, ignore, solid_to)
@cython.locals(queries=Queries, numbers=list)
cdef object trace(Scene scene, start, end, bint nearest, groups, ignore, solid_to)
cdef object _answer(Scene scene, Hits hits, bint nearest)
cdef void _finish(Scene scene, long long shapes_before)
cdef list _group_numbers(Scene scene, groups)
@cython.locals(box=Box)
cdef void _ask(Scene scene, shape)
@cython.locals(queries=Queries)
cdef bint _filter(Scene scene, list groups, ignore, solid_to)
cdef void _ask_about(Scene scene, shape)
@cython.locals(handle=Handle)
cdef long long ignored_slot(Scene scene, body)
