"""What the fuzzers share: their command line, their caps, and a way to change text files.

    pip install atheris
    python fuzz/fuzz_levels.py -max_total_time=120 [CORPUS_FOLDER...]

The flags are libFuzzer's. An input may take 5 seconds and the process 1 GB. To repeat a finding,
give its file instead of a folder.
"""

import json
import random
import re
import sys
from pathlib import Path

import atheris

CAPS = ["-timeout=5", "-rss_limit_mb=1024"]

VALUE = re.compile(rb'"[^"\n]*"|-?\d+(?:\.\d+)?|true|false|\[[^][]*\]|\{[^{}]*\}')
ODD_NUMBERS = [0, -1, 1, 2, 0.5, 1e-7, 1e-320, 4096, 99_999, 1e9, -1e9, 2**31, 2**31 + 2, 10**400]
ODD_NUMBERS += [float("inf"), float("nan")]
ODD_VALUES = [*ODD_NUMBERS, *map(str, ODD_NUMBERS), None, True, [], {}, [[]], [{}]]
ODD_VALUES += ["", "\0", "\ud800"]


def value_mutator(more_values):
    """Changing bytes at random seldom leaves a file that parses, so this mostly swaps one value."""
    odd_values = [*ODD_VALUES, *more_values]

    def mutate(data, max_size, seed):
        generator = random.Random(seed)
        values = list(VALUE.finditer(data))
        if not values or generator.random() < 0.25:
            return atheris.Mutate(data, max_size)
        old = generator.choice(values)
        odd = json.dumps(generator.choice(odd_values)).encode()
        new = odd if generator.random() < 0.7 else generator.choice(values)[0]
        return (data[: old.start()] + new + data[old.end() :])[:max_size]

    return mutate


def fuzz(try_input, *flags, seeds=None, **options):
    """Run until stopped. `seeds` is a folder of first inputs, and `options` go to Atheris."""
    arguments = [sys.argv[0], *CAPS, *flags, *sys.argv[1:]]
    if seeds and not any(Path(argument).is_file() for argument in sys.argv[1:]):
        arguments.append(str(seeds))
    atheris.Setup(arguments, try_input, **options)
    atheris.Fuzz()
