"""A small chart of abut's speed-up over the fastest peer, for the README."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.figure import Figure

from benchmarks.races import RaceResult
from benchmarks.units import duration, times

MEAN, P95 = "#2a78c2", "#9cc3e6"


def draw(results: Sequence[RaceResult], image_format: str) -> bytes:
    """Bars for each result, which needs a peer's time. Where the peer wins, they point left."""
    figure = Figure(figsize=(7.5, 1 + 0.33 * len(results)), dpi=130, layout="constrained")
    axes = figure.subplots()
    speedups = [1.0]
    for row, result in enumerate(results):
        bars = [(result.speedup, MEAN, "mean", _times_taken(result))]
        if result.speedup_p95:
            bars.append((result.speedup_p95, P95, "95th percentile", ""))
        for index, (speedup, colour, kind, remark) in enumerate(bars):
            y = row + 0.42 * (index - (len(bars) - 1) / 2)
            axes.barh(y, speedup - 1, 0.4, left=1, color=colour, label=None if row else kind)
            label = f" {times(speedup)}   {remark}"
            axes.text(max(1, speedup), y, label, va="center_baseline", fontsize=7.5)
            speedups.append(speedup)
    axes.axvline(1, color="#999999", linewidth=0.8)
    axes.set_title("How many times faster abut is than the fastest peer", loc="left", fontsize=10)
    axes.set_xscale("log")
    low, high = min(speedups) / 1.1, max(2, *speedups)
    axes.set_xticks([1], ["as fast"])
    axes.set_xlim(low, high * (high / low) ** 0.6)  # leaves room for the labels
    axes.minorticks_off()
    axes.set_yticks(range(len(results)), [result.race.name for result in results])
    axes.set_ylim(len(results) - 0.5, -0.5)
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
    figure.legend(loc="outside lower right", ncols=2, frameon=False, fontsize=8)

    image = BytesIO()
    figure.savefig(image, format=image_format)
    return image.getvalue()


def _times_taken(result: RaceResult) -> str:
    peer = result.peers[0]
    return f"{duration(result.cost.mean)}; {peer} {duration(result.timings[peer].mean)}"
