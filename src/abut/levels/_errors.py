"""The error for a level that cannot be used, and the wording of its messages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_MOST_LISTED = 30


class LevelError(ValueError):
    """A level cannot be used. The message names the file and the cause."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` before the message of any LevelError raised inside."""
    try:
        yield
    except LevelError as error:
        raise LevelError(f"{place}: {error}") from None


def listed(names: Iterable[str]) -> str:
    """Names to choose from, each once, for a message."""
    distinct = [repr(name) for name in dict.fromkeys(names) if name]
    rest = len(distinct) - _MOST_LISTED
    return (", ".join(distinct[:_MOST_LISTED]) or "none") + (f" and {rest} more" * (rest > 0))
