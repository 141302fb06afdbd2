"""Keys in, buttons out."""

from __future__ import annotations

import pygame

from abut.check._hero import Buttons

_LEFT = pygame.K_LEFT, pygame.K_a
_RIGHT = pygame.K_RIGHT, pygame.K_d
_JUMP = pygame.K_SPACE, pygame.K_z
_UP = pygame.K_UP, pygame.K_w
_DOWN = pygame.K_DOWN, pygame.K_s


class Keyboard:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._pressed: set[int] = set()

    def notice(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._held.add(event.key)
            self._pressed.add(event.key)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)

    def take(self) -> Buttons:
        """The buttons for one step. A tap since the last one counts as held."""
        keys, self._pressed = self._held | self._pressed, set()
        left, right, jump, up, down = (
            not keys.isdisjoint(button) for button in (_LEFT, _RIGHT, _JUMP, _UP, _DOWN)
        )
        return Buttons(right - left, jump, up, down)
