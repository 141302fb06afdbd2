cimport cython
from abut cimport _shapes
from abut._core cimport consts
from abut._core.storage cimport memory
from abut._core.storage.memory cimport shorts
from abut._core.storage.shapes cimport Shapes
from abut._shapes cimport Box, Circle, Polygon


@cython.locals(cells=cython.longlong)
cdef void make_room(Shapes shapes, list outlines)
cdef long long install(Shapes shapes, outline)
cdef (double, double, double, double) extent(outline)
cdef long long _install_tiles(Shapes shapes, tiles)
cdef void _copy_kinds(Shapes shapes, long long layer, shorts cells, shorts kinds)
cdef void _add_parts(Shapes shapes, shape, double height)
cdef list _without_specks(list points)
cdef double _apart((double, double) a, (double, double) b)
