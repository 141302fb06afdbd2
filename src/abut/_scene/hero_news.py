# cython: nonecheck=True, boundscheck=True
"""Calling `on_jump` and `on_land` listeners. How far that has got is kept in the core."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from abut._core import consts
from abut._core.motion.platformer import Platformers
from abut._scene.scene import Handle, Scene

JUMPED_OFF = ("floor", "floor", "air", "air", "wall", "ladder")  # by state


def deliver(scene: Scene) -> None:
    """In id order, which a restore keeps. It may not keep that of the rows."""
    controllers: Platformers = scene.engine.controllers
    heard = []
    row = controllers.next_with_news(0)
    while row < controllers.count:
        handle: Handle | None = scene.handles[controllers.slot[row]]
        if handle is not None and handle._hero_listeners is not None:
            heard.append(handle)
        else:
            controllers.clear_news(row)
        row = controllers.next_with_news(row + 1)
    if heard:
        for each in sorted(heard, key=attrgetter("id")):
            _tell(scene, controllers, each)


def _tell(scene: Scene, controllers: Platformers, handle: Handle) -> None:
    while handle._slot != consts.NONE:
        row = scene.bodies.controller[handle._slot]  # a listener may have had it renumbered
        jumped = controllers.jumped[row] != consts.NONE
        told = controllers.told[row]
        listeners = _listeners_due(controllers, row, handle)
        if not scene.bodies.has(handle._slot, consts.ALIVE):
            break
        if told < len(listeners):
            controllers.told[row] = told + 1
            listeners[told](
                JUMPED_OFF[controllers.jumped[row]] if jumped else controllers.landed[row]
            )
        elif jumped:
            controllers.jumped[row] = consts.NONE
            controllers.told[row] = 0
        else:
            break
    if handle._slot != consts.NONE:
        controllers.clear_news(scene.bodies.controller[handle._slot])


def _listeners_due(controllers: Platformers, row: int, handle: Handle) -> list[Any]:
    on_jump, on_land = handle._hero_listeners or ([], [])
    if controllers.jumped[row] != consts.NONE:
        return on_jump
    return on_land if controllers.landed[row] >= 0.0 else []


def forget(scene: Scene, handle: Handle, listener: Any) -> bool:
    """Take a listener from a hero, and say whether it had it."""
    controllers: Platformers = scene.engine.controllers
    row = consts.NONE if handle._slot == consts.NONE else scene.bodies.controller[handle._slot]
    if row != consts.NONE:
        told = _listeners_due(controllers, row, handle)[: controllers.told[row]]
        controllers.told[row] = controllers.told[row] - told.count(listener)
    found = False
    for listeners in handle._hero_listeners or ():
        while listener in listeners:
            listeners.remove(listener)
            found = True
    return found
