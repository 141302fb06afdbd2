cimport cython
from abut cimport _shapes
from abut._core cimport consts, native
from abut._core.body_access cimport BodyAccess
from abut._core.compaction cimport Compaction
from abut._core.engine cimport Engine
from abut._core.geometry cimport pose, trig
from abut._core.storage cimport pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.table cimport IntList
from abut._scene cimport checks, outline_parts
from abut._scene.group_names cimport Groups
from abut._scene.outline_store cimport OutlineStore
from abut._scene.sprites cimport SpriteLink
from abut._shapes cimport Box, Circle


cdef class Handle:
    cdef Scene _scene
    cdef long long _slot, _id, _hears
    cdef object _owner, _controller, _hero_listeners, _remains, __weakref__
    cdef SpriteLink _sprite

    @cython.final
    cdef void _attach(self, Scene scene, long long slot, long long body_id)
    @cython.final
    cdef void _set_owner(self, owner, long long hears)


@cython.final
cdef class Scene:
    cdef object world, departed, contact_lists, __weakref__
    cdef double dt, blend
    cdef readonly Engine engine
    cdef readonly Bodies bodies
    cdef readonly BodyAccess fields
    cdef readonly Compaction compaction
    cdef readonly Groups groups
    cdef list handles, litter, doomed
    cdef dict tags, shown
    cdef readonly OutlineStore outlines
    cdef type body_type
    cdef long long hears, steps, roster, stepper
    cdef readonly IntList dead
    cdef bint busy

    cdef void set_y_up(self, bint y_up)
    cdef void check_free(self)
    cdef void enter(self)
    cdef void leave(self)
    @cython.locals(handle=Handle)
    cdef long long slot_of(self, str name, body)
    @cython.locals(handle=Handle)
    cdef long long ignored_slot(self, body)
    @cython.locals(handle=Handle, body_type=type)
    cdef Handle body_at(self, long long slot)
    cdef long long living_slot(self, long long body_id)
    cdef void make_room(self, long long extra)
    cdef void check_blockable(self, long long group, shape)
    cdef bint is_convex(self, long long slot)
    cdef long long create(self, long long group)
    cdef void set_box(self, long long slot, Box box)
    cdef void set_shape(self, long long slot, shape)
    cdef object shape_at(self, long long slot)
    cdef object unturned_shape(self, long long slot)
    cdef (double, double, double, double) _frame(self, long long slot, double behind)
    cdef void remove(self, long long slot)
    cdef void _remove_one(self, long long slot)
    cdef (double, double) _feet(self, long long slot, double behind)
    cdef void pin_sprite(self, Handle handle, SpriteLink link)
    @cython.locals(handle=Handle)
    cdef list list_sprites(self)
    cdef void add_sprite(self, Handle handle, SpriteLink link)
    cdef void show_sprites(self)
    cdef void show_sprite(self, Handle handle)
    @cython.locals(handle=Handle)
    cdef void review_sprites(self)
    @cython.locals(handle=Handle)
    cdef void _hide(self, long long body_id)
    @cython.locals(link=SpriteLink)
    cdef void _kill_sprites(self)
    cdef void tidy(self)
    cdef bint _is_sparse(self)
    cdef void release(self, long long slot)
    @cython.locals(survivor=Handle)
    cdef void release_handle(self, long long slot)
    @cython.locals(handle=Handle)
    cdef object _let_go(self, long long slot)
    cdef object remains_of(self, long long slot)
    cdef void compact(self)
    @cython.locals(handle=Handle)
    cdef void _renumber_handles(self, IntList kept)
    cpdef (double, double) layer_origin(self, long long body_id)
    cpdef object world_holding(self, long long body_id)
    cpdef void edit_layer(self, long long body_id, long long first, long long end, long long kind)
