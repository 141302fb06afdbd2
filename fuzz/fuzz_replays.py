"""Fuzzes the replay reader: every input must load, save and play, or raise ReplayError.

See harness.py for how to run it.
"""

import shutil
import tempfile
from pathlib import Path

import atheris
import harness

with atheris.instrument_imports(include=["abut.check"]):
    import abut
    from abut.check._replay import ReplayError, parse_replay
    from abut.check._run import Run

GOLDEN = Path(__file__).parent.parent / "tests" / "check" / "golden.replay"
LEVELS = {view: abut.load_level(GOLDEN.with_suffix(".txt"), view=view) for view in ("side", "top")}
STEPS_PLAYED = 30
ODD_VALUES = [
    "top",
    "name",
    "game",
    "9 left right jump up down",
    "\N{SUPERSCRIPT TWO} up",
    [1e9, 1e-9],
]


def try_replay(data: bytes) -> None:
    try:
        replay = parse_replay(data)
    except ReplayError:
        return
    assert parse_replay(replay.to_text().encode("ascii")) == replay, "saving changed it"
    if replay.hero is None:
        return
    try:
        run = Run(LEVELS[replay.view], replay.hero, as_first_release=replay.version == 1)
    except abut.LevelError:  # the hero does not fit
        return
    for buttons in replay.inputs[:STEPS_PLAYED]:
        run.step(buttons)


def main() -> None:
    with tempfile.TemporaryDirectory() as seeds:
        for golden in GOLDEN.parent.glob("*.replay"):
            shutil.copy(golden, seeds)
        mutate = harness.value_mutator(ODD_VALUES)
        harness.fuzz(try_replay, "-max_len=4096", seeds=seeds, custom_mutator=mutate)


if __name__ == "__main__":
    main()
