"""The rules of the horde."""

import pytest

import abut
from abut.check._hero import Buttons
from abut.cli._games.horde import LIGHT_HORDE, TILE, Horde


@pytest.mark.skipif(not abut.COMPILED, reason="too slow when interpreted")
def test_every_enemy_comes_through_a_door_and_an_idle_hero_is_overrun():
    game = Horde(LIGHT_HORDE)
    for _ in range(900):
        game.step(Buttons())
        assert not game.world.events.crushed
    assert len(game.world.query(abut.Circle(*game.hero.center, TILE), groups="enemy")) == 40
    assert game.ending() == "Overrun"


def test_a_blast_spares_those_behind_a_wall_and_the_horde_is_made_up():
    game = Horde(LIGHT_HORDE)
    seen, hidden = (game.world[i] for i in game.enemies[:2].tolist())
    game.hero.center = 11.5 * TILE, 5 * TILE
    seen.center, hidden.center = (13 * TILE, 5 * TILE), (9.8 * TILE, 5 * TILE)
    game.step(Buttons(jump=True))
    assert hidden.alive and not seen.alive
    assert game.defeated == 1 and game.world.bulk.alive(game.enemies).sum() == 40
