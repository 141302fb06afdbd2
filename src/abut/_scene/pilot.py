# cython: nonecheck=True
"""Flies a `Platformer` through a maneuver: for real, or on trial in a copy of the terrain.

A maneuver is a run of phases, each of which holds some buttons. How far a body has got is one
number, `1024 * phase + steps`, which the world keeps. It is 0 between maneuvers. Places and
velocities are in the body's own axes.
"""

from __future__ import annotations

from typing import Any

from abut._core import consts
from abut._core.engine import Engine
from abut._core.snapshot import character_state
from abut._core.spatial.obstacles import Obstacles
from abut._core.storage import axes
from abut._core.storage.table import IntList, Table
from abut._scene.scene import Handle, Scene

# Where a body is.
IN_AIR = 0
ON_FLOOR = 1
ON_LADDER = 2

MOST_STEPS = 900
LOST = 1 << 30  # added to a maneuver that ends safely, but with no way to the goal


class Phases(Table):
    def declare(self) -> None:
        self.move = self.real_column("move")
        self.buttons = self.int_column("buttons")  # with JUMP_PRESSED, it starts with a new press
        self.steps = self.int_column("steps")  # at most
        self.until = self.int_column("until")  # the controller's FALL, WALL_SLIDE, or else IDLE
        self.flies = self.int_column("flies")  # whether the maneuver ends once it is supported

    def buttons_at(self, maneuver: int) -> int:
        """Those of the step that takes a maneuver this far."""
        buttons = self.buttons[maneuver >> 10]
        return buttons if maneuver & 1023 == 1 else buttons & ~consts.JUMP_PRESSED

    def are_alike(self, a: int, b: int) -> bool:
        """Whether two such steps have the same input. An ended maneuver is only like another."""
        if a == 0 or b == 0:
            return a == b
        return self.move[a >> 10] == self.move[b >> 10] and self.buttons_at(a) == self.buttons_at(b)


class Pilot:
    def __init__(self, phases: list[tuple[float, int, int, int, bool]], hazards: Obstacles) -> None:
        self.phases = Phases()
        self.phases.require(len(phases))
        for row, (move, buttons, steps, until, flies) in enumerate(phases):
            self.phases.move[row] = move
            self.phases.buttons[row] = buttons
            self.phases.steps[row] = steps
            self.phases.until[row] = until
            self.phases.flies[row] = flies
        self.phases.count = len(phases)
        self.hazards = hazards
        self.progress = IntList()  # of each maneuver on trial
        self.fresh = b""  # the state of a body that has never moved
        self.start = b""  # the state that trials start from
        self.left = self.top = self.right = self.bottom = 0.0  # around the trials since it was set

    def use(self, twin: Handle, depth: float) -> None:
        """Make trials with a body that has a world to itself. Below `depth` there is no floor."""
        self.twin = twin
        self.depth = depth
        self.fresh = self.fresh or self._save(twin._scene, twin._slot)

    def _press(self, engine: Engine, slot: int, maneuver: int) -> int:
        """Give a step's input. Returns how far it has then got, or 0 if it is over."""
        maneuver = self._next(engine, slot, maneuver)
        if maneuver:
            buttons = self.phases.buttons_at(maneuver)
            row = engine.bodies.controller[slot]
            if buttons & consts.JUMP_PRESSED:
                engine.controllers.hold(row, 0.0, False, False, False)
            jump = buttons & consts.JUMP_HELD != 0
            up = buttons & consts.UP_HELD != 0
            down = buttons & consts.DOWN_HELD != 0
            engine.controllers.hold(row, self.phases.move[maneuver >> 10], jump, up, down)
        return maneuver

    def _next(self, engine: Engine, slot: int, maneuver: int) -> int:
        """What `_press` would return."""
        phases = self.phases
        phase = maneuver >> 10
        steps = maneuver & 1023
        pace = engine.bodies.time_scale[slot]
        if phase >= phases.count or steps * max(pace, 1.0) >= MOST_STEPS:
            return 0
        if steps and phases.flies[phase] and footing(engine, slot) != IN_AIR:
            return 0
        is_over = steps * pace >= phases.steps[phase]
        if is_over or (steps and has_come(engine, slot, phase, phases)):
            return 1024 * (phase + 1) + 1
        return maneuver + 1

    # Trials

    def start_like(self, body: Handle) -> None:
        """From a body's true state, in its own time and its wind."""
        bodies = body._scene.bodies
        slot = body._slot
        self.start = self._save(body._scene, slot)
        self._set_conditions(bodies.time_scale[slot], bodies.drift_x[slot], bodies.drift_y[slot])

    def _set_conditions(self, time_scale: float, drift_x: float, drift_y: float) -> None:
        bodies = self.twin._scene.bodies
        slot = self.twin._slot
        bodies.time_scale[slot] = time_scale
        bodies.drift_x[slot] = drift_x
        bodies.drift_y[slot] = drift_y
        bodies.note_extras(slot)

    def start_at(self, x: float, y: float, climbing: bool) -> bool:
        """Start from rest, on a floor or a ladder. False if it finds no footing there."""
        scene: Scene = self.twin._scene
        slot = self.twin._slot
        self._load(scene, slot, self.fresh)
        self._set_conditions(1.0, 0.0, 0.0)
        w = scene.bodies.w[slot]
        h = scene.bodies.h[slot]
        cx, cy = axes.out_of(scene.bodies.down(slot), x, y)
        scene.bodies.set_box(slot, cx - 0.5 * w, cy - 0.5 * h, cx + 0.5 * w, cy + 0.5 * h)
        scene.engine.index.place(slot)
        scene.engine.controllers.climbing[scene.bodies.controller[slot]] = climbing
        self.left = self.right = x
        self.top = self.bottom = y
        for _ in range(16):
            if self._step(scene, slot) and footing(scene.engine, slot) != IN_AIR:
                self.start = self._save(scene, slot)
                return True
        return False

    def trial(self, maneuver: int) -> tuple[float, float, int, float] | None:
        """Where it comes to rest, its footing, and its own time in flight. None for a death."""
        return self.trials([maneuver])[0]

    def trials(self, maneuvers: list[int]) -> list[tuple[float, float, int, float] | None]:
        """As `trial`, for each. They share their steps for as long as their input is the same."""
        self.progress.count = 0
        self.progress.require(len(maneuvers))
        for maneuver in maneuvers:
            self.progress.push(maneuver)
        outcomes: list[Any] = [None] * len(maneuvers)
        forks = [(self.start, 0, list(range(len(maneuvers))))] if maneuvers else []
        while forks:
            state, steps, party = forks.pop()
            self._load(self.twin._scene, self.twin._slot, state)
            outcome = self._fly(self.twin._scene, self.twin._slot, steps, party, forks)
            for member in party:
                outcomes[member] = outcome
        return outcomes

    def _fly(self, scene: Scene, slot: int, steps: int, party: list[int], forks: list[Any]) -> Any:
        """The outcome of the first of a party. Those that part from it go to `forks`."""
        leader = party[0]
        while True:
            if len(party) > 1 and (parted := self._part(scene.engine, slot, party)):
                forks.append((self._save(scene, slot), steps, parted))
            self.progress.at[leader] = self._press(scene.engine, slot, self.progress.at[leader])
            if self.progress.at[leader] == 0:
                break
            if not self._step(scene, slot):
                return None
            steps += 1
        if not self._brake(scene, slot):
            return None
        x, y = centre(scene, slot)
        return x, y, footing(scene.engine, slot), steps * scene.dt * scene.bodies.time_scale[slot]

    def _part(self, engine: Engine, slot: int, party: list[int]) -> list[int]:
        """Take out and return those whose next input is not the leader's. The others go on."""
        member = party[0]
        lead = self._next(engine, slot, self.progress.at[member])
        parted = []
        for i in range(len(party) - 1, 0, -1):
            member = party[i]
            maneuver = self._next(engine, slot, self.progress.at[member])
            if self.phases.are_alike(maneuver, lead):
                self.progress.at[member] = maneuver
            else:
                parted.append(party.pop(i))
        return parted

    def _brake(self, scene: Scene, slot: int) -> bool:
        scene.engine.controllers.hold(scene.bodies.controller[slot], 0.0, False, False, False)
        for _ in range(MOST_STEPS):
            if footing(scene.engine, slot) == IN_AIR:
                return False
            if velocity(scene.engine, slot)[0] == 0.0:
                return True
            if not self._step(scene, slot):
                return False
        return False

    def _step(self, scene: Scene, slot: int) -> bool:
        """Whether it survives."""
        x, y = centre(scene, slot)
        scene.engine.rehearse(scene.dt)
        end_x, end_y = centre(scene, slot)
        self.left = min(self.left, end_x)
        self.top = min(self.top, end_y)
        self.right = max(self.right, end_x)
        self.bottom = max(self.bottom, end_y)
        if end_y > self.depth or scene.bodies.has(slot, consts.CRUSHED):
            return False
        enters = self.hazards.blocks(x, y, end_x - x, end_y - y)
        # Its way bends where it meets a surface, and goes on along that.
        if scene.bodies.flags[slot] & (consts.ON_FLOOR | consts.ON_CEILING):
            enters |= self.hazards.blocks(x, end_y, end_x - x, 0.0)
        if scene.bodies.wall_side(slot):
            enters |= self.hazards.blocks(end_x, y, 0.0, end_y - y)
        # One that was knocked into the margin around a hazard may leave it.
        rises = velocity(scene.engine, slot)[1] < 0.0
        return not enters or (rises and self.hazards.blocks(x, y, 0.0, 0.0))

    def _save(self, scene: Scene, slot: int) -> bytes:
        return character_state.save(scene.engine.controllers, scene.bodies.controller[slot])

    def _load(self, scene: Scene, slot: int, state: bytes) -> None:
        character_state.restore(scene.engine.controllers, scene.bodies.controller[slot], state)
        scene.bodies.moved_x[slot] = scene.bodies.moved_y[slot] = 0.0
        scene.engine.index.place(slot)

    # For real

    def read(self, body: Handle) -> tuple[float, float, int]:
        """The centre and the footing."""
        x, y = centre(body._scene, body._slot)
        return x, y, footing(body._scene.engine, body._slot)

    def place_on_floor(self, body: Handle, x: float) -> float:
        """The nearest to `x` at which its centre is over its floor. With none, where it is."""
        bodies = body._scene.bodies
        floor = body._scene.living_slot(bodies.floor[body._slot])
        if floor == consts.NONE:
            return centre(body._scene, body._slot)[0]
        left, _ = axes.into(bodies.down(body._slot), bodies.x0[floor], bodies.y0[floor])
        right, _ = axes.into(bodies.down(body._slot), bodies.x1[floor], bodies.y1[floor])
        return max(left, min(x, right))

    def begin(self, body: Handle, maneuver: int, has_way: bool) -> None:
        maneuver = self._press(body._scene.engine, body._slot, maneuver)
        body._scene.bodies.maneuver[body._slot] = maneuver + (0 if has_way else LOST)

    def carry_on(self, body: Handle) -> Any:
        """Go on with the maneuver, and say whether it leads to the goal. None if there is none.

        It is given up when the body is thrown, or when a trial shows that it has become deadly.
        """
        scene: Scene = body._scene
        slot = body._slot
        lost = scene.bodies.maneuver[slot] & LOST
        maneuver = scene.bodies.maneuver[slot] - lost
        scene.bodies.maneuver[slot] = 0
        if maneuver == 0 or was_thrown(scene.engine, slot):
            return None
        if maneuver & 7 == 0:
            self.start_like(body)
            if self.trial(maneuver) is None:
                return None
        maneuver = self._press(scene.engine, slot, maneuver)
        if maneuver == 0:
            return None
        scene.bodies.maneuver[slot] = maneuver + lost
        return lost == 0

    def hold(self, body: Handle, move: float, up: bool, down: bool) -> None:
        row = body._scene.bodies.controller[body._slot]
        body._scene.engine.controllers.hold(row, max(-1.0, min(move, 1.0)), False, up, down)


def centre(scene: Scene, slot: int) -> tuple[float, float]:
    x = 0.5 * (scene.bodies.x0[slot] + scene.bodies.x1[slot])
    y = 0.5 * (scene.bodies.y0[slot] + scene.bodies.y1[slot])
    return axes.into(scene.bodies.down(slot), x, y)


def velocity(engine: Engine, slot: int) -> tuple[float, float]:
    return axes.into(engine.bodies.down(slot), engine.bodies.vx[slot], engine.bodies.vy[slot])


def footing(engine: Engine, slot: int) -> int:
    if engine.controllers.climbing[engine.bodies.controller[slot]]:
        return ON_LADDER
    stands = engine.bodies.has(slot, consts.ON_FLOOR) and velocity(engine, slot)[1] >= 0.0
    return ON_FLOOR if stands else IN_AIR


def has_come(engine: Engine, slot: int, phase: int, phases: Phases) -> bool:
    """Whether what a phase waits for has happened."""
    if phases.until[phase] == consts.FALL:
        return footing(engine, slot) == IN_AIR and velocity(engine, slot)[1] >= 0.0
    return phases.until[phase] == consts.WALL_SLIDE and engine.bodies.wall_side(slot) != 0


def was_thrown(engine: Engine, slot: int) -> bool:
    """Whether the game has changed its velocity by more than a wind would."""
    row = engine.bodies.controller[slot]
    vx, vy = velocity(engine, slot)
    across = abs(vx - engine.controllers.last_vx[row])
    down = abs(vy - engine.controllers.last_vy[row])
    return max(across, down) > 0.1 * engine.controllers.run_speed[row]
