"""What holds in any game, whatever its listeners remove, move or raise."""

import copy
import pickle

import pytest
from support.games import PHASES, Game
from support.random_shapes import Dice, seeded

from abut import World

TICKS = 40


@seeded(0.15)
def test_every_begin_gets_exactly_one_end(seed):
    game = Game(seed)
    game.run_to(TICKS)
    game.world.on_step(lambda dt: game.world.bulk.set(game.world.bulk.ids(), "enabled", False))
    game.run_to(TICKS + 2)
    in_contact = set()
    for phase, *details in [entry for entry in game.log if entry and entry[0] in PHASES]:
        pair = frozenset(details[:2])
        assert (pair in in_contact) == (phase != "begin")
        if phase != "stay":
            in_contact ^= {pair}
    assert not in_contact


@seeded(0.15)
def test_events_list_exactly_what_listeners_heard(seed):
    game = Game(seed)
    game.run_to(TICKS)
    heard = []
    for kind, *details in filter(None, game.log):
        if kind == "tick":
            heard = []
        elif kind in PHASES:
            heard.append((kind, *sorted(details[:2]), details[2]))
        elif kind == "events":
            phases = zip(PHASES, details[1], strict=True)
            assert heard == [(phase, *c[:3]) for phase, contacts in phases for c in contacts]


@seeded(0.07)
def test_taking_snapshots_changes_nothing(seed):
    watched, alone = Game(seed, watch=lambda: watched.world.snapshot()), Game(seed)
    watched.run_to(TICKS)
    alone.run_to(TICKS)
    assert watched.log == alone.log
    assert watched.world.digest() == alone.world.digest()


def in_place(game, saved):
    game.world.restore(saved)
    game.log = []
    return game


def in_a_fresh_world(game, saved):
    return in_place(Game(game.seed, World()), saved)


def in_a_world_with_another_past(game, saved):
    other = Game(game.seed + 1)
    other.run_to(10)
    other.seed = game.seed
    return in_place(other, saved)


def in_a_copy(game, saved):
    game.world.restore(saved)
    twin = copy.deepcopy(pickle.loads(pickle.dumps(game.world)))
    assert twin.snapshot() == saved
    return in_place(Game(game.seed, twin), saved)


@pytest.mark.parametrize(
    "rewind", [in_place, in_a_fresh_world, in_a_world_with_another_past, in_a_copy]
)
@seeded(0.07)
def test_a_game_plays_on_alike_from_a_snapshot_taken_anywhere(rewind, seed):
    dice, saves = Dice(seed), []

    def sometimes_save():
        if dice.random() < 0.1:
            saves.append((game.world.snapshot(), len(game.log), game.tick))

    game = Game(seed, watch=sometimes_save)
    game.run_to(TICKS)
    game.watch = lambda: None
    game.run_to(TICKS + 5)
    log, digest = game.log, game.world.digest()
    for saved, seen, tick in dice.sample(saves, min(2, len(saves))):
        again = rewind(game, saved)
        assert again.world.snapshot() == saved
        again.run_to(TICKS + 5)
        # The step in which a listener took the snapshot never returns its events again.
        assert again.log == [entry for entry in log[seen:] if entry[:2] != ("events", tick)]
        assert again.world.digest() == digest
