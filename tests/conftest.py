"""Hypothesis is quick and repeatable, unless ABUT_EXAMPLES asks for a longer, unseeded hunt."""

import os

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
