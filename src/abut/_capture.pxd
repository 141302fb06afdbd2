cimport cython
from abut._core cimport audit, consts, table
from abut._core.bodies cimport Bodies
from abut._core.compaction cimport Compaction
from abut._core.events cimport EventLog
from abut._core.rules cimport Matrix
from abut._core.table cimport Numbers, Table
from abut._scene cimport Scene


@cython.locals(log=EventLog, pending=bint)
cdef object capture(Scene scene)
@cython.locals(plan=Compaction, log=EventLog, tables=dict)
cdef dict _copy_tables(Scene scene, bint pending)
cdef void _list_controllers(Bodies bodies, Numbers rows)
cdef void _copy_pairs(
    dict tables, str name, Table pairs, long long first, Compaction plan, Numbers rows
)
cdef object _keys_of(dict columns)
@cython.locals(columns=dict, stored=dict, runs=Numbers)
cdef dict _copy(dict tables, str name, Table source, Numbers rows)
cdef void _tidy_bodies(
    Compaction plan, long long stored, int[::1] flags, int[::1] shape, long long[::1] floor,
    int[::1] parent
)
cdef void _renumber_slots(Compaction plan, int[::1] slots)
cdef void _renumber_keys(Compaction plan, long long[::1] keys)
@cython.locals(matrix=Matrix)
cdef tuple _number_groups(Scene scene, dict tables)
cdef void _mark_groups(int[::1] groups, int[::1] used)
cdef void _mark_key_groups(long long[::1] keys, int[::1] used)
cdef void renumber_groups(dict tables, numbers)
cdef void _map_groups(int[::1] groups, int[::1] numbers)
@cython.locals(first=cython.longlong)
cdef void _map_key_groups(long long[::1] keys, int[::1] numbers)
cdef list _list_rules(Matrix matrix, int[::1] numbers)
