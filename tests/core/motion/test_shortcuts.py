"""A crowd of boxes that are solid to nothing takes shortcuts, which must give the same bits."""

import pytest
from support.games import PHASES, describe
from support.random_shapes import Dice, seeded

import abut

COLUMNS, ROWS, CELL = 20, 10, 12
ODD_RULES = [{"bounce": 0.5}, {"slide": False}]


def build_level(world, dice):
    values = " " * dice.choice([6, 12, 25]) + "###" + dice.choice(["", "", "-/\\"])
    inner = ["".join(dice.choices(values, k=COLUMNS - 2)) for _ in range(ROWS - 2)]
    rows = ["#" * COLUMNS, *[f"#{row}#" for row in inner], "#" * COLUMNS]
    solids = [
        world.add(abut.Tiles(rows, CELL, dice.pair(3)), dice.choice(["ground"] * 3 + ["art"]))
    ]
    for _ in range(dice.choice([0, 0, 0, 12])):
        solids.append(world.add((*place(dice), *dice.choices([12, 24, 40], k=2)), "ground"))
    for _ in range(dice.choice([0, 0, 2, 8])):
        velocity = dice.motion(dice.choice([0, 0, 20]))
        solids.append(world.add((*place(dice), 30, 5), "ground", velocity=velocity))
    for _ in range(dice.choice([0, 3])):
        solids.append(world.add(abut.Circle(*place(dice), 9), "ground"))
    return solids


def place(dice):
    return dice.number(CELL, (COLUMNS - 2) * CELL), dice.number(CELL, (ROWS - 2) * CELL)


def add_walker(world, dice):
    size = dice.choice([CELL, 4, 0, dice.number(1, 20)]), dice.choice([CELL, dice.number(1, 24)])
    gravity = dice.choice([256, 900, 900, 900, 0, 0, 0, -256])
    shape = abut.Circle(*place(dice), size[0] / 2) if dice.random() < 0.3 else (*place(dice), *size)
    walker = world.add(shape, "walker", gravity=gravity, max_fall=200)
    walker.corner_slip = dice.choice([0, 0, 0, 3])
    if dice.random() < 0.3:
        walker.drift, walker.drag = dice.motion(40), dice.choice([0, 2])
        walker.time_scale = dice.choice([0, 0.5, 1, 1])
    return walker


def look_at(body):
    hits = [(h.body.id, h.time, h.point, h.normal, h.cell, h.velocity) for h in body.hits]
    surfaces = body.floor and body.floor.id, body.on_wall, body.on_ceiling, body.crushed
    return body.rect, body.right, body.bottom, body.velocity, surfaces, hits


def history(seed, fast):
    dice = Dice(seed, on_grid=seed % 2)
    world = abut.World(dt=dice.choice([1 / 16, 1 / 60]), y_up=seed % 3 == 0)
    world.rules.block("walker", by="ground", **dice.choice([{}] * 8 + [{"bounce": 0.5}]))
    if not fast:
        world._disable_fast_paths()
    walkers = [add_walker(world, dice) for _ in range(dice.choice([0, 9]))]  # older than the tiles
    solids = build_level(world, dice)
    walkers += [add_walker(world, dice) for _ in range(12)]
    walkers.append(world.add((*place(dice), 8, 8), "walker", gravity=900, ignore=solids[-1]))
    paces = [dice.choice([-96, 96, 32, 0, dice.number(-200, 200)]) for _ in walkers]
    for _ in range(60):
        for i, walker in enumerate(walkers):
            paces[i] *= -1 if i % 2 and walker.on_wall * paces[i] > 0 else 1
            walker.vx = paces[i]
            if walker.gravity == 0:
                walker.vy = paces[i - 1]
            if walker.on_floor and dice.random() < 0.05:
                walker.vy = dice.choice([310, 128, 16]) * (1 if world.y_up else -1)
        cell = dice.randrange(1, COLUMNS - 1), dice.randrange(1, ROWS - 1)
        solids[0].shape[cell] = dice.choice("    #")
        events = world.step()
        yield [[describe(contact) for contact in getattr(events, phase)] for phase in PHASES]
        yield [look_at(walker) for walker in walkers]


@seeded(0.4)
def test_a_crowd_moves_alike_with_and_without_fast_paths(seed):
    assert list(history(seed, False)) == list(history(seed, True))


def packed_history(seed, fast):
    """So many so close that cells are shared. Two far apart share buckets too."""
    dice = Dice(seed, on_grid=seed % 2)
    world = abut.World()
    world.rules.block("crowd", by="wall")
    dice.choice([world.rules.separate, world.rules.detect])("crowd", "crowd")
    if not fast:
        world._disable_fast_paths()
    world.add((20, 20, 16, 16), "wall")
    crowd = []
    for _ in range(60):
        x, y = dice.number(0, 50) + dice.choice([0, 0, 0, seed % 999]), dice.number(0, 50)
        shape = abut.Circle(x, y, dice.choice([5, 6])) if dice.random() < 0.9 else (x, y, 9, 11)
        crowd.append(world.add(shape, "crowd"))
    for _ in range(6):
        for body in crowd:
            body.velocity = dice.motion(120)
        events = world.step()
        yield [[describe(contact) for contact in getattr(events, phase)] for phase in PHASES]
        yield [body.rect for body in crowd]


@seeded(0.2)
def test_a_packed_crowd_has_the_same_contacts_with_and_without_fast_paths(seed):
    assert list(packed_history(seed, False)) == list(packed_history(seed, True))


def add_pillar(world, dice):
    rect = *place(dice), *dice.choices([12, 24, 40], k=2)
    pillar = world.add(rect, "pillar", one_way=dice.random() < 0.1)
    pillar.surface_speed = dice.choice([0] * 9 + [30])
    return pillar


def rebuild(world, dice, pillars):
    pillar, chance = dice.choice(pillars), dice.random()
    if chance < 0.02:
        pillar.center = place(dice)
    elif chance < 0.04:
        pillar.velocity = dice.motion(dice.choice([0, 0, 20]))
    elif chance < 0.06:
        pillar.enabled = not pillar.enabled
    elif chance < 0.08:
        pillar.remove()
        pillars[pillars.index(pillar)] = add_pillar(world, dice)


def history_among_pillars(seed, fast):
    """Circles slide along their sides, and they stand long enough to fall asleep."""
    dice = Dice(seed, on_grid=seed % 2)
    world = abut.World(y_up=seed % 3 == 0)
    world.rules.block("crowd", by="pillar", **dice.choice([{}] * 8 + ODD_RULES))
    dice.choice([world.rules.separate, world.rules.detect])("crowd", "crowd")
    if not fast:
        world._disable_fast_paths()
    pillars = [add_pillar(world, dice) for _ in range(5)]
    crowd = [world.add(abut.Circle(*place(dice), dice.number(3, 8)), "crowd") for _ in range(16)]
    crowd[0].ignore, crowd[1].drift, crowd[2].gravity = pillars[0], dice.motion(40), 300
    crowd[3].gravity_direction, crowd[4].time_scale, crowd[5].corner_slip = "left", 0.5, 3
    for _ in range(70):
        rebuild(world, dice, pillars)
        for i, body in enumerate(crowd):
            (x, y), (goal_x, goal_y) = body.center, pillars[i % 5].center
            body.velocity = 4 * (goal_x - x), 4 * (goal_y - y) * (i % 7 > 0)
        events = world.step()
        yield [[describe(contact) for contact in getattr(events, phase)] for phase in PHASES]
        yield [look_at(body) for body in crowd]


@seeded(0.2)
def test_circles_among_pillars_move_alike_with_and_without_fast_paths(seed):
    assert list(history_among_pillars(seed, False)) == list(history_among_pillars(seed, True))


@pytest.mark.parametrize("pause", [0, 200])
def test_a_crowd_meets_a_wall_that_was_moved_after_it_fell_asleep(pause):
    world = abut.World()
    world.rules.block("crowd", by="wall")
    wall = world.add((400, 1000, 20, 200), "wall")
    crowd = [world.add(abut.Circle(0, 20 * i, 5), "crowd", velocity=(60, 0)) for i in range(8)]

    def play(steps, enabled):
        for body in crowd:
            body.enabled = enabled
        for _ in range(steps):
            world.step()

    play(200, True)
    wall.rect = 220, -20, 20, 200
    play(pause, False)
    play(30, True)
    assert [body.right for body in crowd] == [220] * 8
