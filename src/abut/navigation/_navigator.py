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
from abut.navigation._terrain import Terrain, bounds_of, into, out_of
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
        self._begin(body, query_calls.each_group(avoid), None)

    def _begin(self, body: Body, avoid: list[Group], known: dict[str, Any] | None) -> None:
        self._avoid = avoid
        self._survey = Survey(body, avoid, known)
        self._world = self._survey.world
        self._made_for: tuple[int, float] | None = None
        self._update()

    def _update(self, steered: Body | None = None) -> TopMap | SideMap:
        """The map for a body as it stands, or for the model."""
        survey = self._survey
        changed = survey.has_changed()
        made_for = survey.settings_count, self._world.dt if survey.is_driven else 0.0
        is_new = made_for != self._made_for
        self._made_for = None  # so that an interruption leaves no half-made map in use
        if is_new:
            self._terrain = Terrain(survey)
            self._maps: dict[int, TopMap | SideMap] = {}  # by stance
        if is_new or changed:
            gone, come = self._terrain.update()
            for each in self._maps.values() if gone or come else ():
                each.update(gone, come)
        self._made_for = made_for
        stance = survey.stance if steered is None else survey.steered_stance(steered)
        return self._map_for(survey.stance if survey.is_driven else stance)

    def _toward(self, goal: Point, steered: Body | None = None) -> tuple[TopMap | SideMap, Point]:
        """The map for a goal, and the goal in its axes."""
        chart = self._update(steered)
        end = self._to_map(goal)
        return chart.toward(end) if isinstance(chart, TopMap) else chart, end

    def _map_for(self, stance: int) -> TopMap | SideMap:
        if stance not in self._maps:
            survey = self._survey
            new = SideMap(survey, self._terrain) if survey.is_driven else TopMap(survey, stance)
            new.update([], self._terrain.solids())
            self._maps[stance] = new
        return self._maps[stance]

    def _to_map(self, point: Point) -> Point:
        x, y = point
        point = (x, 0.0 - y) if self._world.y_up else point
        return into(self._survey.down, point) if self._survey.down else point

    def _to_world(self, points: list[Point]) -> list[Point]:
        if axes := self._survey.down:
            points = [out_of(axes, point) for point in points]
        return [(x, 0.0 - y) for x, y in points] if self._world.y_up else points

    def path(self, start: Sequence[float], goal: Sequence[float]) -> list[Point] | None:
        """The centres to pass through, from the start to the goal, or None if there is no way.

        From above, each leg is straight and free for the body. From the side, walks and climbs
        take turns with jumps and drops, between the floors under the two ends.

        An end at which the body would not fit is moved clear, by up to about half the body's size.
        Any deeper in a wall, it has no way.
        """
        first, last = checks.point("start", start), checks.point("goal", goal)
        chart, end = self._toward(last)
        path = chart.path(self._to_map(first), end)
        return self._to_world(path) or None

    def directions(self, points: ArrayLike, goal: Sequence[float]) -> NDArray[np.float64]:
        """For each `(x, y)` row, the unit vector that starts its shortest way to the goal.

        It is `(0, 0)` at the goal, and where there is no way. Only for bodies seen from above.
        """
        flat = query_calls.checked_points("points", points)
        top, end = self._toward(checks.point("goal", goal))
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
        end = checks.point("goal", goal)
        most = None if speed is None else checks.size("speed", speed)
        if not isinstance(body, Body):
            raise TypeError(f"body must be a Body, not {checks.show(body)}")
        chart, end = self._toward(end, body)
        return chart.steer(body, end, most)

    def _distance(self, start: Point, goal: Point) -> float | None:
        """The length of the shortest way from above. It is quick while the goal stays the same."""
        top = self._update()
        assert isinstance(top, TopMap)
        *_, length = top.heading(self._to_map(start), self._to_map(goal))
        return None if length == consts.FOREVER else length

    def _lines(
        self, left: float, low: float, right: float, high: float
    ) -> Iterator[tuple[list[Point], bool]]:
        """The map within some bounds, for debug drawing. Each line says whether it is a link."""
        lines = self._update().lines(bounds_of(map(self._to_map, [(left, low), (right, high)])))
        for points, is_link in lines:
            yield self._to_world(points), is_link

    def __reduce__(self) -> tuple[Any, ...]:
        body: Any = self._survey.body
        known = None if body.alive else self._survey.recall()
        return _unpickled, (type(self), body, self._avoid, known)

    def __repr__(self) -> str:
        return f"<Navigator of {self._survey.body!r}>"


def _unpickled(
    kind: type[Navigator], body: Body, avoid: list[Group], known: dict[str, Any] | None
) -> Navigator:
    navigator = kind.__new__(kind)
    navigator._begin(body, avoid, known)
    return navigator
