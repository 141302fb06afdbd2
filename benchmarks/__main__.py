"""`python -m benchmarks --help` says how to use it."""

import os

from benchmarks import interpreted, options
from benchmarks.game import WrongAnswer


def main() -> None:
    chosen = options.parse()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if chosen.interpreted:
        interpreted.ignore_compiled_modules()
    from benchmarks import suite  # imports abut, so it has to come after that choice

    try:
        suite.run(chosen)
    except WrongAnswer as error:
        raise SystemExit(f"Wrong answer from {error}") from error


if __name__ == "__main__":
    main()
