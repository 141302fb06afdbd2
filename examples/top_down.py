"""A dungeon seen from above. Arrows walk and push crates, and space swings the sword."""

import pygame
from pygame import Vector2

import abut

TILE = 40
LEVEL = """
####################
#........#.........#
#.P......#......M..#
#.....CC.#..##.....#
#...##......##.....#
#...##.............#
#........#......M..#
####..########..####
#..................#
#...M.....##....M..#
#..................#
####################
""".strip().splitlines()


class Hero:
    def __init__(self, center):
        self.start = center
        self.body = world.add(abut.Circle(*center, 14), "hero", owner=self)
        # A child follows its parent. This one touches nothing until it is enabled.
        blade = abut.Capsule(center, center + Vector2(48, 0), 3)
        self.sword = world.add(blade, "sword", parent=self.body, pivot=center, spin=900)
        self.sword.enabled = False
        self.facing = Vector2(1, 0)
        self.swing_left = 0  # seconds

    def walk(self, direction):
        if direction:
            self.facing = direction = direction.normalize()
        self.body.velocity = direction * 180

    def swing(self):
        """The whole arc is swept, so even this quick a swing misses nothing."""
        self.sword.angle = Vector2(1, 0).angle_to(self.facing) - 70
        self.swing_left = 0.15

    def update(self, dt):
        self.sword.enabled = self.swing_left > 0
        self.swing_left -= dt

    def on_collision_begin(self, contact):
        if contact.other.group == "monster":
            self.body.center = self.start


class Monster:
    def __init__(self, center):
        self.body = world.add(abut.Box.centered(*center, 26, 26), "monster", owner=self)
        self.health = 2
        self.stun_left = 0  # seconds

    def update(self, dt):
        self.stun_left -= dt
        if self.stun_left <= 0:
            hidden = world.raycast(self.body.center, hero.body.center, groups="wall")
            way = Vector2(hero.body.center) - self.body.center
            self.body.velocity = way.normalize() * 70 if way and not hidden else (0, 0)

    def on_collision_begin(self, contact):
        """A begin comes once, so a swing hurts once, however long it touches."""
        if contact.other.group == "sword":
            self.health -= 1
            self.stun_left = 0.2
            self.body.velocity = hero.facing * 300
            if self.health == 0:
                self.body.remove()


world = abut.World()
world.rules.block("hero", by="wall")
world.rules.block("monster", by="wall")
world.rules.block("crate", by="wall")
world.rules.block("crate", by="crate")
world.rules.block("monster", by="crate")
world.rules.push("hero", "crate")
world.rules.separate("monster", "monster")
world.rules.detect("monster", "hero")
world.rules.detect("monster", "sword")
world.add(abut.Tiles(LEVEL, TILE, legend={"P": None, "M": None, "C": None}), "wall")

pygame.init()
screen = pygame.display.set_mode((len(LEVEL[0]) * TILE, len(LEVEL) * TILE))
font = pygame.font.Font(None, 32)
clock = pygame.time.Clock()
scenery = screen.copy()

for row, line in enumerate(LEVEL):
    for column, letter in enumerate(line):
        cell = pygame.Rect(column * TILE, row * TILE, TILE, TILE)
        scenery.fill("slategray" if letter == "#" else "gray15", cell)
        if letter == "P":
            hero = Hero(cell.center)
        elif letter == "M":
            Monster(cell.center)
        elif letter == "C":
            world.add(cell.inflate(-6, -6), "crate")


@world.on_step
def update(dt):
    hero.update(dt)
    for body in world.bodies("monster"):
        body.owner.update(dt)


running = True
while running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            running = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            hero.swing()
    keys = pygame.key.get_pressed()
    across = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
    hero.walk(Vector2(across, keys[pygame.K_DOWN] - keys[pygame.K_UP]))
    world.advance(clock.tick(60) / 1000)

    screen.blit(scenery, (0, 0))
    for crate in world.bodies("crate"):
        pygame.draw.rect(screen, "peru", crate.draw_rect, border_radius=3)
    monsters = world.bodies("monster")
    for body in monsters:
        color = "white" if body.owner.stun_left > 0 else "orchid"
        pygame.draw.rect(screen, color, body.draw_rect, border_radius=5)
    if hero.sword.enabled:
        tip = hero.body.draw_center + Vector2(51, 0).rotate(hero.sword.draw_angle)
        pygame.draw.line(screen, "gold", hero.body.draw_center, tip, 6)
    pygame.draw.circle(screen, "deepskyblue", hero.body.draw_center, 14)
    pygame.draw.circle(screen, "white", hero.body.draw_center + hero.facing * 8, 4)
    text = f"Monsters: {len(monsters)}" if monsters else "The dungeon is clear!"
    screen.blit(font.render(text, True, "white"), (12, 9))
    pygame.display.flip()

pygame.quit()
