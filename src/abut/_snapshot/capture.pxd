cimport cython
from abut._core.snapshot cimport validate
from abut._core cimport consts
from abut._core.storage cimport table
from abut._core.storage.bodies cimport Bodies
from abut._core.compaction cimport Compaction
from abut._core.contacts.events cimport EventLog
from abut._core.storage.filter_matrix cimport Matrix
from abut._core.storage.table cimport Numbers, Table
from abut._core.snapshot.codec cimport Column, Words
from abut._snapshot.file_format cimport Image
from abut._scene.scene cimport Scene


cdef set TIDIED


@cython.locals(log=EventLog, pending=bint, tables=dict, stored=Words)
cdef Image capture(Scene scene, Numbers numbers)
@cython.locals(image=Image)
cdef Image _complete(Scene scene, Words stored, dict tables, Numbers numbers)
@cython.locals(slot=cython.longlong)
cdef list _list_outlines(Scene scene, Column shapes)
@cython.locals(log=EventLog, sources=list)
cdef list _list_sources(Scene scene)
cdef void _list_runs(Scene scene, Table source, long long first, Numbers runs)
cdef void _list_controllers(Bodies bodies, Numbers runs)
@cython.locals(source=Table, total=cython.longlong)
cdef long long _count_words(list sources)
@cython.locals(columns=dict)
cdef dict _write_table(
    Words stored, str name, Table source, Numbers runs, Compaction plan, long long kept_flags
)
@cython.locals(on_floor=cython.longlong, floor=cython.longlong)
cdef void _tidy(
    str label, Words stored, long long first, long long end, Compaction plan, long long flags
)
cdef void _renumber(str label, Words stored, long long first, long long end, Compaction plan)
cdef Column _keys_of(dict columns)
@cython.locals(matrix=Matrix, i=cython.longlong)
cdef list _number_groups(Scene scene, dict tables, Numbers used)
cdef void _mark_groups(Column groups, Numbers used)
cdef void _mark_key_groups(Column keys, Numbers used)
cdef void renumber_groups(dict tables, Numbers numbers)
cdef void _map_groups(Column groups, Numbers numbers)
cdef void _map_key_groups(Column keys, Numbers numbers)
cdef tuple _list_rules(Matrix matrix, Numbers numbers)
