import math

import pytest

from abut import Circle, Polygon, Tiles, World

SQUARES = [
    lambda: (10, 10, 20, 20),
    lambda: Polygon([(10, 10), (30, 10), (30, 30), (10, 30)]),
    lambda: Tiles(["##", "##"], 10, (10, 10)),
]
QUESTIONS = [
    lambda world, **filters: world.query((0, 0, 9, 9), **filters),
    lambda world, **filters: world.query_point(5, 5, **filters),
    lambda world, **filters: [hit.body for hit in world.raycast_all((-9, 5), (9, 5), **filters)],
]


@pytest.fixture(params=[(square, y_up) for square in SQUARES for y_up in (False, True)])
def square(request):
    """A world with one square from 10 to 30, made in each way there is."""
    make, y_up = request.param
    world = World(y_up=y_up)
    world.add(make(), "wall")
    return world


def test_a_shared_edge_does_not_count_for_a_shape(square):
    assert square.query((0, 10, 10, 10)) == square.query(Circle(5, 20, 5)) == []
    assert square.query(Polygon([(0, 20), (20, 0), (0, 0)])) == []
    assert square.query((0, 10, 10.001, 20)) == square.query(Circle(5, 20, 5.001)) == [square[0]]


@pytest.mark.parametrize("shape", [(20, 20, 0, 0), (20, 12, 0, 5), Polygon([(12, 20), (28, 20)])])
def test_a_shape_with_no_area_is_found_inside_even_on_a_seam(square, shape):
    assert square.query(shape) == [square[0]]


def test_an_edge_counts_for_a_point(square):
    assert square.query_point(10, 30) == square.query_point(20, 20) == [square[0]]
    assert square.query_point(9.999, 20) == []


def test_a_ray_tells_where_and_how_it_hit(square):
    hit = square.raycast((15, 0), (15, 40))
    assert (hit.body, hit.time, hit.point, hit.normal) == (square[0], 0.25, (15, 10), (0, -1))


@pytest.mark.parametrize(
    ("start", "end"),
    [((0, 10), (40, 10)), ((30, 0), (30, 40)), ((10, 15), (0, 15)), ((0, 20), (20, 0))],
)
def test_a_ray_misses_what_it_grazes_or_leaves(square, start, end):
    assert square.raycast(start, end) is None


def test_a_ray_cannot_slip_between_tiles(square):
    assert square.raycast((0, 20), (40, 20)).point == (10, 20)
    assert square.raycast((20, 40), (20, 0)).point == (20, 30)
    assert square.raycast((0, 0), (40, 40)).point == (10, 10)


def test_a_ray_from_the_surface_inward_hits_at_once(square):
    hit = square.raycast((10, 15), (40, 15))
    assert (hit.time, hit.normal) == (0, (-1, 0))


@pytest.mark.parametrize("start", [(15, 15), (20, 15), (20, 20)])
@pytest.mark.parametrize("move", [(50, 0), (0, -50), (-7, 9), (0, 0)])
def test_a_ray_from_inside_hits_at_once_with_no_normal(square, start, move):
    hit = square.raycast(start, (start[0] + move[0], start[1] + move[1]))
    assert (hit.time, hit.point, hit.normal) == (0, start, (0, 0))


def test_a_cast_slides_along_a_face_and_stops_at_one(square):
    before = square.digest()
    assert square.cast((0, 0, 5, 10), 50, 0) is square.cast(Circle(0, 5, 5), 50, 0) is None
    assert (
        square.cast((0, 12, 5, 5), 50, 0).time == square.cast(Circle(0, 15, 5), 50, 0).time == 0.1
    )
    assert square.cast((8, 12, 5, 5), -50, 0).normal == (0, 0)
    assert square.digest() == before


def test_a_ray_meets_a_circle_along_its_radius():
    world = World()
    world.add(Circle(10, 0, 5), "ball")
    hit = world.raycast((0, 3), (20, 3))
    assert (hit.time, *hit.point, *hit.normal) == pytest.approx((0.3, 6, 3, -0.8, 0.6))
    assert world.raycast((0, 5), (20, 5)) is None


def test_raycast_all_gives_each_body_once_nearest_first():
    world = World()
    far = world.add(Tiles(["# #"], 10, (50, 0)), "wall")
    near = world.add(Polygon([(20, -5), (20, 15)]), "wall")
    hits = world.raycast_all((0, 5), (100, 5))
    assert [(hit.body, hit.time, hit.cell) for hit in hits] == [
        (near, 0.2, None),
        (far, 0.5, (0, 0)),
    ]


@pytest.mark.parametrize("ask", QUESTIONS)
def test_filters_keep_groups_and_solids_and_leave_out_a_body(ask):
    world = World()
    world.rules.block("hero", by="wall")
    world.rules.detect("hero", "coin")
    hero, wall, coin, off = [world.add((0, 0, 9, 9), g) for g in ("hero", "wall", "coin", "wall")]
    off.enabled = False
    assert ask(world) == [hero, wall, coin]
    assert ask(world, groups="coin") == [coin]
    assert ask(world, groups={"coin", "wall", "unheard of"}) == [wall, coin]
    assert ask(world, groups=["coin", "coin"]) == [coin]
    assert ask(world, groups=[]) == ask(world, groups="unheard of") == []
    assert ask(world, ignore=hero) == [wall, coin]
    assert ask(world, solid_to=hero) == [wall]
    assert ask(world, solid_to=hero, groups="coin") == ask(world, solid_to=wall) == []


@pytest.mark.parametrize("ask", QUESTIONS)
def test_a_body_is_not_solid_to_itself_or_to_one_that_ignores_it(ask):
    world = World()
    world.rules.block("crate", by="crate")
    first, second = world.add((0, 0, 9, 9), "crate"), world.add((0, 0, 9, 9), "crate")
    third = world.add((0, 0, 9, 9), "crate", ignore=first)
    assert ask(world, solid_to=third) == [second]


@pytest.mark.parametrize(("y_up", "down"), [(False, 1), (True, -1)])
@pytest.mark.parametrize("tiled", [False, True])
def test_one_way_direction_counts_only_with_solid_to(tiled, y_up, down):
    world = World(y_up=y_up)
    world.rules.block("hero", by="ledge")
    shape = Tiles(["-"], 10, (0, -5)) if tiled else (0, -5, 10, 10)
    ledge = world.add(shape, "ledge", one_way=not tiled)
    hero = world.add((50, -50 * down, 2, 2), "hero")
    above, below = (5, -20 * down), (5, 20 * down)
    assert world.raycast(below, above).body is ledge
    assert world.raycast(above, below, solid_to=hero).body is ledge
    assert world.raycast(below, above, solid_to=hero) is None
    assert world.raycast((-9, 0), (20, 0), solid_to=hero) is None


def test_a_listener_finds_what_it_has_just_changed():
    world, found = World(), []
    hero, coin = world.add((0, 0, 5, 5), "hero"), world.add((0, 0, 5, 5), "coin")

    @world.on_begin("hero", "coin")
    def collect(contact):
        coin.remove()
        hero.x = 100
        world.add((100, 0, 1, 1), "spark")
        found.extend(body.group for body in world.query((-500, -500, 1000, 1000)))

    world.step()
    assert found == ["hero", "spark"]


@pytest.mark.parametrize(
    ("ask", "error", "complaint"),
    [
        (lambda w: w.query(None), TypeError, "shape"),
        (lambda w: w.query_point(0, math.nan), ValueError, "y .* nan"),
        (lambda w: w.raycast((0, 0), (math.inf, 0)), ValueError, "end .* inf"),
        (lambda w: w.cast((0, 0, 1, 1), "1", 0), TypeError, "dx"),
        (lambda w: w.query_point(0, 0, groups=3), TypeError, "groups .* 3"),
        (lambda w: w.query_point(0, 0, ignore=3), TypeError, "ignore .* 3"),
        (
            lambda w: w.query_point(0, 0, solid_to=World().add((0, 0, 1, 1), "a")),
            ValueError,
            "world",
        ),
    ],
)
def test_a_bad_question_is_refused_with_the_reason(ask, error, complaint):
    with pytest.raises(error, match=complaint):
        ask(World())


def test_a_cast_polygon_hits_with_its_tip():
    world = World()
    world.add((20, -50, 5, 100), "wall")
    assert world.cast(Polygon([(0, 0), (10, 2), (0, 10)]), 20, 0).point == (20, 2)


@pytest.mark.parametrize("shape", [Circle(35, 5, 2), Polygon([(32, 2), (38, 2), (35, 8)])])
def test_a_cast_from_inside_names_the_tile_that_it_is_in(shape):
    world = World()
    world.add(Tiles(["######"], 10), "wall")
    assert world.cast(shape, 5, 0).cell == (3, 0)


def test_a_concave_cast_starts_inside_if_any_part_of_it_does():
    world = World()
    world.add((4, 2, 11, 13), "wall")
    hook = Polygon([(19, 11), (15, 11), (15, 7), (11, 7), (11, 3), (19, 3)])
    assert world.cast(hook, -11, 17).normal == (0, 0)


def test_a_tall_query_over_a_heap_finds_each_body_once():
    """It crosses more rows of cells than the heap's grid has buckets."""
    world = World()
    ids = world.bulk.add([(0, 0, 16, 16)] * 300, "heap").tolist()
    world.step()
    for height in range(20, 400, 10):
        assert [body.id for body in world.query((0, 0, 8, height))] == ids
        assert len(world.raycast_all((4, -1), (4, height))) == 300
