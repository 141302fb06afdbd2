cimport cython
from abut._core cimport consts, native
from abut._core.storage cimport memory, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport longs, reals
from abut._core.storage.table cimport Column, IntList, Table
from abut._scene cimport group_names, query_calls
from abut._scene.scene cimport Handle, Scene


cdef long long SOLID, AVOIDED, LADDER, OWN_MOTION, SHOVED


@cython.final
cdef class Places(Table):
    cdef longs id
    cdef reals x, y


@cython.final
cdef class Survey:
    cdef readonly Handle body
    cdef Scene scene
    cdef readonly object world, shape
    cdef list avoided, side_columns, option_columns
    cdef readonly long long steps
    cdef long long edits, form
    cdef double w, h
    cdef readonly long long group, ladders, stance, down, settings_count
    cdef readonly bint is_driven
    cdef bint differs
    cdef IntList roles, moving
    cdef Places places
    cdef bytearray settings

    @cython.locals(changed=bint)
    cpdef bint has_changed(self)
    cdef bint _read_settings(self, Scene scene, long long slot)
    @cython.locals(w=double, h=double)
    cdef void _read_shape(self, Scene scene, long long slot)
    cpdef void give_settings(self, Handle twin)
    cdef void _exchange(self, Scene scene, long long slot, bint gives)
    @cython.locals(column=Column)
    cdef long long _copy(self, Table table, list columns, long long row, long long at, bint gives)
    @cython.locals(changed=bint, role=cython.longlong, bit=cython.longlong)
    cdef bint _read_roles(self, Scene scene)
    @cython.locals(changed=bint, knows_shoves=bint)
    cdef bint _read_places(self, Bodies bodies)
    cdef inline bint _stands_still(self, Bodies bodies, long long slot) noexcept
    cdef inline bint _moves_itself(self, Bodies bodies, long long slot) noexcept
    @cython.locals(keys=IntList, spreads=bint)
    cdef void _find_shoves(self, Bodies bodies, FilterMatrix matrix)
    @cython.locals(shoves=bint, is_firm=bint)
    cdef bint _shove(self, Bodies bodies, FilterMatrix matrix, long long a, long long b) noexcept
    @cython.locals(bodies=Bodies, has_outline=bint)
    cpdef dict terrain(self)
    @cython.locals(bodies=Bodies)
    cpdef bint is_movable(self, long long body_id)
    @cython.locals(cells=Table)
    cpdef bytes cells(self, long long body_id)
    cpdef list pieces(self, long long body_id, double top, double bottom)
    cpdef object give_groups(self, Scene scene)
    cpdef long long steered_stance(self, body)


@cython.locals(is_square=bint)
cdef long long stance_of(Scene scene, long long slot) noexcept
cdef list columns_of(Table table, names)
