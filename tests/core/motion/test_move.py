"""`Body.move`: a swept move between steps."""

from support.stage import Grid

from abut import Polygon


def test_move_slides_and_leaves_the_velocity_alone(stage):
    wall = stage.solid((26, -100, 8, 200))
    actor = stage.actor((0, 0, 16, 16), velocity=(3, 4))
    (hit,) = actor.move(40, 20)
    assert (hit.body, hit.time, hit.normal, hit.blocked) == (wall, 0.25, (-1, 0), True)
    assert (actor.place, actor.velocity, actor.on_wall) == ((10, 20), (3, 4), 1)
    assert stage.query((20, 30, 1, 1)) == [actor]


def test_move_lists_zones_on_the_way_in_order(stage):
    far, near = stage.zone((58, 0, 1, 8)), stage.zone((28, 0, 1, 8))
    stage.zone((95, 0, 1, 8))
    wall = stage.solid((88, 0, 1, 8))
    hits = stage.actor((0, 0, 8, 8)).move(100, 0)
    assert [(hit.body, hit.time, hit.blocked) for hit in hits] == [
        (near, 0.2, False),
        (far, 0.5, False),
        (wall, 0.8, True),
    ]


def test_next_step_sees_only_where_a_move_ended(stage):
    stage.zone((28, 0, 1, 8))
    goal = stage.zone((100, 0, 8, 8))
    actor = stage.actor((0, 0, 8, 8))
    stage.step()
    actor.move(100, 0)
    (begin,) = stage.step().begin
    assert goal.body in (begin.body, begin.other)


def test_move_does_not_replace_the_last_steps_hits(stage):
    floor = stage.solid((-50, 20, 100, 8))
    stage.solid((26, -100, 8, 120))
    actor = stage.actor((0, 0, 16, 16), vy=10)
    stage.step()
    actor.move(40, 0)
    assert [hit.body for hit in actor.hits] == [floor]


def test_move_adds_no_gravity(stage):
    actor = stage.actor((0, 0, 16, 16), gravity=5)
    assert actor.move(7, 0) == []
    assert actor.place == (7, 0)


def test_move_follows_a_hill(stage):
    stage.solid(Grid(["  /\\   ", "#######"]))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step()
    actor.move(80, 0)
    assert (actor.place, actor.on_floor) == ((80, 0), True)


def test_move_down_onto_a_slope_does_not_slide(stage):
    stage.solid(Polygon([(0, 100), (100, 50), (100, 100)]))
    actor = stage.actor((4, 0, 16, 16), gravity=1)
    actor.move(0, 500)
    assert (actor.x, actor.bottom, actor.on_floor) == (4, 90, True)


def test_move_down_into_the_floor_reports_it(stage):
    floor = stage.solid((-50, 16, 100, 8))
    actor = stage.actor((0, 0, 16, 16), gravity=1)
    stage.step()
    assert [(hit.body, hit.time) for hit in actor.move(0, 1)] == [(floor, 0)]


def test_move_bounces(stage):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((26, -100, 8, 200))
    ball = stage.actor((0, 0, 16, 16))
    ball.move(40, 0)
    assert ball.x == -20


def test_moved_lift_carries_riders_on_riders(stage):
    stage.rules.block("hat", by="actor")
    lift = stage.solid((-32, 16, 96, 8))
    rider = stage.actor((0, 0, 16, 16), gravity=1, vx=1)
    hat = stage.add((0, -8, 16, 8), "hat", gravity=1)
    for dx, dy in [(10, 0), (5, 30), (-5, -100)]:
        lift.move(dx, dy)
        assert rider.rests_on(lift) and hat.rests_on(rider)
    assert (rider.place, hat.place, rider.vx) == ((10, -70), (10, -78), 1)


def test_moved_lift_does_not_run_its_belt(stage):
    belt = stage.solid((-32, 16, 96, 8), surface_speed=3)
    rider = stage.actor((0, 0, 16, 16), gravity=1)
    belt.move(0, -5)
    assert rider.place == (0, -5)


def test_moved_piston_pushes_a_chain_then_crushes_it(stage):
    stage.rules.block("actor", by="actor")
    piston = stage.solid((-48, 0, 40, 16))
    first, second = stage.actor((0, 0, 16, 16)), stage.actor((20, 0, 16, 16))
    stage.solid((100, -50, 8, 100))
    piston.move(58, 0)
    assert (first.x, second.x, first.crushed) == (50, 66, False)
    piston.move(25, 0)
    assert (first.x, second.x, first.crushed) == (68, 84, True)
    assert first.body in stage.step().crushed
    assert stage.step().crushed == []


def test_body_that_nothing_blocks_moves_the_whole_way(stage):
    stage.solid((26, -100, 8, 200))
    ghost = stage.add((0, 0, 16, 16), "ghost")
    assert ghost.move(100, 0) == []
    assert ghost.x == 100
