"""Groups with the same rules share a grid, and a family is leapt over. Neither may show."""

from itertools import combinations, combinations_with_replacement

from support.random_shapes import Dice, seeded

import abut

GROUPS = "abcdef"


def touching(bodies, meet):
    return {
        (a.id, b.id)
        for a, b in combinations(bodies, 2)
        if meet(a, b) and max(a.x - b.right, b.x - a.right, a.y - b.bottom, b.y - a.bottom) <= 0
    }


def contacts(events):
    return {(a, b) for a, b in [*events.begin.ids.tolist(), *events.stay.ids.tolist()]}


@seeded(0.1)
def test_groups_stay_distinct_as_their_rules_join_and_part(seed):
    dice = Dice(seed, on_grid=False)
    world = abut.World()
    detected = set(combinations_with_replacement(GROUPS, 2))
    for pair in detected:
        world.rules.detect(*pair)
    bodies = [world.add((*dice.pair(30), 8, 8), dice.choice(GROUPS)) for _ in range(60)]
    for _ in range(12):
        for _ in range(dice.choice([1, 8])):
            events = world.step()
        wanted = touching(bodies, lambda a, b: tuple(sorted([a.group, b.group])) in detected)
        assert contacts(events) == wanted
        other = dice.choice(GROUPS)
        change = dice.choice([world.rules.detect, world.rules.ignore])
        for group in dice.choice(["a", "ab", GROUPS]):
            change(group, other)
            pair = tuple(sorted([group, other]))
            detected.add(pair) if change == world.rules.detect else detected.discard(pair)
        groups = dice.sample(GROUPS, 2)
        found = world.query((-50, -50, 100, 100), groups=groups)
        assert found == [body for body in bodies if body.group in groups]


def test_a_new_rule_blocks_at_once_by_one_of_two_groups_that_were_alike():
    world = abut.World()
    world.rules.detect("hero", "mist")
    world.rules.detect("hero", "door")
    hero = world.add((0, 0, 8, 8), "hero")
    world.add((20, 0, 8, 8), "mist")
    world.add((40, 0, 8, 8), "door")
    for _ in range(40):
        world.step()
    world.rules.block("hero", by="door")
    hero.move(100, 0)
    assert hero.right == 40


@seeded(0.1)
def test_families_on_one_spot_meet_all_but_their_own(seed):
    dice = Dice(seed, on_grid=False)
    world = abut.World()
    world.rules.detect("part", "part")
    world.rules.detect("part", "plate")
    roots = [world.add((*dice.pair(6), 8, 8), "part") for _ in range(3)]
    family = {root: root for root in roots}
    for _ in range(200):
        parent = dice.choice([roots[0]] * 60 + [*roots, None])
        size, group = dice.choice([(8, "part"), (0.5, "part"), (8, "plate")])
        body = world.add((*dice.pair(6), size, size), group, parent=parent)
        family[body] = parent or body

    def meet(a, b):
        return family[a] is not family[b] and "part" in (a.group, b.group)

    assert contacts(world.step()) == touching(family, meet)


@seeded(0.05)
def test_many_groups_that_mostly_detect_each_other_keep_their_own_rules(seed):
    dice = Dice(seed, on_grid=False)
    world = abut.World()
    groups = [f"team {number:02}" for number in range(24)]
    pairs = {pair for pair in combinations_with_replacement(groups, 2) if dice.random() < 0.6}
    for pair in pairs:
        world.rules.detect(*pair)
    for _ in range(80):
        shape = (*dice.pair(30), *[dice.choice([1, 8])] * 2)
        world.add(shape, dice.choice(groups), velocity=dice.choice([(0, 0), (1e-9, 0)]))
    wanted = touching(world.bodies(), lambda a, b: tuple(sorted([a.group, b.group])) in pairs)
    for _ in range(12):
        assert contacts(world.step()) == wanted
