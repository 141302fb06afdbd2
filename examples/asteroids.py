"""Asteroids. Left and right turn, up thrusts, and space fires."""

import random

import pygame
from pygame import Vector2

import abut

SCREEN = pygame.Rect(0, 0, 900, 600)
LARGEST, SMALLEST = 48, 12

world = abut.World()
dice = random.Random(7)
hull = [SCREEN.center + Vector2(corner) for corner in [(16, 0), (-12, 10), (-6, 0), (-12, -10)]]
ship = world.add(abut.Polygon(hull), "ship", pivot=SCREEN.center, drag=0.5)
score = 0


def add_rock(center, size):
    corners = [center + Vector2(size * dice.uniform(0.6, 1), 0).rotate(40 * i) for i in range(9)]
    velocity = Vector2(2400 / (size + 12), 0).rotate(dice.uniform(0, 360))
    spin = dice.uniform(-90, 90)
    world.add(abut.Polygon(corners), "rock", owner=size, velocity=velocity, spin=spin)


def heading():
    return Vector2(1, 0).rotate(ship.angle)


def fire():
    nose = ship.pivot + heading() * 16
    world.add(abut.Circle(*nose, 2), "shot", velocity=ship.velocity + heading() * 700)


@world.on_begin("shot", "rock")
def split(contact):
    global score
    rock = contact.other
    score += 1
    contact.body.remove()
    rock.remove()
    for _ in range(2 if rock.owner > SMALLEST else 0):
        add_rock(rock.center, rock.owner / 2)


@world.on_begin("ship", "rock")
def crash(contact):
    ship.enabled = False


@world.on_step
def update(dt):
    keys = pygame.key.get_pressed()
    ship.spin = 240 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    ship.velocity += heading() * 300 * dt * keys[pygame.K_UP]
    for body in world.bodies():
        x, y = body.center
        if SCREEN.collidepoint(x, y):
            continue
        if body.group == "shot":
            body.remove()
        else:
            body.center = x % SCREEN.w, y % SCREEN.h  # a teleport, so nothing between is hit
    if not world.bodies("rock"):
        for turn in range(0, 360, 60):
            add_rock(ship.center + Vector2(260, 0).rotate(turn), LARGEST)


def drawn_points(body):
    """Its outline between the last two steps, for smooth motion at any frame rate."""
    back = body.draw_angle - body.angle
    points = [Vector2(point) - body.center for point in body.shape.points]
    return [body.draw_center + point.rotate(back) for point in points]


pygame.init()
screen = pygame.display.set_mode(SCREEN.size)
font = pygame.font.Font(None, 32)
clock = pygame.time.Clock()

running = True
while running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            running = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            if ship.enabled:
                fire()
            else:
                for rock in world.bodies("rock"):
                    rock.remove()
                ship.center, ship.velocity, ship.enabled, score = SCREEN.center, (0, 0), True, 0
    world.advance(clock.tick(60) / 1000)

    screen.fill("gray5")
    for rock in world.bodies("rock"):
        pygame.draw.polygon(screen, "gray30", drawn_points(rock))
        pygame.draw.aalines(screen, "gray80", True, drawn_points(rock))
    for shot in world.bodies("shot"):
        pygame.draw.circle(screen, "gold", shot.draw_center, 2)
    pygame.draw.polygon(screen, "deepskyblue" if ship.enabled else "red", drawn_points(ship))
    text = f"Score: {score}" + ("" if ship.enabled else "    Press space to play again")
    screen.blit(font.render(text, True, "white"), (12, 9))
    pygame.display.flip()

pygame.quit()
