"""Two rooms made in Tiled, with their art, ice and a lift. Arrows walk, and space jumps."""

from pathlib import Path

import pygame
from pygame import Vector2

import abut

VIEW, ZOOM = Vector2(320, 192), 3
ACCELERATION = 1200


class Figure:
    """A tile object that moves, so the game draws it and not `draw_level`."""

    def __init__(self, room, item, group, **options):
        x, y, w, h = item.shape
        self.body = world.add((x + room.origin[0], y + room.origin[1], w, h), group, **options)
        picture = pygame.image.load(item.tile.image).subsurface(item.tile.source)
        self.picture = pygame.transform.scale(picture, (w * ZOOM, h * ZOOM))

    def draw(self):
        screen.blit(self.picture, (Vector2(self.body.draw_rect[:2]) - camera) * ZOOM)


def grip_underfoot():
    """The ice tile has the property `grip` in the tileset."""
    if player.floor_cell is None:
        return 1
    return player.floor.owner.tile(*player.floor_cell).properties.get("grip", 1)


pygame.init()
screen = pygame.display.set_mode(VIEW * ZOOM)
clock = pygame.time.Clock()

world = abut.World()
world.rules.block("player", by="solid")
rooms = abut.load_levels(Path(__file__).with_name("glacier") / "glacier.world")
figures = []
for room in rooms:
    room.add_to(world, offset=room.origin)
    for item in room.objects:
        if item.role == "spawn":
            figures.append(Figure(room, item, "player"))
            player = figures[-1].body
        elif item.type == "Lift":
            figures.append(Figure(room, item, "solid", one_way=True))
            lift, route = figures[-1].body, room.object(item.properties["route"])
            stops = [Vector2(point) + room.origin for point in route.points]
            lift.follow(stops, item.properties["speed"])

hero = abut.Platformer(player, run_speed=110, jump_height=40)
start, room, won = player.center, rooms[0], False


@world.on_step
def slip_and_fall(dt):
    hero.acceleration = ACCELERATION * grip_underfoot()
    if player.top > room.origin[1] + room.size[1]:
        player.center, player.velocity = start, (0, 0)


@world.on_begin("player", "goal")
def win(contact):
    global won
    won = True
    pygame.display.set_caption("You made it!")


while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    hero.input(move=keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], jump=keys[pygame.K_SPACE])
    world.advance(clock.tick(60) / 1000)

    # The screen shows one room at a time.
    for other in room.neighbours:
        if pygame.Rect(other.origin, other.size).collidepoint(player.center):
            room = other
    camera = Vector2(room.origin)

    screen.fill(room.background)
    scenery = [layer for layer in room.image_layers + room.layers if layer.name != "Movers"]
    abut.draw_level(room, screen, zoom=ZOOM, layers=scenery, time=pygame.time.get_ticks() / 1000)
    for figure in figures:
        figure.draw()
    pygame.display.flip()
