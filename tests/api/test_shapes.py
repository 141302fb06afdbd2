import copy
import math
import pickle
import random
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from abut import Box, Circle, Polygon, World
from abut._core.geometry import decompose

ARROWHEAD = [(0, 0), (20, 10), (0, 20), (8, 10)]


def test_a_box_unpacks_from_its_smallest_corner():
    assert tuple(Box(1, 2, 3, 4)) == (1, 2, 3, 4)
    assert Box.centered(10, 20, 4, 6) == Box(8, 17, 4, 6)


@pytest.mark.parametrize("shape", [Box(1, 2, 3, 4.5), Circle(1, 2, 3), Polygon(ARROWHEAD)])
def test_shapes_are_values(shape):
    printed = eval(repr(shape))
    for twin in (printed, pickle.loads(pickle.dumps(shape)), copy.deepcopy(shape)):
        assert twin == shape
        assert hash(twin) == hash(shape)
    assert shape != Box(0, 0, 1, 1)


@pytest.mark.parametrize(
    ("shape", "name"),
    [(Box(1, 2, 3, 4), "x"), (Circle(1, 2, 3), "radius"), (Polygon(ARROWHEAD), "points")],
)
def test_shapes_cannot_be_changed(shape, name):
    with pytest.raises(AttributeError):
        setattr(shape, name, 5)


@pytest.mark.parametrize(
    "shape",
    [
        (1, 2, 3, 4),
        [1.0, 2.0, 3.0, 4.0],
        np.array([1, 2, 3, 4], "float32"),
        (Fraction(1), np.int8(2), np.float64(3), 4),
        SimpleNamespace(left=1, right=4, top=2, bottom=6),
        SimpleNamespace(left=1, right=4, top=6, bottom=2),
        SimpleNamespace(rect=SimpleNamespace(left=1, right=4, top=2, bottom=6)),
    ],
)
@pytest.mark.parametrize("y_up", [False, True])
def test_rects_and_sprites_count_as_boxes(shape, y_up):
    assert World(y_up=y_up).add(shape, "a").shape == Box(1, 2, 3, 4)


def test_pygame_and_abut_take_each_others_rects():
    pygame = pytest.importorskip("pygame")
    body = World().add(pygame.Rect(1, 2, 3, 4), "a", velocity=pygame.Vector2(5, 6))
    assert pygame.Rect(body.rect) == pygame.Rect(body.shape) == pygame.Rect(1, 2, 3, 4)
    assert body.velocity == (5, 6)


@pytest.mark.parametrize("points", [ARROWHEAD, ARROWHEAD[::-1]])
def test_a_concave_polygon_is_empty_in_its_notch(points):
    world = World()
    body = world.add(Polygon(points), "a")
    assert world.query_point(4, 10) == []
    assert world.query_point(12, 10) == [body]
    assert body.rect == (0, 0, 20, 20)


def test_a_polygon_drops_repeated_points():
    closed = Polygon([(0, 0), (4, 0), (4, 0), (0, 3), (0, 0)])
    assert closed.points == ((0, 0), (4, 0), (0, 3))


def test_a_polygon_may_have_points_along_its_edges():
    world = World()
    body = world.add(Polygon([(0, 0), (2, 0), (4, 0), (4, 4), (2, 2)]), "a")
    assert world.query_point(3, 1) == [body]
    assert world.query_point(1, 3) == []


@pytest.mark.parametrize(
    ("points", "complaint"),
    [
        ([], "too few"),
        ([(1, 1)], "too few"),
        ([(1, 1), (1, 1), (1, 1)], "too few"),
        ([(0, 0), (4, 4), (4, 0), (0, 4)], "crosses itself"),
        ([(0, 0), (4, 0), (4, 4), (2, 0), (0, 4)], "crosses itself"),  # a corner on an edge
        ([(0, 0), (2, 2), (0, 4), (4, 4), (2, 2), (4, 0)], "crosses itself"),  # a corner twice
        ([(0, 0), (0, 4), (0, 2), (3, 1)], "crosses itself"),  # it doubles back
        ([(0, 0), (1, math.nan)], "nan"),
        ([(0, 0), (1, 2, 3)], "pair"),
    ],
)
def test_a_bad_outline_is_refused_with_the_reason(points, complaint):
    with pytest.raises(ValueError, match=complaint):
        Polygon(points)


@pytest.mark.parametrize(
    ("make", "error", "complaint"),
    [
        (lambda: Box(0, 0, -1, 1), ValueError, "w .* -1"),
        (lambda: Box(0, math.nan, 1, 1), ValueError, "y .* nan"),
        (lambda: Box(2e9, 0, 1, 1), ValueError, "x .* 2000000000"),
        (lambda: Box(10**400, 0, 1, 1), ValueError, "x "),
        (lambda: Box("1", 0, 1, 1), TypeError, "x .* '1'"),
        (lambda: Box(1j, 0, 1, 1), TypeError, "x .* 1j"),
        (lambda: Box.centered(0, 0, 1, math.inf), ValueError, "h .* inf"),
        (lambda: Circle(0, 0, -2), ValueError, "radius .* -2"),
        (lambda: Circle(None, 0, 2), TypeError, "cx .* None"),
        (lambda: Polygon(5), TypeError, "points .* 5"),
    ],
)
def test_a_bad_number_is_named_with_its_argument(make, error, complaint):
    with pytest.raises(error, match=complaint):
        make()


def meets_itself(points):
    """By trying every pair of edges."""
    turn, edges = decompose.turn, list(zip(points, points[1:] + points[:1], strict=True))
    for (a, b), (c, d) in combinations(edges, 2):
        if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
            return True
    on_edges = (turn(a, b, p) == 0 and min(a, b) < p < max(a, b) for a, b in edges for p in points)
    return len(set(points)) < len(points) or any(on_edges)


def test_an_outline_on_a_coarse_grid_is_refused_only_if_it_meets_itself():
    generator = random.Random(1)
    for _ in range(2000):
        count = generator.randint(3, 9)
        points = [(generator.randrange(5) / 2, generator.randrange(5) / 2) for _ in range(count)]
        if generator.random() < 0.7:  # in order around the middle, which seldom crosses
            points.sort(key=lambda point: math.atan2(point[1] - 1, point[0] - 1))
        assert (decompose.find_crossing(points) is not None) == meets_itself(points), points


def test_the_spikes_of_a_star_are_not_all_compared_with_each_other():
    polar = [(1000 if i % 2 else 10, math.tau * i / 600) for i in range(600)]
    star = [(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in polar]
    with mock.patch.object(decompose, "turn", wraps=decompose.turn) as turn:
        assert decompose.find_crossing(star) is None
    assert turn.call_count < 30 * len(star)
