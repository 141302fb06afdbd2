"""Get to the gold unseen. Arrows walk, and M shows the guards' map."""

import pygame
from pygame import Vector2

import abut

TILE = 40
LEVEL = """
####################
#P.#......#........#
#..#......#...##.$.#
#..#..##......##...#
#.....##..#........#
#..#......####..####
#..#......#........#
#..####..##..#..#..#
#..................#
#....##......#..#..#
#..................#
####################
""".strip().splitlines()
START, GOLD = (60, 60), (700, 100)
SIGHT = 190


class Guard:
    def __init__(self, *posts):
        self.posts = list(posts)
        self.body = world.add(abut.Circle(*posts[0], 13), "guard", owner=self)
        self.last_seen = None  # where the thief was, until the guard has looked there

    def update(self):
        eye = Vector2(self.body.center)
        is_near = eye.distance_to(thief.center) < SIGHT
        if is_near and not world.raycast(eye, thief.center, groups="wall"):
            self.last_seen = thief.center
        goal = self.last_seen or self.posts[0]
        navigator.steer(self.body, goal, speed=130 if self.last_seen else 60)
        if eye.distance_to(goal) < 8:
            if not self.last_seen:
                self.posts.append(self.posts.pop(0))
            self.last_seen = None


world = abut.World()
world.rules.block("thief", by="wall")
world.rules.block("guard", by="wall")
world.add(abut.Tiles(LEVEL, TILE, legend={"P": None, "$": None}), "wall")
world.add(abut.Circle(*GOLD, 10), "gold")
thief = world.add(abut.Circle(*START, 11), "thief")
guards = [Guard((360, 60), (200, 240)), Guard((740, 420), (300, 400), (480, 60))]
navigator = abut.Navigator(guards[0].body)  # one map serves all bodies of a kind
score = {"Gold": 0, "Caught": 0}


@world.on_step
def update(dt):
    for guard in guards:
        guard.update()


@world.on_begin("thief", "guard")
@world.on_begin("thief", "gold")
def start_again(contact):
    score["Gold" if contact.other.group == "gold" else "Caught"] += 1
    thief.center = START


pygame.init()
screen = pygame.display.set_mode((len(LEVEL[0]) * TILE, len(LEVEL) * TILE))
font = pygame.font.Font(None, 32)
clock = pygame.time.Clock()
scenery = screen.copy()
for row, line in enumerate(LEVEL):
    for column, letter in enumerate(line):
        cell = column * TILE, row * TILE, TILE, TILE
        scenery.fill("slategray" if letter == "#" else "gray10", cell)

running, shows_map = True, False
while running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            running = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_m:
            shows_map = not shows_map
    keys = pygame.key.get_pressed()
    way = Vector2(
        keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
    )
    thief.velocity = way.normalize() * 160 if way else way
    world.advance(clock.tick(60) / 1000)

    screen.blit(scenery, (0, 0))
    for guard in guards:
        lit = world.visible(guard.body.draw_center, SIGHT, groups="wall")
        pygame.draw.polygon(screen, "firebrick4" if guard.last_seen else "khaki4", lit)
    for guard in guards:
        pygame.draw.circle(screen, "orchid", guard.body.draw_center, 13)
    pygame.draw.circle(screen, "gold", GOLD, 10)
    pygame.draw.circle(screen, "deepskyblue", thief.draw_center, 11)
    if shows_map:
        abut.draw_pygame(world, screen, navigator=navigator)
    text = "    ".join(f"{name}: {count}" for name, count in score.items())
    screen.blit(font.render(text, True, "white"), (12, 9))
    pygame.display.flip()

pygame.quit()
