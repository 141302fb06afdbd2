"""Breakout. Arrows move the paddle, and space serves."""

import pygame

import abut

WIDTH, HEIGHT = 640, 480
BALL_SPEED = 380
COLORS = ["tomato", "orange", "gold", "limegreen", "deepskyblue"]

world = abut.World()
world.rules.block("paddle", by="wall")
for group in ("wall", "paddle", "brick"):
    world.rules.block("ball", by=group, bounce=1)

world.add(abut.Box(-20, 0, 20, HEIGHT + 40), "wall")
world.add(abut.Box(WIDTH, 0, 20, HEIGHT + 40), "wall")
world.add(abut.Box(0, -20, WIDTH, 20), "wall")
world.add(abut.Box(0, HEIGHT + 20, WIDTH, 20), "gutter")
# One-way, so that the paddle can never squeeze the ball against a wall.
paddle = world.add(abut.Box.centered(WIDTH / 2, HEIGHT - 30, 90, 14), "paddle", one_way=True)
for row, color in enumerate(COLORS):
    for column in range(10):
        world.add(abut.Box(column * 64, 60 + row * 24, 64, 24), "brick", owner=color)
balls_left = 3


def serve():
    global balls_left
    if balls_left > 0 and not world.bodies("ball"):
        balls_left -= 1
        ball = abut.Circle(paddle.center[0], paddle.top - 8, 7)
        world.add(ball, "ball", velocity=pygame.Vector2(0, -BALL_SPEED).rotate(20))


@world.on_begin("ball", "brick")
def smash(contact):
    contact.other.remove()


@world.on_begin("ball", "paddle")
def aim(contact):
    """The further from the paddle's middle the ball lands, the more it goes to that side."""
    if contact.normal[1] < 0:
        offset = (contact.point[0] - paddle.center[0]) / (paddle.size[0] / 2)
        contact.body.velocity = pygame.Vector2(0, -BALL_SPEED).rotate(60 * offset)


@world.on_begin("ball", "gutter")
def lose(contact):
    contact.body.remove()


def message():
    if not world.bodies("brick"):
        return "You win!"
    if world.bodies("ball"):
        return f"Balls: {balls_left}"
    return "Press space to serve" if balls_left else "Game over"


pygame.init()
screen = pygame.display.set_mode((WIDTH, HEIGHT))
font = pygame.font.Font(None, 32)
clock = pygame.time.Clock()

running = True
while running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            running = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            serve()
    keys = pygame.key.get_pressed()
    paddle.vx = 480 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    world.advance(clock.tick(60) / 1000)

    screen.fill("gray10")
    for brick in world.bodies("brick"):
        pygame.draw.rect(screen, brick.owner, pygame.Rect(brick.rect).inflate(-2, -2))
    for ball in world.bodies("ball"):
        pygame.draw.circle(screen, "white", ball.draw_center, 7)
    pygame.draw.rect(screen, "white", paddle.draw_rect, border_radius=4)
    screen.blit(font.render(message(), True, "white"), (12, 12))
    pygame.display.flip()

pygame.quit()
