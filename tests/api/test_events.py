from collections.abc import Sequence

import pytest

from abut import Circle, Polygon, Tiles, World

PHASES = ("end", "begin", "stay")


class Ear:
    """An owner that notes down what it hears."""

    def __init__(self, heard):
        self.heard = heard

    def on_collision_begin(self, contact):
        self.heard.append(("begin", contact.body.id, contact.other.id))

    def on_collision_stay(self, contact):
        self.heard.append(("stay", contact.body.id, contact.other.id))

    def on_collision_end(self, contact):
        self.heard.append(("end", contact.body.id, contact.other.id))


@pytest.fixture
def world():
    world = World(dt=1)
    world.rules.detect("a", "b")
    return world


def phases(events):
    return [phase for phase in PHASES for _ in getattr(events, phase)]


def shooting_range(world, owner=None):
    """A bullet that will cross three targets, the last made first."""
    bullet = world.add((0, 0, 2, 2), "a", velocity=(100, 0), owner=owner)
    return bullet, [world.add((x, 0, 2, 2), "b") for x in (72, 52, 22)]


@pytest.mark.parametrize(
    ("shape", "touches"),
    [
        ((10, 0, 5, 5), True),
        ((10, 10, 5, 5), True),
        ((5, 5, 0, 0), True),
        ((10.00001, 0, 5, 5), False),
        (Circle(13, 14, 5), True),
        (Circle(13, 14, 4.999), False),
        (Polygon([(20, 0), (0, 20)]), True),
        (Tiles(["#"], 5, (10, 10)), True),
    ],
)
def test_sharing_an_edge_or_a_corner_is_touching(world, shape, touches):
    world.add((0, 0, 10, 10), "a")
    world.add(shape, "b")
    assert phases(world.step()) == ["begin"] * touches
    assert phases(world.step()) == ["stay"] * touches


def test_a_tenth_and_two_tenths_meet_three_tenths(world):
    world.add((0, 0, 0.3, 1), "a")
    world.add((0.1 + 0.2, 0, 1, 1), "b")
    assert phases(world.step()) == ["begin"]


def test_bodies_that_never_move_stay_in_contact(world):
    world.add((0, 0, 5, 5), "a")
    world.add((0, 0, 5, 5), "b")
    assert [phases(world.step()) for _ in range(60)] == [["begin"]] + [["stay"]] * 59


def test_a_bullet_through_a_trigger_begins_in_that_step_and_ends_in_the_next(world):
    world.add((0, 0, 2, 2), "a", velocity=(1e8, 0))
    world.add((500, -5, 0, 10), "b")
    assert [phases(world.step()) for _ in range(3)] == [["begin"], ["end"], []]


def test_paths_that_cross_at_different_times_do_not_touch(world):
    world.add((0, 20, 2, 2), "a", velocity=(100, 0))
    world.add((80, 0, 2, 2), "b", velocity=(0, 100))
    assert phases(world.step()) == []


def test_leaving_and_bouncing_back_within_a_step_is_an_end_and_a_begin(world):
    world.rules.block("a", by="wall", bounce=1)
    ball = world.add((0, 0, 2, 2), "a")
    pad = world.add((0, 0, 2, 2), "b")
    world.add((12, -5, 2, 10), "wall")
    world.step()
    ball.vx = 20
    events = world.step()
    assert [contact.other for contact in events.end] == [pad]
    assert [contact.time for contact in events.begin] == pytest.approx([0.5, 0.9])
    assert events.stay == []


@pytest.mark.parametrize(
    ("part", "removed"),
    [
        (lambda world, body: body.remove(), True),
        (lambda world, body: world.clear(), True),
        (lambda world, body: world.bulk.remove([body.id]), True),
        (lambda world, body: setattr(body, "enabled", False), False),
        (lambda world, body: setattr(body, "x", 50), False),
        (lambda world, body: setattr(body, "size", (1, 1)), False),
        (lambda world, body: setattr(body, "group", "c"), False),
        (lambda world, body: world.rules.toggle("a", "b"), False),
    ],
)
@pytest.mark.parametrize("wait", [1, 60])
def test_however_bodies_are_parted_their_contact_ends_once(world, part, removed, wait):
    heard = []
    world.on_end("a", "b")(heard.append)
    body = world.add((0, 0, 5, 5), "a")
    world.add((4, 0, 5, 5), "b")
    for _ in range(wait):
        world.step()
    part(world, body)
    assert heard == []
    assert [phases(world.step()) for _ in range(3)] == [["end"], [], []]
    assert [(contact.body, contact.removed) for contact in heard] == [(body, removed)]


@pytest.mark.parametrize("y_up", [False, True])
def test_a_begin_describes_the_first_touch_and_a_stay_the_least_overlap(y_up):
    world = World(dt=1, y_up=y_up)
    world.rules.detect("a", "b")
    diver = world.add((0, 0, 10, 10), "a", velocity=(0, 40))
    pool = world.add((8, 20, 50, 100), "b")
    (begin,) = world.step().begin
    (stay,) = world.step().stay
    assert (begin.body, begin.other, begin.cell, begin.removed) == (diver, pool, None, False)
    assert (begin.time, begin.point, begin.normal) == (0.25, (9, 20), (0, -1))
    assert stay.normal == (-1, 0)


def test_a_handler_gets_the_body_of_its_first_group(world):
    heard = []
    world.on_begin("b", "a")(heard.append)
    world.on_begin("a", "b")(heard.append)
    a, b = world.add((0, 0, 5, 5), "a"), world.add((5, 0, 5, 5), "b")
    world.step()
    assert [(c.body, c.other, c.normal) for c in heard] == [(b, a, (1, 0)), (a, b, (-1, 0))]


def test_a_handler_detects_an_ignored_pair_but_leaves_a_blocked_one():
    world = World()
    world.rules.block("a", by="wall")
    assert world.on_stay("a", "b")(print) is print
    world.on_end("a", "wall")(print)
    assert world.rules.detects("a", "b")
    assert world.rules.blocks("a", by="wall")


def test_owners_hear_on_both_sides(world):
    heard = []
    world.add((0, 0, 5, 5), "a", owner=Ear(heard), velocity=(4, 0))
    world.add((4, 0, 5, 5), "b").owner = Ear(heard)
    for _ in range(4):
        world.step()
    order = ("begin", "stay", "end")
    assert heard == [(phase, *pair) for phase in order for pair in ((0, 1), (1, 0))]


def test_ends_come_first_then_begins_by_time_then_stays(world):
    heard = []
    bullet, _ = shooting_range(world, Ear(heard))
    world.add((-5, 0, 500, 2), "b")
    world.add((0, 0, 1, 1), "b")
    world.add((22, 1, 2, 2), "b")
    bullet.vx = 0
    world.step()
    heard.clear()
    bullet.vx = 100
    world.step()
    begins = [("begin", 0, other) for other in (3, 6, 2, 1)]
    assert heard == [("end", 0, 5), *begins, ("stay", 0, 4)]


@pytest.mark.parametrize(
    "vanish",
    [
        lambda body: body.remove(),
        lambda body: setattr(body, "enabled", False),
        lambda body: setattr(body, "center", (0, -500)),
    ],
)
def test_a_bullet_that_vanishes_hits_only_the_nearest_target(world, vanish):
    bullet, targets = shooting_range(world)
    world.on_begin("a", "b")(lambda contact: vanish(contact.body))
    assert [contact.other for contact in world.step().begin] == [targets[2]]
    assert [(c.body, c.other) for c in world.step().end] == [(bullet, targets[2])]
    assert phases(world.step()) == []


def test_a_contact_reaches_all_its_listeners_though_the_first_removes_the_body(world):
    heard = []
    shooting_range(world)
    world.on_begin("a", "b")(lambda contact: world.clear())
    world.on_begin("b", "a")(lambda contact: heard.append(contact.body.id))
    world.step()
    assert heard == [3]


def test_a_listener_that_another_registers_hears_the_contact_at_hand(world):
    heard = []
    world.add((0, 0, 5, 5), "a")
    world.add((0, 0, 5, 5), "b")
    world.on_begin("a", "b")(lambda contact: world.on_begin("a", "b")(heard.append))
    world.step()
    assert [(contact.body.id, contact.other.id) for contact in heard] == [(0, 1)]


def test_a_body_added_by_a_listener_meets_things_in_the_next_step(world):
    world.add((0, 0, 5, 5), "a")
    world.add((0, 0, 5, 5), "b")
    world.rules.detect("a", "spark")
    world.on_begin("a", "b")(lambda contact: world.add((0, 0, 1, 1), "spark"))
    assert phases(world.step()) == ["begin"]
    assert phases(world.step()) == ["begin", "stay"]


def test_after_a_listener_raises_the_next_step_goes_on_with_the_next_listener(world):
    heard = []
    bullet, _ = shooting_range(world)

    @world.on_begin("a", "b")
    def fail_once(contact):
        heard.append(("first", contact.other.id))
        if len(heard) == 1:
            raise ZeroDivisionError

    world.on_begin("a", "b")(lambda c: heard.append(("second", c.other.id, c.body.x)))
    with pytest.raises(ZeroDivisionError):
        world.step()
    assert (heard, bullet.x) == ([("first", 3)], 100)
    assert phases(world.step()) == ["end"] * 3
    assert heard == [call for id in (3, 2, 1) for call in (("first", id), ("second", id, 100))]


@pytest.mark.parametrize(
    "call", [lambda w: w.step(), lambda w: w.advance(1), lambda w: w.restore(w.snapshot())]
)
def test_a_listener_cannot_step_or_restore(world, call):
    shooting_range(world)
    world.on_begin("a", "b")(lambda contact: call(world))
    with pytest.raises(RuntimeError, match="from a listener"):
        world.step()


def test_events_are_sequences(world):
    _, targets = shooting_range(world)
    events = world.step()
    assert isinstance(events.begin, Sequence)
    assert (len(events.begin), bool(events.end)) == (3, False)
    assert events.begin[-1].other is targets[0]
    assert events.begin[:2] == list(events.begin)[:2]
    assert [events.begin.index(contact) for contact in reversed(events.begin)] == [2, 1, 0]
    assert events.begin.count(events.begin[0]) == 1
    assert events.begin.ids.tolist() == [[0, 3], [0, 2], [0, 1]]
    assert events.end.ids.shape == (0, 2)


@pytest.mark.parametrize("go_on", [lambda w: w.step(), lambda w: w.restore(w.snapshot())])
def test_events_must_first_be_read_before_the_world_goes_on(world, go_on):
    shooting_range(world)
    events = world.step()
    first = events.begin[0]
    go_on(world)
    assert (events.begin[0], first.time, first.other.id) == (first, 0.2, 3)
    with pytest.raises(RuntimeError, match="before the next step"):
        len(events.stay)


def test_a_stay_read_late_still_describes_its_step(world):
    body = world.add((0, 0, 5, 5), "a")
    world.add((5, 0, 5, 5), "b")
    world.step()
    events = world.step()
    body.center = (7, 500)
    assert [(contact.point, contact.normal) for contact in events.stay] == [((5, 2.5), (-1, 0))]


def test_a_body_lists_its_contacts_from_its_own_side(world):
    left, right = world.add((0, 0, 5, 5), "b"), world.add((10, 0, 5, 5), "b")
    hero = world.add((5, 0, 5, 5), "a")
    world.step()
    seen = [(contact.body, contact.other, contact.normal) for contact in hero.contacts]
    assert seen == [(hero, left, (1, 0)), (hero, right, (-1, 0))]
    left.remove()
    assert [contact.other for contact in hero.contacts] == [right]


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize(
    ("box", "velocity", "cell"),
    [((-20, 2, 5, 26), (99, 0), (0, 0)), ((50, 12, 5, 6), (-99, 0), (2, 1))],
)
def test_the_cell_is_the_first_tile_touched_with_ties_by_row(box, velocity, cell, y_up):
    world = World(dt=1, y_up=y_up)
    world.rules.detect("a", "b")
    world.add(Tiles(["###"] * 3, 10), "b")
    world.add(box, "a", velocity=velocity)
    assert world.step().begin[0].cell == cell
