cimport cython
from libc cimport math
from abut._core cimport consts
from abut._core.geometry cimport narrow_phase
from abut._core.geometry.narrow_phase cimport NarrowPhase
from abut._core.geometry.proxies cimport Proxies
from abut._core.geometry.proxy cimport Proxy
from abut._core.storage.bodies cimport Bodies
from abut._core.storage.shapes cimport Shapes


@cython.final
cdef class ShapeCast:
    cdef readonly Proxies proxies
    cdef readonly NarrowPhase pair, probe
    cdef readonly Proxy me
    cdef double max_gradient, slop
    cdef bint heeds_one_way
    cdef long long skips, first

    cdef bint is_near(self, long long proxy, double dx, double dy) noexcept nogil
    cdef bint is_inside(self, long long proxy) noexcept nogil
    cdef double run(self, double dx, double dy, double span) noexcept nogil
    cdef bint _strikes(self, long long proxy, double dx, double dy, double span) noexcept nogil
    cdef bint is_one_way_side(self, long long proxy, double nx, double ny) noexcept nogil
    cdef void _find_open_face(
        self, long long proxy, double dx, double dy, double time
    ) noexcept nogil
    cdef void _keep_first(self, double earliest, double dx, double dy, double span) noexcept nogil
    cdef bint is_buried(self, long long proxy, double dx, double dy, double time) noexcept nogil
    cdef bint is_shut_off(
        self, long long proxy, double nx, double ny, double dx, double dy, double time
    ) noexcept nogil
    cdef bint is_surrounded(self, double x, double y) noexcept nogil
    @cython.locals(thin=bint)
    cdef bint _probe_is_buried(self, long long proxy, double time) noexcept nogil
    @cython.locals(continues=bint)
    cdef bint is_under_one_way_slope(
        self, long long proxy, double dx, double dy, double time
    ) noexcept nogil
    cdef bint _probe_is_inside(self) noexcept nogil
    cdef bint _enters_seam(self, long long proxy, double dx, double dy) noexcept nogil
    cdef bint _seam_is_closed(
        self, long long proxy, double x, double y, double dx, double dy
    ) noexcept nogil
