"""A platformer with pygame sprites. Arrows run, space jumps, down and space drops through."""

import pygame

import abut

WIDTH, HEIGHT, TILE = 800, 416, 32
LEVEL = r"""
#......................................#
#......................................#
#......................................#
#......................................#
#..........o.o.........................#
#.........-----........................#
#..............................oo......#
#.......---...................----.....#
#................oo....................#
#.....---......./##\...............---.#
#.P.......o..../####\..o.......S.....o.#
########################...#############
########################...#############
""".strip().splitlines()


def creature(color, height, stride=0):
    """Draw a picture that faces right. Use pygame.image.load for your own."""
    image = pygame.Surface((24, height), pygame.SRCALPHA)
    pygame.draw.rect(image, color, (0, 0, 24, height - 5), border_radius=7)
    for x in (4 - stride, 14 + stride):
        pygame.draw.rect(image, color, (x, height - 8, 6, 8))
    for x in (12, 19):
        pygame.draw.rect(image, "black", (x - 1, 6, 3, 5))
    return image


class Hero(pygame.sprite.Sprite):
    def __init__(self, feet):
        super().__init__(sprites)
        self.standing, self.striding = creature("tomato", 30), creature("tomato", 30, stride=4)
        self.rect = self.standing.get_rect(midbottom=feet)
        self.body = world.add(self.rect, "hero", sprite=self)
        self.controls = abut.Platformer(self.body, run_speed=220, jump_height=80)
        self.start = self.body.center
        self.coins = 0

    def on_collision_begin(self, contact):
        """abut calls this, because this sprite is the body's owner."""
        other = contact.other
        if other.group == "coin":
            other.remove()  # which kills its sprite too
            self.coins += 1
        elif other.group == "slime" and contact.normal[1] < 0:  # landed on top of it
            other.remove()
            self.body.vy = -350
        elif other.group in ("slime", "pit"):
            self.body.center = self.start
            self.body.velocity = (0, 0)

    def update(self):
        state = self.controls.state
        legs_together = state == "idle" or (state == "run" and self.body.x % 40 < 20)
        image = self.standing if legs_together else self.striding
        self.image = pygame.transform.flip(image, self.controls.facing < 0, False)


class Slime(pygame.sprite.Sprite):
    def __init__(self, feet):
        super().__init__(sprites)
        self.picture = creature("limegreen", 20)
        self.rect = self.picture.get_rect(midbottom=feet)
        self.body = world.add(self.rect, "slime", sprite=self, gravity=1200)
        self.direction = -1

    def patrol(self):
        body = self.body
        ahead = body.right + 1 if self.direction > 0 else body.left - 1
        floor_ahead = world.query_point(ahead, body.bottom + 1, groups="ground")
        if body.on_wall == self.direction or not floor_ahead:
            self.direction = -self.direction
        body.vx = 60 * self.direction

    def update(self):
        self.image = pygame.transform.flip(self.picture, self.direction < 0, False)


class Coin(pygame.sprite.Sprite):
    def __init__(self, center):
        super().__init__(sprites)
        self.image = pygame.Surface((16, 16), pygame.SRCALPHA)
        pygame.draw.circle(self.image, "gold", (8, 8), 8)
        self.rect = self.image.get_rect(center=center)
        world.add(abut.Circle(*center, 8), "coin", sprite=self)


pygame.init()
screen = pygame.display.set_mode((WIDTH, HEIGHT))
font = pygame.font.Font(None, 32)
clock = pygame.time.Clock()
sprites = pygame.sprite.Group()
scenery = pygame.Surface((len(LEVEL[0]) * TILE, HEIGHT))
scenery.fill("skyblue")

world = abut.World()
world.rules.block("hero", by="ground")
world.rules.block("slime", by="ground")
for group in ("coin", "slime", "pit"):
    world.rules.detect("hero", group)
world.add(abut.Tiles(LEVEL, TILE, legend={"P": None, "S": None, "o": None}), "ground")
world.add(abut.Box(0, HEIGHT + 100, scenery.get_width(), 10), "pit")

for row, line in enumerate(LEVEL):
    for column, letter in enumerate(line):
        cell = pygame.Rect(column * TILE, row * TILE, TILE, TILE)
        if letter == "#":
            scenery.fill("sienna", cell)
        elif letter == "-":
            scenery.fill("peru", (cell.x, cell.y, TILE, 8))
        elif letter in "/\\":
            peak = cell.topright if letter == "/" else cell.topleft
            pygame.draw.polygon(scenery, "sienna", [cell.bottomleft, cell.bottomright, peak])
        elif letter == "o":
            Coin(cell.center)
        elif letter == "S":
            Slime(cell.midbottom)
        elif letter == "P":
            hero = Hero(cell.midbottom)


@world.on_step
def move_slimes(dt):
    for body in world.bodies("slime"):
        body.owner.patrol()


while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    hero.controls.input(
        move=keys[pygame.K_RIGHT] - keys[pygame.K_LEFT],
        jump=keys[pygame.K_SPACE],
        down=keys[pygame.K_DOWN],
    )
    world.advance(clock.tick(60) / 1000)
    sprites.update()

    camera = screen.get_rect(centerx=hero.rect.centerx).clamp(scenery.get_rect())
    screen.blit(scenery, (0, 0), camera)
    for sprite in sprites:
        screen.blit(sprite.image, sprite.rect.move(-camera.x, 0))
    screen.blit(font.render(f"Coins: {hero.coins}", True, "black"), (44, 12))
    pygame.display.flip()

pygame.quit()
