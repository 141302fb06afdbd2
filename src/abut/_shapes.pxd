cimport cython
from abut._core cimport consts
from abut._scene cimport checks


cdef class Box:
    cdef double _h, _x, _y, _w


cdef class Circle:
    cdef double _radius, _cx, _cy


cdef class Capsule:
    cdef object _start, _end
    cdef double _radius
    cdef public object _encoded


cdef class Polygon:
    cdef object _parts, _points, _source
    cdef public object _encoded


@cython.locals(
    ax=double, ay=double, bx=double, by=double, cx=double, cy=double,
    turns=cython.longlong, leftmost=cython.longlong,
)
cdef long long _convex_winding(list outline)
@cython.locals(box=Box, polygon=Polygon, circle=Circle)
cpdef object as_shape(str name, value)
cdef bint _is_within(double x, double y)
cdef Box _box_of_edges(str name, value)
@cython.locals(box=Box)
cpdef Box placed_box(double x, double y, double w, double h)
cpdef object moved(shape, double dx, double dy)
@cython.locals(circle=Circle)
cpdef Circle placed_circle(double cx, double cy, double radius)
@cython.locals(capsule=Capsule)
cpdef Capsule placed_capsule(start, end, double radius)
@cython.locals(polygon=Polygon)
cdef object _mapped(shape, place, tuple source)
cpdef (double, double, double, double) extent(shape)
@cython.locals(polygon=Polygon)
cpdef list convex_parts(shape)
cpdef double radius_of(shape)
cpdef bint is_convex(shape)
