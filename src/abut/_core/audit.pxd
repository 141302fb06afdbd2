cimport cython
from abut._core cimport consts, meetings, native


@cython.locals(outside=int)
cpdef bint reals_within(double[::1] values, double low, double high)
@cython.locals(outside=int)
cpdef bint ints_within(int[::1] values, int low, int high)
@cython.locals(outside=int)
cpdef bint longs_within(long long[::1] values, long long low, long long high)
cpdef bint rises(long long[::1] values, long long shift)
cpdef bint spans_fit(double[::1] low, double[::1] high, double[::1] size)
cpdef bint bodies_fit(int[::1] flags, int[::1] shape, int[::1] parent, double[::1] w, double[::1] h)
cpdef bint keys_fit(long long[::1] keys, long long bodies, long long groups, bint ordered)
cpdef list outlined_slots(int[::1] shape)
