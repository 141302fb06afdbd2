"""What a check found."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class CheckResult:
    """The answer for one level. It can be pickled.

    Attributes:
        path: The level's file, as it was given.
        status: `"reached"` if a route to a goal was found and played back. Otherwise
            `"exhausted"` if the search ran out of places to try, `"out_of_budget"` if it was cut
            short, or `"error"` if `check_levels` could not check the level. The search samples
            inputs, so no status says that a level is impossible.
        message: The same, as a sentence or two.
        replay: The proof, as the text of a replay file, or None.
        route_seconds: How long the proof takes to play, or None.
        pickups: How many pickups the level has.
        missed: The centre of each pickup that no route was found to.
        hero: The hero's settings, with the defaults filled in.
        moves: How much of the budget was spent.
        places: An `(n, 2)` array of places that the middle of the hero got to. None for an error.
        view: How the level was seen: `"side"` or `"top"`.
    """

    path: str
    status: Literal["reached", "exhausted", "out_of_budget", "error"]
    message: str
    replay: str | None = field(default=None, repr=False)
    route_seconds: float | None = None
    pickups: int = 0
    missed: tuple[tuple[float, float], ...] = ()
    hero: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)
    moves: int = 0
    places: NDArray[np.float64] | None = field(default=None, repr=False, compare=False)
    view: str = field(default="side", repr=False)

    @property
    def reached(self) -> bool:
        """Whether the level is shown to have a way to its goal."""
        return self.status == "reached"

    def __bool__(self) -> bool:
        """The same as `reached`, so that `assert check_level(path)` means what it says."""
        return self.reached
