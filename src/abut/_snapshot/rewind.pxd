cimport cython
from abut._snapshot cimport capture, file_format
from abut._scene cimport checks, outline_parts
from abut._core.snapshot cimport validate
from abut._core cimport consts
from abut._core.motion cimport integrate
from abut._core.geometry cimport records
from abut._core.storage.bodies cimport Bodies
from abut._core.engine cimport Engine
from abut._core.storage.filter_matrix cimport Matrix
from abut._core.storage.table cimport Numbers, Table
from abut._core.snapshot.codec cimport Column
from abut._snapshot.file_format cimport Image
from abut._scene.scene cimport Handle, Scene


@cython.final
cdef class Rewind:
    cdef readonly Scene scene
    cdef readonly Numbers scratch
    cdef dict trusted, abandoned

    cdef Image _capture(self)
    cdef bytes snapshot(self)
    cdef str digest(self)
    cdef void _trust(self, bytes mark)
    cdef void _branch_at(self, long long first_id)
    @cython.locals(scene=Scene, image=Image)
    cdef void restore(self, data)


cdef void _forget_oldest(dict marks)
cdef bytes _mark_of(bytes data, long long head_size)
@cython.locals(table=Table, ids=Column)
cdef dict _prepare(Scene scene, Image image)
cdef void _check_extent(outline, Column w, Column h, long long slot)
cdef dict _tables_of(Engine engine)
cdef void _commit(Scene scene, Image image, dict outlines, long long known, Numbers numbers)
cdef object _values_of(Column whole)
@cython.locals(handle=Handle)
cdef dict _live_layers(Scene scene, ids, dict outlines, long long known)
@cython.locals(handles=list, handle=Handle)
cdef list _match_handles(Scene scene, long long[::1] ids, long long known)
cdef void _recall_departed(Scene scene, long long[::1] ids, long long known, list handles)
cdef dict _keep_outlines(Scene scene, ids, dict outlines, long long known, bint y_up)
cdef void _put_rules(Matrix matrix, tuple rules, Numbers numbers)
@cython.locals(table=Table, column=Column)
cdef void _load_tables(Engine engine, Image image)
cdef void _put_outlines(Scene scene, dict outlines, dict installed, dict layers)
cdef void _start_afresh(Scene scene, Bodies bodies, dict outlined)
