cimport cython
from abut._core cimport consts
from abut._core.snapshot.codec cimport Column, Words


cdef bint rises(Column values, long long shift) noexcept
cdef bint spans_fit(Words words, Column low, Column high, Column size) noexcept
cdef long long place_of(Column column, long long row) noexcept
cdef bint flags_fit(Column flags) noexcept
cdef bint circles_fit(Column shape, Column w, Column h) noexcept
cdef bint parents_fit(Column parents, Column flags) noexcept
cdef bint keys_fit(Column keys, long long bodies, long long groups, bint ordered) noexcept
cdef list outlined_slots(Column shape)
