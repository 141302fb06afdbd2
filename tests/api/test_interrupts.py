"""Wherever Ctrl-C strikes the interpreted build, a call is either finished or not begun."""

import signal
import sys
from itertools import count

import pytest

import abut
from abut import Circle, Tiles, World

pytestmark = pytest.mark.skipif(abut.COMPILED, reason="compiled code is never interrupted")


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler


def new_world():
    world = World(dt=0.1)
    world.rules.block("ball", by="ground")
    world.add(Tiles(["###"], 8, (0, 8)), "ground")
    for x in (4, 12):
        world.add(Circle(x, 5, 2), "ball", gravity=900)
    return world


def is_interrupted(call, moment):
    """Press Ctrl-C as the function with this number is entered, if there are that many."""
    entered = count()

    def watch(frame, event, argument):
        if event == "call" and next(entered) == moment:
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(watch)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    assert next(entered) <= moment, "Ctrl-C was lost"
    return False


def saved_later():
    world = new_world()
    world.step()
    world[1].remove()
    world[0].shape[0, 0] = " "
    return world.snapshot()


def future_of(world):
    world.step()
    world.step()
    return world.digest()


CALLS = {
    "step": lambda world, saved: world.step(),
    "restore": lambda world, saved: world.restore(saved),
    "add": lambda world, saved: world.add(Circle(20, 5, 2), "ball", gravity=900),
    "move": lambda world, saved: world[1].move(3, 9),
}


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_leaves_the_world_whole(name):
    call, saved, finished = CALLS[name], saved_later(), new_world()
    call(finished, saved)
    futures = {future_of(new_world()), future_of(finished)}
    moment = 0
    while True:
        world = new_world()
        if not is_interrupted(lambda: call(world, saved), moment):  # noqa: B023
            break
        assert future_of(world) in futures, moment
        moment += 1 + moment // 8
    assert moment > 20
