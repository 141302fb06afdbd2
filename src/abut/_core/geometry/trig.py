"""Sine and cosine from their Taylor series, since those of the C library differ by platform."""

from __future__ import annotations

from abut._core import consts, native


def cos_sin(degrees: float) -> tuple[float, float]:
    """Exact at multiples of 90, and within a rounding or two elsewhere."""
    quarters = native.truncate(abs(degrees) / 90.0 + 0.5)
    x = (abs(degrees) - 90.0 * quarters) * consts.RADIAN
    cos = _cosine(x * x)
    sin = x * _sine_ratio(x * x)
    if quarters & 1:
        cos, sin = 0.0 - sin, cos
    if quarters & 2:
        cos, sin = 0.0 - cos, 0.0 - sin
    return cos, sin if degrees >= 0.0 else 0.0 - sin


def _cosine(square: float) -> float:
    tail = 1.0 / 479001600.0 - square * (1.0 / 87178291200.0 - square * (1.0 / 20922789888000.0))
    tail = 1.0 / 720.0 - square * (1.0 / 40320.0 - square * (1.0 / 3628800.0 - square * tail))
    return 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * tail))


def _sine_ratio(square: float) -> float:
    tail = 1.0 / 39916800.0 - square * (1.0 / 6227020800.0 - square * (1.0 / 1307674368000.0))
    tail = 1.0 / 5040.0 - square * (1.0 / 362880.0 - square * tail)
    return 1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * tail))


def rotate(x: float, y: float, cos: float, sin: float) -> tuple[float, float]:
    """Clockwise on the screen."""
    return x * cos - y * sin, x * sin + y * cos


def within_a_turn(degrees: float) -> float:
    """Less any whole turns. It keeps its sign."""
    return degrees - 360.0 * native.truncate(degrees / 360.0)
