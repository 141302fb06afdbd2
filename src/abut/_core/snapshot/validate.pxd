cimport cython
from abut._core cimport consts
from abut._core.snapshot.codec cimport StoredColumn, Words
from abut._core.storage cimport pair_key


cdef bint rises(StoredColumn values, long long shift) noexcept
@cython.locals(body_id=cython.longlong)
cdef bint holds_all(StoredColumn ids, tuple pairs)
cdef bint spans_fit(Words words, StoredColumn low, StoredColumn high, StoredColumn size) noexcept
cdef long long place_of(StoredColumn column, long long row) noexcept
cdef bint flags_fit(StoredColumn flags) noexcept
cdef bint circles_fit(StoredColumn shape, StoredColumn w, StoredColumn h) noexcept
cdef bint parents_fit(StoredColumn parents, StoredColumn flags) noexcept
cdef bint keys_fit(StoredColumn keys, long long bodies, long long groups, bint ordered) noexcept
cdef list outlined_slots(StoredColumn shape)
