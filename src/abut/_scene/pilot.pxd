cimport cython
from abut._core cimport consts
from abut._core.engine cimport Engine
from abut._core.snapshot cimport character_state
from abut._core.spatial.obstacles cimport Obstacles
from abut._core.storage cimport axes
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.memory cimport ints, reals
from abut._core.storage.table cimport IntList, Table
from abut._scene.scene cimport Handle, Scene


cdef long long IN_AIR, ON_FLOOR, ON_LADDER, MOST_STEPS, LOST


@cython.final
cdef class Phases(Table):
    cdef reals move
    cdef ints buttons, steps, until, flies

    cdef long long buttons_at(self, long long maneuver) noexcept
    cdef bint are_alike(self, long long a, long long b) noexcept


@cython.final
cdef class Pilot:
    cdef Phases phases
    cdef Obstacles hazards
    cdef IntList progress
    cdef Handle twin
    cdef bytes start, fresh
    cdef readonly double depth, left, top, right, bottom

    cpdef void use(self, Handle twin, double depth)
    @cython.locals(jump=bint, up=bint, down=bint)
    cdef long long _press(self, Engine engine, long long slot, long long maneuver) noexcept
    @cython.locals(is_over=bint, phase=cython.longlong, steps=cython.longlong)
    cdef long long _next(self, Engine engine, long long slot, long long maneuver) noexcept
    @cython.locals(bodies=Bodies)
    cpdef void start_like(self, Handle body)
    @cython.locals(bodies=Bodies)
    cdef void _set_conditions(self, double time_scale, double drift_x, double drift_y)
    @cython.locals(scene=Scene)
    cpdef bint start_at(self, double x, double y, bint climbing)
    cpdef object trial(self, long long maneuver)
    cpdef list trials(self, list maneuvers)
    @cython.locals(leader=cython.longlong)
    cdef object _fly(self, Scene scene, long long slot, long long steps, list party, list forks)
    @cython.locals(member=cython.longlong)
    cdef list _part(self, Engine engine, long long slot, list party)
    cdef bint _brake(self, Scene scene, long long slot) noexcept
    @cython.locals(enters=bint)
    cdef bint _step(self, Scene scene, long long slot) noexcept
    cdef bytes _save(self, Scene scene, long long slot)
    cdef void _load(self, Scene scene, long long slot, bytes state)
    cpdef tuple read(self, Handle body)
    @cython.locals(bodies=Bodies, left=double, right=double)
    cpdef double place_on_floor(self, Handle body, double x)
    cpdef void begin(self, Handle body, long long maneuver, bint has_way)
    @cython.locals(scene=Scene)
    cpdef object carry_on(self, Handle body)
    cpdef void hold(self, Handle body, double move, bint up, bint down)


cdef (double, double) centre(Scene scene, long long slot) noexcept
@cython.locals(stands=bint)
cdef long long footing(Engine engine, long long slot) noexcept
cdef bint has_come(Engine engine, long long slot, long long phase, Phases phases) noexcept
cdef bint was_thrown(Engine engine, long long slot) noexcept
cdef (double, double) velocity(Engine engine, long long slot) noexcept
