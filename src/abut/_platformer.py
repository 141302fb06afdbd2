# cython: nonecheck=True, boundscheck=True
"""A platformer character's controls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from abut._core import consts
from abut._core.snapshot import character_state
from abut._scene import checks, group_names
from abut._scene.group_names import Group
from abut._scene.scene import Handle, Scene

if TYPE_CHECKING:
    from abut._body import Body

T = TypeVar("T")
State = Literal["idle", "run", "jump", "fall", "wall_slide", "climb"]
STATES: tuple[State, ...] = ("idle", "run", "jump", "fall", "wall_slide", "climb")


class _Option(Generic[T]):
    """An option, which lives in the world and can be changed at any time."""

    def __init__(self, name: str, doc: str) -> None:
        self._name = name
        self.__doc__ = doc

    def __get__(self, hero: Platformer | None, owner: type | None = None) -> T:
        option: Any = self if hero is None else hero._option(self._name)
        return option  # type: ignore[no-any-return]

    def __set__(self, hero: Platformer, value: T) -> None:
        hero._configure({self._name: _check_option(self._name, value)}, False)


class _Controls:
    """The compiled half of `Platformer`, which is left a plain class to keep its true signature."""

    def _bind(self, handle: Handle) -> None:
        self._handle = handle

    def input(
        self, move: float = 0.0, jump: bool = False, up: bool = False, down: bool = False
    ) -> None:
        """State what is held, until the next call. A tap of jump between two steps is not lost.

        Args:
            move: From -1 for left to 1 for right.
            jump: A jump needs a fresh press. With `down`, it drops through a one-way floor.
            up: Climbs a ladder.
            down: Climbs down.
        """
        direction = checks.in_range("move", checks.real("move", move), -1.0, 1.0)
        jumps = checks.flag("jump", jump)
        rises = checks.flag("up", up)
        sinks = checks.flag("down", down)
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            scene.engine.controllers.hold(self._row(scene), direction, jumps, rises, sinks)
        finally:
            scene.leave()

    @property
    def body(self) -> Body:
        """The body that it drives."""
        return self._handle  # type: ignore[return-value]

    @property
    def state(self) -> State:
        """What to animate after the last step: idle, run, jump, fall, wall_slide or climb."""
        return STATES[self._column("state")]  # type: ignore[no-any-return]

    @property
    def facing(self) -> int:
        """-1 for left or 1 for right: the way that it was last steered."""
        return int(self._column("facing"))

    def _save(self) -> bytes:
        """The hero's whole state, for a search to come back to. It is no stored format."""
        scene: Scene = self._handle._scene
        scene.check_free()
        return character_state.save(scene.engine.controllers, self._row(scene))

    def _load(self, state: bytes) -> None:
        """Take on what `_save` gave, for a hero of the same size and options."""
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            row = self._row(scene)
            scene.engine.events.describe_all()
            scene.fields.teleported(self._handle._slot)
            character_state.load(scene.engine.controllers, row, state)
            scene.engine.index.place(self._handle._slot)
        finally:
            scene.leave()

    def _row(self, scene: Scene) -> int:
        row = scene.bodies.controller[scene.slot_of("the body", self._handle)]
        if row == consts.NONE:
            raise ValueError(REWOUND)
        return row

    def _column(self, name: str) -> Any:
        scene: Scene = self._handle._scene
        scene.check_free()
        if self._handle._slot == consts.NONE:
            controls = self._handle._remains.controls
            if controls:
                return controls[name]
        elif scene.bodies.controller[self._handle._slot] != consts.NONE:
            row = scene.bodies.controller[self._handle._slot]
            return scene.engine.controllers.get(name, row)
        raise ValueError(REWOUND)

    def _option(self, name: str) -> Any:
        value = self._column(name)
        if name == "ladders":
            return None if value == consts.NONE else self._handle._scene.groups.names[value]
        return bool(value) if name == "wall_jump" else value

    def _configure(self, options: dict[str, Any], fresh: bool) -> None:
        gravity = None
        if "jump_height" in options or "jump_time" in options:
            height = options.get("jump_height") or self._option("jump_height")
            gravity = _gravity(height, options.get("jump_time") or self._option("jump_time"))
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            slot = self._drivable_slot(scene)
            row = consts.NONE if fresh else self._row(scene)
            if "ladders" in options:
                label, name = options["ladders"]
                options["ladders"] = (
                    consts.NONE if name is None else scene.groups.register(label, name)
                )
            if fresh:
                row = scene.engine.controllers.attach(slot)
                self._handle._controller = self
            for option, value in options.items():
                scene.engine.controllers.set(option, row, value)
            if gravity is not None:
                scene.fields.write(slot, consts.F_GRAVITY, gravity)
        finally:
            scene.leave()

    def _drivable_slot(self, scene: Scene) -> int:
        slot = scene.slot_of("body", self._handle)
        if scene.bodies.kind[slot] >= consts.POLYGON or scene.bodies.has(slot, consts.CHILD):
            raise ValueError(
                f"body must be a box or circle with no parent: body {self._handle._id}"
            )
        return slot

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._handle, "controller")

    def __repr__(self) -> str:
        return f"<Platformer of {self._handle!r}>"


class Platformer(_Controls):
    """Runs and jumps a body, from inside the step. Tell it what is held with `input`.

    It sets the body's gravity to `2 * jump_height / jump_time**2`. Velocity that the game assigns
    is kept, so springs, stomps and knock-back are just `body.velocity = ...`.

    Every option is also an attribute that can be changed. All are in world units and seconds.

    Args:
        body: A box or a circle, in a group that something blocks.
        run_speed: The top speed. By default 8 times the body's height.
        jump_height: How high a held jump goes. By default 2.5 times the body's height.
        jump_time: How long a held jump takes to reach that height.
        acceleration: For speeding up and slowing down. By default 11 times `run_speed`.
        air_control: The share of `acceleration` that is left in the air, from 0 to 1.
        coyote_time: How long after leaving a floor, or a wall, a jump still works.
        jump_buffer: How long before landing a press still counts.
        jump_cut: The share of the upward speed that is left when jump is let go, from 0 to 1.
        corner_correction: How far a rising body is shifted around the corner of a ceiling.
            By default a third of its width.
        air_jumps: How many more jumps there are before landing.
        wall_jump: Whether it slides down walls and jumps off them.
        ladders: The group whose bodies can be climbed.
    """

    run_speed = _Option[float]("run_speed", "The top speed.")
    jump_height = _Option[float]("jump_height", "How high a held jump goes.")
    jump_time = _Option[float]("jump_time", "How long a held jump rises.")
    acceleration = _Option[float]("acceleration", "For speeding up and slowing down.")
    air_control = _Option[float]("air_control", "The share of `acceleration` left in the air.")
    coyote_time = _Option[float]("coyote_time", "How late after a ledge a jump still works.")
    jump_buffer = _Option[float]("jump_buffer", "How early before landing a press still counts.")
    jump_cut = _Option[float]("jump_cut", "The share of upward speed left when jump is let go.")
    corner_correction = _Option[float]("corner_correction", "The shift around a ceiling's corner.")
    air_jumps = _Option[int]("air_jumps", "How many more jumps there are before landing.")
    wall_jump = _Option[bool]("wall_jump", "Whether it slides down walls and jumps off them.")
    ladders = _Option["Group | None"]("ladders", "The group whose bodies can be climbed.")

    def __init__(
        self,
        body: Body,
        run_speed: float | None = None,
        jump_height: float | None = None,
        jump_time: float = 0.36,
        *,
        acceleration: float | None = None,
        air_control: float = 0.65,
        coyote_time: float = 0.1,
        jump_buffer: float = 0.1,
        jump_cut: float = 0.45,
        corner_correction: float | None = None,
        air_jumps: int = 0,
        wall_jump: bool = False,
        ladders: Group | None = None,
    ) -> None:
        if not isinstance(body, Handle):
            raise TypeError(f"body must be a Body, not {checks.show(body)}")
        w, h = body.size
        speed = _check_option("run_speed", 8.0 * h if run_speed is None else run_speed)
        options = {
            "run_speed": speed,
            "jump_height": 2.5 * h if jump_height is None else jump_height,
            "jump_time": jump_time,
            "acceleration": min(11.0 * (speed or h), 1e9) if acceleration is None else acceleration,
            "air_control": air_control,
            "coyote_time": coyote_time,
            "jump_buffer": jump_buffer,
            "jump_cut": jump_cut,
            "corner_correction": w / 3.0 if corner_correction is None else corner_correction,
            "air_jumps": air_jumps,
            "wall_jump": wall_jump,
            "ladders": ladders,
        }
        checked = {name: _check_option(name, value) for name, value in options.items()}
        self._bind(body)
        self._configure(checked, True)


REWOUND = "this Platformer was made after the snapshot that the world went back to"


def controller_of(handle: Handle) -> Platformer:
    """The object for a controller that came from a snapshot."""
    hero: Platformer = Platformer.__new__(Platformer)
    hero._bind(handle)
    return hero


def _check_option(name: str, value: Any) -> Any:
    if name == "ladders":
        return ("" if value is None else group_names.label_of(name, value)), value
    if name == "wall_jump":
        return checks.flag(name, value)
    if name == "air_jumps":
        return int(checks.size(name, checks.integer(name, value)))
    if name in ("air_control", "jump_cut"):
        return checks.in_range(name, checks.real(name, value), 0.0, 1.0)
    if name in ("jump_height", "jump_time", "acceleration"):
        return checks.positive(name, value)
    return checks.size(name, value)


def _gravity(height: float, time: float) -> float:
    if 2.0 * height > consts.LIMIT * time * time:
        raise ValueError(f"jump_height {height!r} in jump_time {time!r} needs a gravity over 1e9")
    return 2.0 * height / (time * time)
