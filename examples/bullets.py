"""Tens of thousands of bullets, with no Python loop over them. Arrows move the shield."""

import numpy as np
import pygame

import abut

WIDTH, HEIGHT = 960, 640
PER_STEP = 120  # new bullets

world = abut.World()
world.rules.block("shield", by="wall")
world.rules.detect("bullet", "wall")
world.rules.detect("bullet", "shield")

world.add(abut.Box(0, -10, WIDTH, 10), "wall")
world.add(abut.Box(0, HEIGHT, WIDTH, 10), "wall")
world.add(abut.Box(-10, 0, 10, HEIGHT), "wall")
world.add(abut.Box(WIDTH, 0, 10, HEIGHT), "wall")
shield = world.add(abut.Circle(200, HEIGHT / 2, 30), "shield")
random = np.random.default_rng(1)


def fire(turn):
    """Add bullets in six spiral arms."""
    angles = turn + random.integers(6, size=PER_STEP) * np.pi / 3 + random.normal(0, 0.12, PER_STEP)
    speeds = random.uniform(80, 100, PER_STEP)
    velocities = np.column_stack([np.cos(angles) * speeds, np.sin(angles) * speeds])
    rects = np.tile([WIDTH / 2, HEIGHT / 2, 2, 2], (PER_STEP, 1))
    world.bulk.add(rects, "bullet", velocity=velocities)


def remove_spent(events):
    """Remove the bullets that touched anything, and return how many the shield caught."""
    pairs = events.begin.ids  # the lower id comes first, and bullets are the newest bodies
    pairs = pairs[pairs[:, 1] > shield.id]
    world.bulk.remove(pairs[:, 1])
    return np.count_nonzero(pairs[:, 0] == shield.id)


def draw_bullets(ids):
    """Write straight to the screen's pixels: a draw call for each bullet would be too slow."""
    corners = world.bulk.get(ids, "rect")[:, :2].astype(int)
    x, y = corners.clip(0, (WIDTH - 2, HEIGHT - 2)).T
    pixels = pygame.surfarray.pixels2d(screen)
    pixels[x, y] = pixels[x + 1, y] = pixels[x, y + 1] = pixels[x + 1, y + 1] = orange


pygame.init()
screen = pygame.display.set_mode((WIDTH, HEIGHT), depth=32)
orange = screen.map_rgb(pygame.Color("orange"))
font = pygame.font.Font(None, 28)
clock = pygame.time.Clock()
turn = 0
caught = 0

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    shield.vx = 300 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    shield.vy = 300 * (keys[pygame.K_DOWN] - keys[pygame.K_UP])
    turn += 0.01
    fire(turn)
    caught += remove_spent(world.step())

    screen.fill("gray5")
    bullets = world.bulk.ids("bullet")
    draw_bullets(bullets)
    pygame.draw.circle(screen, "deepskyblue", shield.center, 30)
    text = f"{len(bullets):,} bullets, {caught:,} caught, {clock.get_fps():.0f} frames a second"
    screen.blit(font.render(text, True, "white", "gray5"), (12, 12))
    pygame.display.flip()
    clock.tick(60)

pygame.quit()
