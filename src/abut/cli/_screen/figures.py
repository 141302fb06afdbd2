"""The hero, coins, the flag and the actors, each drawn to fit its body."""

from __future__ import annotations

import math

from abut._body import Body
from abut._platformer import Platformer
from abut._shapes import Box, Polygon
from abut.check._walker import Walker
from abut.cli._games.actors import Actor, Conveyor, Crate, Enemy, Lift, Plank, Press, Spring
from abut.cli._screen.pen import Pen

_INK, _WHITE = "#2b2d42", "#ffffff"
_RED, _DARK_RED, _GOLD, _DARK_GOLD = "#ff5d5d", "#c93a4b", "#ffdd47", "#dd9a1f"
_METAL, _DARK_METAL, _LIGHT_METAL = "#7d88a6", "#4b5270", "#c3cbe0"


def draw_hero(pen: Pen, hero: Platformer | Walker, seconds: float) -> None:
    body, state, facing = hero.body, hero.state, hero.facing
    (middle, _), (w, h), feet = body.center, body.size, body.bottom
    if isinstance(hero, Platformer) and state in ("jump", "fall"):
        stretch = 1 + 0.09 * min(abs(body.vy) * hero.jump_time / hero.jump_height, 2)
        w, h = w / stretch, h * stretch
    is_busy = state == "run" or (state == "climb" and body.vy != 0)
    stride = math.sin(22 * seconds) if is_busy else 0.0
    top = feet - h * (1 + 0.05 * abs(stride))
    for side in (-1, 1):
        x, lift = middle + 0.26 * side * w, 0.12 * h * max(side * stride, 0)
        pen.box(_INK, x - 0.19 * w, feet - 0.2 * h - lift, 0.38 * w, 0.2 * h, 0.08 * w)
    pen.box(_DARK_RED, middle - w / 2, top, w, 0.88 * h, 0.3 * w)
    pen.box(_RED, middle - w / 2, top, w, 0.76 * h, 0.3 * w)
    if state != "climb":  # then it has its back to us
        is_blinking = seconds % 3.3 > 3.2
        _draw_eyes(pen, middle + 0.13 * facing * w, top + 0.36 * h, w, facing, is_blinking)


def _draw_eyes(pen: Pen, x: float, y: float, w: float, facing: float, shut: bool = False) -> None:
    for eye in x - 0.18 * w, x + 0.18 * w:
        if not shut:
            pen.oval(_WHITE, eye, y, 0.15 * w, 0.19 * w)
        pen.oval(_INK, eye + 0.04 * facing * w, y, 0.08 * w, (0.03 if shut else 0.11) * w)


def draw_coin(pen: Pen, coin: Body, tile: float, seconds: float) -> None:
    (x, y), radius = coin.center, 0.3 * tile
    turn = 0.2 + 0.8 * abs(math.cos(3 * seconds + x / tile / 2))
    pen.oval(_DARK_GOLD, x, y, radius * turn, radius)
    pen.oval(_GOLD, x, y, 0.75 * radius * turn, 0.78 * radius)
    pen.oval(_WHITE, x - 0.25 * radius * turn, y - 0.25 * radius, 0.14 * radius * turn, radius / 4)


def draw_flag(pen: Pen, box: tuple[float, ...], tile: float, seconds: float) -> None:
    x, y, w, h = box
    pole, top = x + w / 2, y + h - max(h, 1.5 * tile)
    pen.box(_WHITE, pole - 0.06 * tile, top, 0.12 * tile, y + h - top)
    pen.disc(_GOLD, pole, top, 0.15 * tile)
    for row in range(3):
        for column in range(5):
            side, wave = 0.25 * tile, 0.015 * tile * column * math.sin(6 * seconds - column)
            corner = pole + 0.06 * tile + column * side, top + (row + 0.7) * side + wave
            pen.box(_WHITE if (row + column) % 2 else _INK, *corner, side, side)


def draw_actor(pen: Pen, actor: Actor) -> None:
    match actor:
        case Lift():
            _draw_lift(pen, *actor.body.rect)
        case Press():
            _draw_press(pen, actor.home.y, *actor.body.rect)
        case Conveyor():
            _draw_conveyor(pen, actor.age * actor.body.surface_speed, *actor.body.rect)
        case Spring():
            _draw_spring(pen, actor.age - actor.sprung_at, *actor.body.rect)
        case Enemy():
            _draw_enemy(pen, actor, *actor.body.rect)
        case Plank():
            _draw_plank(pen, actor.body)
        case Crate():
            _draw_crate(pen, *actor.body.rect)


def _draw_lift(pen: Pen, x: float, y: float, w: float, h: float) -> None:
    pen.box(_DARK_METAL, x, y, w, h, h / 3)
    pen.box(_LIGHT_METAL, x, y, w, 0.4 * h, h / 3)
    for share in (0.2, 0.5, 0.8):
        pen.disc(_GOLD, x + share * w, y + 0.68 * h, 0.14 * h)


def _draw_plank(pen: Pen, body: Body) -> None:
    if isinstance(shape := body.shape, Box | Polygon):
        pen.shape(_DARK_METAL, shape)
    pen.disc(_GOLD, *body.pivot, 0.35 * min(body.size))


def _draw_press(pen: Pen, ceiling: float, x: float, y: float, w: float, h: float) -> None:
    pen.box(_LIGHT_METAL, x + 0.38 * w, ceiling, 0.24 * w, y - ceiling)
    pen.box(_DARK_METAL, x, y, w, h, 0.06 * w)
    pen.box(_METAL, x + 0.07 * w, y + 0.07 * w, 0.86 * w, 0.55 * h, 0.04 * w)
    for stripe in range(8):
        pen.box(_INK if stripe % 2 else _GOLD, x + stripe * w / 8, y + 0.78 * h, w / 8, 0.22 * h)


def _draw_conveyor(pen: Pen, travelled: float, x: float, y: float, w: float, h: float) -> None:
    pen.box(_DARK_METAL, x, y, w, h)
    pen.box(_INK, x, y, w, 0.22 * h)
    rollers = min(round(w / h), 100) if h else 0
    for roller in range(rollers):
        cx, cy, angle = x + (roller + 0.5) * w / rollers, y + 0.6 * h, 3 * travelled / h
        pen.disc(_LIGHT_METAL, cx, cy, 0.32 * h)
        pen.disc(_DARK_METAL, cx + h / 6 * math.cos(angle), cy + h / 6 * math.sin(angle), 0.08 * h)
        mark = (roller * w / rollers + travelled) % w
        pen.box(_GOLD, x + mark, y, min(0.3 * h, w - mark), 0.12 * h)


def _draw_spring(pen: Pen, since: float, x: float, y: float, w: float, h: float) -> None:
    top = y - h * max(1 - 2.5 * since, 0) * math.sin(25 * since)
    coil = [(x + w * (0.25 + i % 2 / 2), top + (y + h - top) * (i + 1) / 6) for i in range(6)]
    pen.line(_DARK_METAL, coil, 0.09 * w)
    pen.box(_INK, x + 0.1 * w, y + 0.82 * h, 0.8 * w, 0.18 * h)
    pen.box(_RED, x, top, w, 0.35 * h, 0.15 * h)


def _draw_enemy(pen: Pen, enemy: Enemy, x: float, y: float, w: float, h: float) -> None:
    squash, facing = 0.08 * h * math.sin(10 * enemy.age), math.copysign(1, enemy.speed)
    pen.box("#5b3a9e", x, y + 0.5 * h, w, 0.5 * h, 0.15 * w)
    pen.box("#8e5bd9", x, y + squash, w, 0.85 * h - squash, 0.4 * w)
    eyes_x, eyes_y = x + (0.5 + 0.1 * facing) * w, y + 0.45 * h + squash
    _draw_eyes(pen, eyes_x, eyes_y, 0.85 * w, facing)
    frown = [
        (eyes_x + 0.3 * w * side, eyes_y - (0.1 + 0.14 * abs(side)) * h) for side in (-1, 0, 1)
    ]
    pen.line(_INK, frown, 0.08 * w)


def _draw_crate(pen: Pen, x: float, y: float, w: float, h: float) -> None:
    pen.box("#8a5a34", x, y, w, h, 0.06 * w)
    pen.box("#e0aa6b", x + 0.12 * w, y + 0.12 * h, 0.76 * w, 0.76 * h)
    for start, end in (0.12, 0.86), (0.86, 0.12):
        pen.line("#8a5a34", [(x + start * w, y + 0.12 * h), (x + end * w, y + 0.86 * h)], 0.13 * w)
