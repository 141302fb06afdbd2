"""The window's loop, on SDL's dummy driver, with keys that the tests press."""

import itertools
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from abut.check._hero import Buttons
from abut.check._replay import read_replay
from abut.cli._screen import window
from abut.cli.main import main

LEVEL = "#          #\n# P      o #\n############"


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Runs `abut play` for a player: a generator that is given the window and yields each frame."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    Path("a.txt").write_text(LEVEL)
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(window, "time", clock)
    monkeypatch.setattr(window, "has_display", lambda: True)
    run = window.Window.run

    def play(player, *arguments):
        def run_with_player(self):
            frames = itertools.chain(player(self), [[pygame.event.Event(pygame.QUIT)]])
            monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
            run(self)

        monkeypatch.setattr(window.Window, "run", run_with_player)
        return main(["play", "a.txt", *arguments])

    return play


def down(key):
    return [pygame.event.Event(pygame.KEYDOWN, key=key)]


def tap(key):
    return [*down(key), pygame.event.Event(pygame.KEYUP, key=key)]


def wait(frames):
    return [[]] * frames


def game_in(shown):
    return shown._playing.game


def test_keys_are_recorded_and_a_tap_within_a_frame_counts(play):
    def player(shown):
        yield down(pygame.K_d)
        yield tap(pygame.K_SPACE)
        yield down(pygame.K_LEFT)

    assert play(player, "--record", "run.json") == 0
    assert read_replay("run.json").inputs[:3] == (Buttons(1), Buttons(1, jump=True), Buttons(0))


def test_pause_single_step_and_restart(play):
    def player(shown):
        yield from wait(3)
        yield tap(pygame.K_p)
        yield from wait(3)
        assert game_in(shown).steps == 3
        yield tap(pygame.K_n)
        yield from wait(3)
        assert game_in(shown).steps == 4
        yield tap(pygame.K_r)
        assert game_in(shown).steps == 0

    assert play(player) == 0


def test_tab_shows_and_hides_the_colliders(play):
    def player(shown):
        pictures = []
        for key in pygame.K_p, pygame.K_TAB, pygame.K_TAB:
            yield tap(key)
            pictures.append(pygame.image.tobytes(pygame.display.get_surface(), "RGB"))
        assert pictures[0] == pictures[2] != pictures[1]

    assert play(player) == 0


def test_ctrl_c_still_saves_the_recording(play):
    def player(shown):
        yield from wait(5)
        raise KeyboardInterrupt

    assert play(player, "--record", "run.json") == 130
    assert len(read_replay("run.json").inputs) == 5


def test_replay_ignores_the_keyboard_and_stops_at_its_end(play):
    def recorder(shown):
        yield from wait(2)

    def watcher(shown):
        yield down(pygame.K_RIGHT)
        yield from wait(5)
        assert game_in(shown).inputs == [Buttons()] * 3

    assert play(recorder, "--record", "run.json") == 0
    assert play(watcher, "--replay", "run.json") == 0


@pytest.mark.parametrize(
    ("row", "flags", "stays"),
    [
        ("# P     oo #\n", (), True),
        ("# P#####oo #\n", (), False),
        ("# P     oo #\n", ("--record", "run.json"), False),
    ],
)
def test_saved_level_is_reloaded_around_the_hero_if_it_can_be(play, row, flags, stays):
    def player(shown):
        game_in(shown).body.x = 80
        Path("a.txt").write_text(f"#          #\n{row}############\n")
        yield from wait(17)
        assert "Coins 0/2" in game_in(shown).score()
        assert (game_in(shown).body.x == 80) == stays

    assert play(player, *flags) == 0


def test_broken_save_is_reported_once_and_the_game_goes_on(play, capsys):
    def player(shown):
        game = game_in(shown)
        Path("a.txt").write_text("P?")
        yield from wait(35)
        assert game_in(shown) is game
        assert capsys.readouterr().err.count("Not reloaded") == 1
        Path("a.txt").write_text("P G\n###")
        yield from wait(17)
        assert game_in(shown) is not game

    assert play(player) == 0


def test_a_display_that_was_found_is_kept_open_for_the_window(monkeypatch):
    """A bare X server resets once its only client has left, and refuses the next for a while."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    assert window.has_display()
    assert pygame.display.get_init()
    pygame.display.quit()


def test_v_switches_the_view_and_a_reload_keeps_it(play):
    def player(shown):
        yield tap(pygame.K_v)
        assert game_in(shown).level.view == "top"
        Path("a.txt").write_text(LEVEL.replace("o", "oo").replace(" #\n#", "#\n#"))
        yield from wait(17)
        assert (game_in(shown).level.view, game_in(shown).score()[0]) == ("top", "Coins 0/2")
        yield tap(pygame.K_v)
        assert game_in(shown).level.view == "side"

    assert play(player) == 0
