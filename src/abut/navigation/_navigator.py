"""The navigator: a map of where bodies of one kind can go."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from abut._body import Body
from abut._core import consts
from abut._scene import checks, query_calls
from abut._scene.convex import Point
from abut._scene.group_names import Group
from abut._scene.survey import Survey
from abut.navigation._side_map import SideMap
from abut.navigation._terrain import Terrain
from abut.navigation._top_map import TopMap

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Navigator:
    """Finds the way for bodies like one, among the solids that stand still.

    With a `Platformer` the world is seen from the side, and otherwise from above. It follows edits
    to the world by itself, and keeps nothing that a rollback would have to save.

    Args:
        body: The model, by its shape, its group's rules and its controller. It need not stay.
        avoid: A group to keep out of, or several.
    """

    def __init__(self, body: Body, avoid: Group | Iterable[Group] = ()) -> None:
        if not isinstance(body, Body):
            raise TypeError(f"body must be a Body, not {checks.show(body)}")
        self._avoid = query_calls.each_group(avoid)
        self._survey = Survey(body, self._avoid)
        self._world = self._survey.world
        self._made_for: tuple[int, float] | None = None
        self._update()

    def _update(self) -> TopMap | SideMap:
        survey = self._survey
        changed = survey.has_changed()
        made_for = survey.settings_count, self._world.dt if survey.is_driven else 0.0
        is_new = made_for != self._made_for
        if is_new:
            self._terrain = Terrain(survey)
            self._map = SideMap(survey, self._terrain) if survey.is_driven else TopMap(survey)
        elif not changed:
            return self._map
        self._made_for = None  # so that an interruption leaves no half-made map in use
        gone, come = self._terrain.update()
        if gone or come or is_new:
            self._map.update(gone, come)
        self._made_for = made_for
        return self._map

    def _flipped(self, point: Point) -> Point:
        """From the user's y to the maps', or back."""
        return (point[0], 0.0 - point[1]) if self._world.y_up else point

    def path(self, start: Sequence[float], goal: Sequence[float]) -> list[Point] | None:
        """The centres to pass through, from the start to the goal, or None if there is no way.

        From above, each leg is straight and free for the body. From the side, walks and climbs
        take turns with jumps and drops, between the floors under the two ends.

        An end at which the body would not fit is moved clear, by up to about half the body's size.
        Any deeper in a wall, it has no way.
        """
        ends = [self._flipped(checks.point(*each)) for each in (("start", start), ("goal", goal))]
        return [self._flipped(point) for point in self._update().path(*ends)] or None

    def directions(self, points: ArrayLike, goal: Sequence[float]) -> NDArray[np.float64]:
        """For each `(x, y)` row, the unit vector that starts its shortest way to the goal.

        It is `(0, 0)` at the goal, and where there is no way. Only for bodies seen from above.
        """
        flat = query_calls.checked_points("points", points)
        end = self._flipped(checks.point("goal", goal))
        top = self._update()
        if not isinstance(top, TopMap):
            raise ValueError("directions is for bodies seen from above; steer a Platformer instead")
        top.directions(flat, end, -1.0 if self._world.y_up else 1.0)
        return flat.reshape(-1, 2)  # type: ignore[no-any-return]

    def steer(self, body: Body, goal: Sequence[float], speed: float | None = None) -> bool:
        """Set a body's velocity, or the input of its `Platformer`. Call it before every step.

        Args:
            body: The model, or a body like it.
            goal: Where its centre should get to.
            speed: Its top speed. By default 8 times its height a second, or its `run_speed`.
                A `Platformer` still jumps at its full speed.

        Returns:
            False if there is no way. The body then stops, or if it is in the air, lands safely.
        """
        end = self._flipped(checks.point("goal", goal))
        most = None if speed is None else checks.size("speed", speed)
        current = self._update()
        self._survey.check_steerable(body)
        return current.steer(body, end, most)

    def _distance(self, start: Point, goal: Point) -> float | None:
        """The length of the shortest way from above. It is quick while the goal stays the same."""
        top = self._update()
        assert isinstance(top, TopMap)
        *_, length = top.heading(self._flipped(start), self._flipped(goal))
        return None if length == consts.FOREVER else length

    def _lines(
        self, left: float, low: float, right: float, high: float
    ) -> Iterator[tuple[list[Point], bool]]:
        """The map within some bounds, for debug drawing. Each line says whether it is a link."""
        top, bottom = (-high, -low) if self._world.y_up else (low, high)
        for points, is_link in self._update().lines((left, top, right, bottom)):
            yield [self._flipped(point) for point in points], is_link

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._survey.body, self._avoid)

    def __repr__(self) -> str:
        return f"<Navigator of {self._survey.body!r}>"
