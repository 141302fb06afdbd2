cimport cython
from abut cimport _shapes
from abut._body cimport Body
from abut._core cimport consts, unlocked
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.geometry.records cimport Hits
from abut._core.spatial cimport senses
from abut._core.spatial.queries cimport Queries
from abut._core.spatial.ray_grid cimport RayGrid
from abut._core.storage cimport memory
from abut._scene cimport arrays, checks, outline_parts, results
from abut._scene.scene cimport Handle, Scene
from abut._shapes cimport Box, Capsule, Circle, Polygon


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
@cython.locals(queries=Queries)
cdef void trace_many(Scene scene, rays, ids, groups)
@cython.locals(queries=Queries)
cdef object overlapping_ids(Scene scene, shape, groups, bint outside)
cdef list nearest(Scene scene, point, count, within, groups, ignore, solid_to)
cpdef bint any_overlap(Scene scene, shape, groups, ignore, solid_to)
@cython.locals(queries=Queries)
cpdef list pieces_near(Scene scene, double x, double y, double reach, groups, ignore, solid_to)
@cython.locals(queries=Queries)
cpdef list pieces_of_shape(Scene scene, shape)
cdef list pieces_of(Queries queries, long long slot, double top, double bottom)
@cython.locals(thin=bint, corner=cython.longlong)
cdef list pieces_in(Proxies proxies, Proxy proxy, bint heeds_one_way)
cpdef object listed(several)
cpdef double reach_of(within)
cpdef list each_group(groups)
cpdef object checked_points(str name, values)
