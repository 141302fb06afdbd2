"""Fuzzes the replay reader: every input must load, save and play, or raise ReplayError.

    pip install atheris
    python fuzz/fuzz_replays.py -max_total_time=60 [CORPUS_FOLDER...]

Other flags are libFuzzer's. An input may take 5 seconds and the process 1 GB. To repeat a
finding, give its file instead of a folder.
"""

import json
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["abut.check"]):
    import abut
    from abut.check._replay import ReplayError, parse_replay
    from abut.check._run import Run

CAPS = ["-timeout=5", "-rss_limit_mb=1024", "-max_len=4096"]
GOLDEN = Path(__file__).parent.parent / "tests" / "check" / "golden.replay"
LEVEL = abut.load_level(GOLDEN.with_suffix(".txt"))
STEPS_PLAYED = 30

# Changing bytes at random seldom leaves a file that parses, so most changes replace one value.
VALUE = re.compile(rb'"[^"\n]*"|-?\d+(?:\.\d+)?|true|false|\[[^][]*\]|\{[^{}]*\}')
ODD_NUMBERS = [0, -1, 1, 2, 0.5, 1e-7, 1e-320, 99_999, 1e9, 2**31, 10**400, 1e999, float("nan")]
ODD_VALUES = [*ODD_NUMBERS, *map(str, ODD_NUMBERS), None, True, [], {}, [[]], [{}], "", "\ud800"]
ODD_VALUES += ["name", "game", "9 left right jump up down", "\N{SUPERSCRIPT TWO} up", [1e9, 1e-9]]


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    generator = random.Random(seed)
    values = list(VALUE.finditer(data))
    if not values or generator.random() < 0.25:
        return atheris.Mutate(data, max_size)
    old = generator.choice(values)
    odd = json.dumps(generator.choice(ODD_VALUES)).encode()
    new = odd if generator.random() < 0.7 else generator.choice(values)[0]
    return (data[: old.start()] + new + data[old.end() :])[:max_size]


def try_replay(data: bytes) -> None:
    try:
        replay = parse_replay(data)
    except ReplayError:
        return
    assert parse_replay(replay.to_text().encode("ascii")) == replay, "saving changed it"
    if replay.hero is None:
        return
    try:
        run = Run(LEVEL, replay.hero)
    except abut.LevelError:  # the hero does not fit
        return
    for buttons in replay.inputs[:STEPS_PLAYED]:
        run.step(buttons)


def main() -> None:
    with tempfile.TemporaryDirectory() as seeds:
        shutil.copy(GOLDEN, seeds)
        arguments = [sys.argv[0], *CAPS, *sys.argv[1:]]
        if not any(Path(argument).is_file() for argument in sys.argv[1:]):
            arguments.append(seeds)
        atheris.Setup(arguments, try_replay, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
