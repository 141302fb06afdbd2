import pytest

from abut import Circle, Polygon, World


@pytest.mark.parametrize("lean", [0, 1e-7, 3e-6, 1e-5, 1e-4, 1e-2])
@pytest.mark.parametrize("way", [1, -1])
def test_ray_hits_a_segment_that_is_all_but_upright(lean, way):
    world = World()
    wall = world.add(Polygon([(0, 0), (lean, 2)]), "wall")
    for y in 0.1, 1, 1.9:
        assert world.raycast((-40 * way, y - 11), (40 * way, y + 11)).body is wall


@pytest.mark.parametrize("side", [1, -1])
def test_a_circle_whose_centre_lies_on_a_slanted_segment_touches_it(side):
    """Rounding can put the centre behind both of its faces."""
    world = World()
    line = world.add(Polygon([(40 * side, 40), (64 * side, 8)]), "line")
    for i in range(1, 32):
        assert world.query(Circle((40 + 0.75 * i) * side, 40 - i, 0.5)) == [line]
