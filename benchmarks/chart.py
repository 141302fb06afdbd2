"""A small chart of abut's speed-up over the fastest peer, for the README."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.figure import Figure

from benchmarks.races import RaceResult
from benchmarks.units import duration, times


def draw(results: Sequence[RaceResult], image_format: str) -> bytes:
    """One bar for each result, which needs a peer's time."""
    figure = Figure(figsize=(7, 0.75 + 0.25 * len(results)), dpi=130, layout="constrained")
    axes = figure.subplots()
    speedups = [result.speedup for result in results]
    bars = axes.barh([result.race.name for result in results], speedups, 0.68, color="#2a78c2")
    axes.bar_label(bars, [_label(result) for result in results], padding=4, fontsize=8)
    axes.axvline(1, color="#999999", linewidth=0.8, zorder=0)
    axes.set_title("How many times faster abut is than the fastest peer", loc="left", fontsize=10)
    axes.set_xticks([1], ["as fast"])
    axes.set_xlim(0, max(1, *speedups) * 1.75)  # leaves room for the labels
    axes.set_ylim(len(results) - 0.5, -0.5)
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)

    image = BytesIO()
    figure.savefig(image, format=image_format)
    return image.getvalue()


def _label(result: RaceResult) -> str:
    ours, theirs = (duration(result.timings[name].median) for name in ("abut", result.fastest_peer))
    return f"{times(result.speedup)}   {ours}; {result.fastest_peer} {theirs}"
