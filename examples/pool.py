"""Pool. Left and right aim, slowly with shift. Hold space for power, and let go to shoot."""

import pygame
from pygame import Vector2

import abut

TABLE = pygame.Rect(50, 70, 800, 400)
RADIUS, POCKET, CUSHION = 11, 22, 30
DRAG = 0.8  # a ball rolls its speed divided by this
MOST_POWER = 1800
HEAD_SPOT = Vector2(TABLE.left + 200, TABLE.centery)
COLORS = ["gold", "royalblue", "red", "purple", "black", "darkorange", "maroon"]

world = abut.World()
world.rules.collide("ball", "ball", bounce=0.95)
world.rules.block("ball", by="cushion", bounce=0.8)

for x in (TABLE.left - CUSHION, TABLE.right):
    world.add(abut.Box(x, TABLE.top, CUSHION, TABLE.h), "cushion")
for y in (TABLE.top - CUSHION, TABLE.bottom):
    world.add(abut.Box(TABLE.left - CUSHION, y, TABLE.w + 2 * CUSHION, CUSHION), "cushion")
for x in (TABLE.left, TABLE.centerx, TABLE.right):
    for y in (TABLE.top, TABLE.bottom):
        # Smaller than it is drawn, so that a ball drops only once its centre is over the hole.
        world.add(abut.Circle(x, y, POCKET - RADIUS), "pocket")


def add_ball(center, color):
    return world.add(abut.Circle(*center, RADIUS), "ball", owner=color, drag=DRAG)


cue_ball = add_ball(HEAD_SPOT, "white")
rack = [(row, place - row / 2) for row in range(5) for place in range(row + 1)]
for number, (row, across) in enumerate(rack):
    offset = Vector2(0.87 * row, across) * (2 * RADIUS + 0.1)
    add_ball(HEAD_SPOT + Vector2(400, 0) + offset, COLORS[number % len(COLORS)])
aim, power, shots = Vector2(1, 0), 0, 0


@world.on_begin("ball", "pocket")
def pot(contact):
    if contact.body is cue_ball:
        cue_ball.velocity = (0, 0)
        cue_ball.enabled = False
    else:
        contact.body.remove()


@world.on_step
def brake(dt):
    """Drag alone takes long over the last few pixels."""
    for ball in world.bodies("ball"):
        if 0 < Vector2(ball.velocity).length() < 8:
            ball.velocity = (0, 0)


def is_still():
    return all(ball.velocity == (0, 0) for ball in world.bodies("ball"))


def draw_cue():
    """The ring shows where the cue ball will first touch something."""
    start = Vector2(cue_ball.center)
    hit = world.cast(cue_ball.shape, *aim * 1000, groups=["ball", "cushion"], ignore=cue_ball)
    end = start + aim * 1000 * hit.time
    pygame.draw.aaline(screen, "palegreen", start, end)
    pygame.draw.circle(screen, "palegreen", end, RADIUS, width=1)
    tip = start - aim * (RADIUS + 4 + power / 30)
    pygame.draw.line(screen, "burlywood", tip, tip - aim * 220, 5)


pygame.init()
screen = pygame.display.set_mode((900, 520))
font = pygame.font.Font(None, 28)
clock = pygame.time.Clock()

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    elapsed = clock.tick(60) / 1000
    keys = pygame.key.get_pressed()
    turn_speed = 6 if keys[pygame.K_LSHIFT] or keys[pygame.K_RSHIFT] else 90
    aim.rotate_ip((keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]) * turn_speed * elapsed)
    if is_still():
        if not cue_ball.enabled:
            spot = abut.Circle(*HEAD_SPOT, RADIUS)
            cue_ball.center = world.free_spot(spot, within=150)
            cue_ball.enabled = True
        if keys[pygame.K_SPACE]:
            power = min(power + MOST_POWER * elapsed, MOST_POWER)
        elif power:
            cue_ball.velocity = aim * power
            power, shots = 0, shots + 1
    world.advance(elapsed)

    screen.fill("gray10")
    pygame.draw.rect(screen, "sienna4", TABLE.inflate(2 * CUSHION, 2 * CUSHION), border_radius=20)
    screen.fill("seagreen", TABLE)
    for pocket in world.bodies("pocket"):
        pygame.draw.circle(screen, "gray5", pocket.center, POCKET)
    balls = world.bodies("ball")
    for ball in balls:
        if ball.enabled:
            pygame.draw.circle(screen, ball.owner, ball.draw_center, RADIUS)
    if is_still() and cue_ball.enabled:
        draw_cue()
    text = f"Balls: {len(balls) - 1}    Shots: {shots}" if balls[1:] else f"Cleared in {shots}!"
    screen.blit(font.render(text, True, "white"), (22, 11))
    pygame.display.flip()

pygame.quit()
