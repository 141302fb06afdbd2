"""The suite is quick and repeatable, unless ABUT_SLOW or ABUT_EXAMPLES asks for more."""

import os

import pytest
from hypothesis import HealthCheck, settings

import abut

HUNT = int(os.environ.get("ABUT_EXAMPLES") or 0)

settings.register_profile(
    "abut",
    max_examples=HUNT or (100 if abut.COMPILED else 15),
    derandomize=not HUNT,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("abut")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """The whole suite uses every core. For a few tests, starting workers would not pay."""
    option = config.option
    is_whole = not (option.file_or_dir or option.keyword or option.usepdb)
    is_free = config.pluginmanager.hasplugin("xdist") and option.numprocesses is None
    if is_whole and is_free and not hasattr(config, "workerinput"):
        option.numprocesses, option.dist = "auto", "worksteal"
    return (yield)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes seconds, and runs only if ABUT_SLOW is set")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("ABUT_SLOW"):
        pytest.skip("slow: set ABUT_SLOW=1")
