# cython: nonecheck=True, boundscheck=True
"""A platformer character's controls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from abut._core import consts
from abut._core.motion import platformer
from abut._core.snapshot import character_state
from abut._scene import checks, hero_options
from abut._scene.group_names import Group
from abut._scene.scene import Handle, Scene

if TYPE_CHECKING:
    from abut._body import Body

T = TypeVar("T")
JumpListener = TypeVar("JumpListener", bound=Callable[[str], object])
LandListener = TypeVar("LandListener", bound=Callable[[float], object])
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
        hero._configure(hero_options.columns(self._name, value), False)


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

    def jump(self) -> None:
        """Jump now, wherever it is, using up no air jump.

        It goes the full height, unless the jump button is held now and let go early.
        """
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            scene.engine.controllers.jump_now(self._row(scene), scene.dt)
            scene.engine.index.wake(self._handle._slot)
        finally:
            scene.leave()

    def launch(self, vx: float, vy: float, hold: float = 0.0, gravity: bool = True) -> None:
        """Fly off at a velocity, out of any jump or climb: a dash, a spring or knock-back.

        Args:
            vx: Its new speed to the right.
            vy: Its new speed along y.
            hold: The seconds for which steering is off, in which it covers `vx * hold`.
                After that it steers again, from the speed that it has.
            gravity: Whether gravity acts during those seconds.
        """
        x = checks.number("vx", vx)
        y = checks.number("vy", vy)
        seconds = checks.size("hold", hold)
        falls = checks.flag("gravity", gravity)
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            row = self._row(scene)
            scene.fields.write(self._handle._slot, consts.F_VX, x)
            scene.fields.write(self._handle._slot, consts.F_VY, y)
            scene.engine.controllers.launch(row, seconds, not falls)
        finally:
            scene.leave()

    def on_jump(self, listener: JumpListener) -> JumpListener:
        """A decorator: call a function after each step in which it jumped.

        It is told off what: `"floor"`, `"wall"`, `"ladder"` or `"air"`.
        """
        self._listen(0, listener)
        return listener

    def on_land(self, listener: LandListener) -> LandListener:
        """A decorator: call a function with the falling speed, after each step that ends a fall."""
        self._listen(1, listener)
        return listener

    def _listen(self, kind: int, listener: Any) -> None:
        if not callable(listener):
            raise TypeError(f"listener must be a function, not {checks.show(listener)}")
        self._handle._scene.check_free()
        self._row(self._handle._scene)
        if self._handle._hero_listeners is None:
            self._handle._hero_listeners = [], []
        self._handle._hero_listeners[kind].append(listener)

    @property
    def body(self) -> Body:
        """The body that it drives."""
        return self._handle  # type: ignore[return-value]

    @property
    def state(self) -> State:
        """What to animate after the last step: idle, run, jump, fall, wall_slide or climb."""
        return STATES[self._column("state")]  # type: ignore[no-any-return]

    @property
    def enabled(self) -> bool:
        """While false, it leaves the body to the game, gravity and all, and forgets presses."""
        return bool(self._column("enabled"))

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        on = checks.flag("enabled", enabled)
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            scene.engine.controllers.enable(self._row(scene), on)
        finally:
            scene.leave()

    @property
    def air_jumps_left(self) -> int:
        """The air jumps that it can still make. A floor or a ladder resets it to `air_jumps`."""
        return max(0, int(self._column("air_jumps") - self._column("air_jumps_used")))

    @air_jumps_left.setter
    def air_jumps_left(self, count: int) -> None:
        left = hero_options.count("air_jumps_left", count)
        self._configure({"air_jumps_used": self._column("air_jumps") - left}, False)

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
            character_state.restore(scene.engine.controllers, row, state)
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
        scene: Scene = self._handle._scene
        if name == "wall_jump_velocity":
            return self._wall_jump_velocity(scene)
        value = self._column(name)
        if name in hero_options.GROUPS:
            return None if value == consts.NONE else scene.groups.names[value]
        if name == "climb_speed":
            return platformer.climb_pace(value, self._column("run_speed"))
        if name == "wall_slide_speed":
            height = self._column("jump_height")
            return platformer.slide_pace(value, height, self._column("jump_time"))
        return bool(value) if name == "wall_jump" else value

    def _wall_jump_velocity(self, scene: Scene) -> tuple[float, float]:
        away, up = self._column("wall_jump_vx"), self._column("wall_jump_rise")
        if away < 0.0:
            away, height = self._column("run_speed"), self._column("jump_height")
            up = platformer.jump_speed(height, self._column("jump_time"), scene.dt)
        return away, scene.fields.flip(-up)

    def _configure(self, columns: dict[str, Any], fresh: bool) -> None:
        gravity = None
        if not columns.keys().isdisjoint(hero_options.WEIGHT):
            weight = [
                columns[name] if name in columns else self._column(name)
                for name in hero_options.WEIGHT
            ]
            gravity = hero_options.gravity(weight[0], weight[1], weight[2])
        scene: Scene = self._handle._scene
        scene.enter()
        try:
            slot = self._drivable_slot(scene) if fresh else self._handle._slot
            row = consts.NONE if fresh else self._row(scene)
            _number_groups(scene, columns)
            if fresh:
                row = scene.engine.controllers.attach(slot)
                self._handle._controller = self
                self._handle._hero_listeners = None
            for name, value in columns.items():
                scene.engine.controllers.set(name, row, value)
            if gravity is not None:
                scene.fields.write(slot, consts.F_GRAVITY, gravity)
        finally:
            scene.leave()

    def _drivable_slot(self, scene: Scene) -> int:
        slot = scene.slot_of("body", self._handle)
        if scene.bodies.has(slot, consts.CHILD) or not scene.is_convex(slot):
            raise ValueError(f"body must be convex, with no parent: body {self._handle._id}")
        return slot

    def __reduce__(self) -> tuple[Any, ...]:
        own = {k: v for k, v in getattr(self, "__dict__", {}).items() if k != "_handle"}
        return getattr, (self._handle, "controller"), own or None

    def __repr__(self) -> str:
        return f"<Platformer of {self._handle!r}>"


class Platformer(_Controls):
    """Runs and jumps a body, from inside the step. Tell it what is held with `input`.

    It sets the body's gravity to `2 * jump_height / jump_time**2`. Velocity that the game assigns
    is kept, so springs, stomps and knock-back are just `body.velocity = ...`. A change of no more
    than a step of gravity or of acceleration is a force, such as wind, and ends no jump or climb.

    Every option is also an attribute that can be changed. All are in world units and seconds.

    Args:
        body: Any convex shape, in a group that something blocks.
        run_speed: The top speed. By default 8 times the body's height.
        jump_height: How high a held jump goes. By default 2.5 times the body's height.
        jump_time: How long a held jump takes to reach that height.
        acceleration: For speeding up and slowing down. By default 11 times `run_speed`.
            At `inf` it turns at once.
        air_control: The share of `acceleration` that is left in the air, from 0 to 1.
        coyote_time: How long after leaving a floor, or a wall, a jump still works.
        jump_buffer: How long before landing a press still counts.
        jump_cut: The share of the upward speed that is left when jump is let go, from 0 to 1.
        corner_correction: How far a rising body is shifted around the corner of a ceiling.
            By default a third of its width.
        air_jumps: How many more jumps there are before landing.
        wall_jump: Whether it slides down walls and jumps off them.
        ladders: The group whose bodies can be climbed.
        wall_slide_speed: How fast it slides down a wall. By default `jump_height / jump_time / 2`.
        wall_jump_velocity: The speeds `(away, up)` of a wall jump. The second may have either
            sign. By default `run_speed`, and the speed of any other jump.
        climb_speed: How fast it moves on a ladder. By default 0.6 times `run_speed`.
        walls: The one group that `wall_jump` works on. By default it works on all.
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
    wall_slide_speed = _Option[float]("wall_slide_speed", "How fast it slides down a wall.")
    wall_jump_velocity = _Option[Sequence[float]]("wall_jump_velocity", "Off a wall on its left.")
    climb_speed = _Option[float]("climb_speed", "How fast it moves on a ladder.")
    walls = _Option["Group | None"]("walls", "The one group that `wall_jump` works on, if any.")
    gravity_scale = _Option[float]("gravity_scale", "Multiplies the body's gravity. 1 at first.")
    facing = _Option[int]("facing", "-1 for left or 1 for right: the way that it was last steered.")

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
        wall_slide_speed: float | None = None,
        wall_jump_velocity: Sequence[float] | None = None,
        climb_speed: float | None = None,
        walls: Group | None = None,
    ) -> None:
        if not isinstance(body, Handle):
            raise TypeError(f"body must be a Body, not {checks.show(body)}")
        w, h = body.size[:: -1 if body.gravity_direction in ("left", "right") else 1]
        speed = checks.size("run_speed", 8.0 * h if run_speed is None else run_speed)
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
            "wall_slide_speed": wall_slide_speed,
            "wall_jump_velocity": wall_jump_velocity,
            "climb_speed": climb_speed,
            "walls": walls,
            "gravity_scale": 1.0,
        }
        checked: dict[str, Any] = {}
        for name, value in options.items():
            checked |= hero_options.columns(name, value)
        self._bind(body)
        self._configure(checked, True)


REWOUND = "this Platformer was made after the snapshot that the world went back to"


def controller_of(handle: Handle) -> Platformer:
    """The object for a controller that came from a snapshot."""
    hero: Platformer = Platformer.__new__(Platformer)
    hero._bind(handle)
    return hero


def _number_groups(scene: Scene, columns: dict[str, Any]) -> None:
    named = [name for name in hero_options.GROUPS if isinstance(columns.get(name), tuple)]
    scene.groups.check_room([columns[name][0] for name in named])
    for name in named:
        columns[name] = scene.groups.register(columns[name][0], columns[name][1])
