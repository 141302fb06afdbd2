from abut._core.engine cimport Engine


cdef inline void step(Engine engine, double dt) noexcept:
    with nogil:
        engine.step(dt)
