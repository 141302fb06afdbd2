cimport cython
from abut._core cimport consts, native
from abut._core.storage cimport memory
from abut._core.storage.memory cimport ints, longs, reals, shorts


cdef dict _columns_of, _by_name
cdef list _NO_COLUMNS
cdef bytearray _SPARE
cdef set _out_of_memory


@cython.final
cdef class Column:
    cdef readonly str name
    cdef readonly long long kind, size, number, offset

    cdef long long start(self, long long capacity) noexcept
    cdef long long end(self, long long capacity) noexcept


cdef class Table:
    cdef long long count, capacity, limit
    cdef bint overflowed, zeroed, listing
    cdef int declared, row_size
    cdef list columns
    cdef bytearray buffer

    @cython.final
    cdef void set_up(self) noexcept
    cdef void declare(self) noexcept  # and so in each subclass, which must not repeat this line
    @cython.final
    cdef reals real_column(self, str name, long long width=*) noexcept
    @cython.final
    cdef longs long_column(self, str name) noexcept
    @cython.final
    cdef ints int_column(self, str name, long long width=*) noexcept
    @cython.final
    cdef shorts short_column(self, str name, long long width=*) noexcept
    @cython.final
    cdef inline long long _place(self, str name, long long kind, long long size) noexcept
    @cython.final
    cdef void _list_column(self, str name, long long kind, long long size)
    @cython.locals(blank=Table)
    cdef list _list_columns(self)
    @cython.locals(last=Column)
    cdef bytearray _new_block(self, long long capacity)
    @cython.final
    cdef void _bind(self, bytearray block) noexcept
    @cython.final
    cdef long long add(self) noexcept nogil
    @cython.final
    cdef bint reserve(self, long long rows) noexcept nogil
    cdef void require(self, long long rows)
    cdef void trim(self)
    cdef void repeat(self, Column column, long long row, long long end)
    @cython.locals(column=Column)
    cdef void replace(self, long long row, long long source)
    @cython.locals(column=Column)
    cdef void shift_tail(self, long long first, long long place)
    cdef void keep(self, IntList rows)
    cdef void _keep_runs(self, Column column, IntList runs)
    @cython.final
    cdef bint _grow(self, long long rows) noexcept with gil
    @cython.locals(column=Column)
    cdef void _resize(self, long long capacity)
    @cython.locals(columns=dict)
    cdef Column find_column(self, str name)
    cdef object get(self, str name, long long row)
    cdef void set(self, str name, long long row, value)
    @cython.locals(column=Column)
    cdef dict row_by_name(self, long long row)


@cython.final
cdef class IntList(Table):
    cdef longs at

    cdef void push(self, long long value) noexcept nogil
    cdef void push_run(self, long long first, long long end) noexcept nogil
    cdef void extend(self, long long first, long long end) noexcept nogil


cdef long long start_of(long long number, long long offset, long long capacity) noexcept
@cython.locals(start=cython.longlong)
cdef void list_runs(IntList rows, IntList runs)
cdef void check_memory()
