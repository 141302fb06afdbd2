"""Figures as text."""


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if abs(seconds) >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.0f} ns"


def times(ratio: float) -> str:
    return f"{ratio:.3g}\N{MULTIPLICATION SIGN}"


def percent(fraction: float) -> str:
    return f"{fraction:.1%}"


def with_spread(text: str, spread: float | None) -> str:
    return text if spread is None else f"{text} ±{spread:.0%}"
