"""When memory runs out, the error says so, and a refused call changes nothing."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")

PRELUDE = """
import contextlib, resource
import abut

@contextlib.contextmanager
def running_out_of_memory():
    limits = resource.getrlimit(resource.RLIMIT_AS)
    with open("/proc/self/statm") as sizes:
        in_use = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**20, limits[1]))
    try:
        yield
    except MemoryError:
        return
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
    raise AssertionError("there was enough")

world = abut.World()
"""


def run(script):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("call", ["world.add(huge, 'ground')", "body.shape = huge"])
def test_tiles_that_do_not_fit_change_nothing(call):
    run(f"""
        body = world.add(abut.Tiles(["#-"], 8), "ground")
        huge = abut.Tiles(["#" * 2000] * 2000, 8)
        before = world.digest()
        with running_out_of_memory():
            {call}
        assert world.digest() == before
        assert world.query((0, 0, 4, 4)) == [body]
    """)


def test_a_step_does_not_blame_the_limit_on_pairs():
    run("""
        world.rules.detect("dust", "dust")
        ids = world.bulk.add([(20 * i, 0, 9, 9) for i in range(1500)], "dust")
        world.step()
        world.bulk.set(ids, "x", 0)
        with running_out_of_memory():
            world.step()
        assert len(world) == 1500
    """)
