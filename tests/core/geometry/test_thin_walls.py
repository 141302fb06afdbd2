import pytest

from abut import Polygon, World


@pytest.mark.parametrize("lean", [0, 1e-7, 3e-6, 1e-5, 1e-4, 1e-2])
@pytest.mark.parametrize("way", [1, -1])
def test_ray_hits_a_segment_that_is_all_but_upright(lean, way):
    world = World()
    wall = world.add(Polygon([(0, 0), (lean, 2)]), "wall")
    for y in 0.1, 1, 1.9:
        assert world.raycast((-40 * way, y - 11), (40 * way, y + 11)).body is wall
