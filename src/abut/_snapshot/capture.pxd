cimport cython
from abut._core cimport consts
from abut._core.compaction cimport Compaction
from abut._core.contacts.events cimport EventLog
from abut._core.snapshot cimport validate
from abut._core.snapshot.codec cimport StoredColumn, Words
from abut._core.storage cimport pair_key, table
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.filter_matrix cimport FilterMatrix
from abut._core.storage.table cimport IntList, Table
from abut._scene.scene cimport Scene
from abut._snapshot cimport file_format
from abut._snapshot.file_format cimport Image


cdef dict LAYOUTS
cdef long long COUNTERS
cdef set TIDIED


@cython.locals(log=EventLog, pending=bint, tables=dict, stored=Words)
cdef Image capture(Scene scene, IntList numbers)
@cython.locals(image=Image)
cdef Image _complete(Scene scene, Words stored, dict tables, IntList numbers)
cdef tuple _list_tags(Scene scene)
@cython.locals(slot=cython.longlong)
cdef list _list_outlines(Scene scene, StoredColumn shapes)
@cython.locals(log=EventLog, sources=list)
cdef list _list_sources(Scene scene)
cdef void _list_runs(Scene scene, Table source, long long first, IntList runs)
cdef void _list_controllers(Bodies bodies, IntList runs)
cdef void _list_poses(Bodies bodies, IntList kept, IntList runs)
@cython.locals(source=Table, total=cython.longlong)
cdef long long _count_words(list sources)
@cython.locals(columns=dict)
cdef dict _write_table(
    Words stored, str name, Table source, IntList runs, Compaction plan, long long kept_flags
)
@cython.locals(on_floor=cython.longlong, floor=cython.longlong)
cdef void _tidy(
    str label, Words stored, long long first, long long end, Compaction plan, long long flags
)
cdef void _renumber(str label, Words stored, long long first, long long end, Compaction plan)
cdef StoredColumn _keys_of(dict columns)
@cython.locals(matrix=FilterMatrix, i=cython.longlong)
cdef list _number_groups(Scene scene, dict tables, IntList used)
cdef void _mark_groups(StoredColumn groups, IntList used)
cdef void _mark_key_groups(StoredColumn keys, IntList used)
cdef void renumber_groups(dict tables, IntList numbers)
cdef void _map_groups(StoredColumn groups, IntList numbers)
cdef void _map_key_groups(StoredColumn keys, IntList numbers)
cdef tuple _list_rules(FilterMatrix matrix, IntList numbers)
