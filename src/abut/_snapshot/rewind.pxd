cimport cython
from abut._core cimport consts
from abut._core.engine cimport Engine
from abut._core.motion cimport integrate
from abut._core.snapshot cimport validate
from abut._core.snapshot.codec cimport StoredColumn
from abut._core.storage cimport memory, pair_key
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.memory cimport longs
from abut._core.storage.table cimport IntList, Table
from abut._scene cimport checks, group_names, outline_parts
from abut._scene.scene cimport Handle, Scene
from abut._snapshot cimport capture, file_format
from abut._snapshot.file_format cimport Image


@cython.final
cdef class Rewind:
    cdef readonly Scene scene
    cdef readonly IntList scratch
    cdef dict trusted, abandoned, own
    cdef bytes sound

    cdef Image _capture(self)
    cpdef bytes snapshot(self)
    cdef void _note_sound(self, bytes stored, long long head_size)
    cpdef str digest(self)
    cdef void _trust(self, bytes mark)
    cdef void _branch_at(self, long long first_id)
    @cython.locals(scene=Scene, image=Image)
    cpdef void restore(self, data)


cdef void _forget_oldest(dict marks)
cdef bytes _mark_of(bytes data, long long head_size)
@cython.locals(table=Table, ids=StoredColumn)
cdef tuple _prepare(Scene scene, Image image, long long own_ids, bint is_sound)
cdef bint _is(encoded, data, str digest, bint is_sound)
cdef void _undo_edits(Scene scene, tiles)
@cython.locals(angle=StoredColumn, spin=StoredColumn)
cdef void _check_pose(outline, dict poses, long long row)
cdef void _check_extent(outline, StoredColumn w, StoredColumn h, long long slot)
cdef dict _tables_of(Engine engine)
@cython.locals(ids=StoredColumn, groups=StoredColumn, w=StoredColumn, h=StoredColumn)
cdef set _find_strangers(Scene scene, Image image)
cdef bint _is_same_body(tuple held, str label, tuple size, tag)
@cython.locals(gone=Handle, handle=Handle, has_sprite=bint)
cdef dict _describe_held(Scene scene)
cdef void _part_with(Scene scene, set strangers, dict outlines, ids)
cdef void _commit(
    Scene scene, Image image, dict outlines, long long known, set strangers, IntList numbers
)
cdef object _values_of(StoredColumn whole)
@cython.locals(handle=Handle)
cdef dict _live_layers(Scene scene, ids, dict outlines, long long known)
@cython.locals(handles=list, handle=Handle)
cdef list _match_handles(Scene scene, stored, long long known)
cdef void _recall_departed(Scene scene, longs ids, long long count, long long known, list handles)
cdef dict _keep_outlines(Scene scene, ids, dict outlines, long long known, bint y_up)
cdef void _put_rules(FilterMatrix matrix, tuple rules, IntList numbers)
@cython.locals(table=Table, column=StoredColumn)
cdef void _load_tables(Engine engine, Image image)
cdef void _put_outlines(Scene scene, dict outlines, dict installed, dict layers)
cdef void _start_afresh(Scene scene, Bodies bodies, dict outlined)
