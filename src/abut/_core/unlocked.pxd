from abut._core.engine cimport Engine
from abut._core.spatial cimport senses
from abut._core.spatial.queries cimport Queries
from abut._core.spatial.ray_grid cimport RayGrid
from abut._core.storage.memory cimport longs, reals


cdef inline void step(Engine engine, double dt) noexcept:
    with nogil:
        engine.step(dt)


cdef inline void cast_rays(
    Queries queries, RayGrid grid, long long count, double sign, reals rays, longs ids
) noexcept:
    with nogil:
        senses.cast_rays(queries, grid, count, sign, rays, ids)
