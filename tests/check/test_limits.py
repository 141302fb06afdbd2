"""Each limit of the hero, from both sides. Tiles are 16 px, and the hero is 12 by 14."""

import pytest

import abut
from abut.check._hero import Buttons, Hero
from abut.check._run import Run

pytestmark = pytest.mark.skipif(not abut.COMPILED, reason="takes millions of steps")


@pytest.fixture
def finds(save):
    def finds(text, budget=300_000, **settings):
        result = abut.check_level(save(text), budget=budget, **settings)
        assert result.status in ("reached", "exhausted")
        return result.reached

    return finds


def wall(tiles):
    """The goal is too far in to be touched from a jump."""
    return " " * 24 + "G\n" + f"    {'#' * 21}\n" * (tiles - 1) + f" P  {'#' * 21}\n{'#' * 25}"


def gap(tiles):
    return f" P  {' ' * tiles}       G\n####{' ' * tiles}########"


def test_walls(finds):
    assert finds(wall(3))
    assert not finds(wall(4))


@pytest.mark.parametrize(("tiles", "jump_time"), [(1, 0.2), (3, 0.36), (6, 0.7)])
def test_walls_to_a_quarter_of_a_pixel(finds, tiles, jump_time):
    assert finds(wall(tiles), jump_height=16 * tiles + 0.25, jump_time=jump_time)
    assert not finds(wall(tiles), jump_height=16 * tiles - 0.25, jump_time=jump_time)


@pytest.mark.parametrize("air_jumps", [1, 2])
def test_walls_with_air_jumps(finds, air_jumps):
    text = wall(3 * (air_jumps + 1))
    assert finds(text, air_jumps=air_jumps, jump_height=49.5)
    assert not finds(text, air_jumps=air_jumps, jump_height=47.9)
    assert not finds(text, air_jumps=air_jumps - 1)


def test_gaps(finds):
    assert finds(gap(7))
    assert not finds(gap(8))


def test_gaps_with_an_air_jump(finds):
    assert finds(gap(12), air_jumps=1)
    assert not finds(gap(14), air_jumps=1)


@pytest.mark.parametrize(("tiles", "run_speed"), [(3, 47), (7, 126), (10, 186)])
def test_a_gap_is_crossed_at_about_the_lowest_speed_that_a_perfect_jump_needs(
    finds, save, tiles, run_speed
):
    level = abut.load_level(save(gap(tiles)))

    def lands(speed, take_off):
        run = Run(level, Hero.for_level(level, run_speed=speed))
        steps = 0
        while not (run.finished or run.deaths):
            run.step(Buttons(1, steps >= take_off))
            steps += 1
        return run.finished

    for speed, possible in ((run_speed, True), (0.92 * run_speed, False)):
        assert any(lands(speed, take_off) for take_off in range(100)) == possible
        assert finds(gap(tiles), run_speed=speed) == possible


def test_a_tunnel_takes_a_hero_of_its_own_height_and_no_more(finds):
    tunnel = """
        ########
        #  #####
        #P    G#
        ########"""
    assert finds(tunnel, size=(12, 16))
    assert not finds(tunnel, size=(12, 16.1))


def test_a_shaft_takes_a_hero_of_nearly_its_own_width(finds):
    shaft = """
        #P   #
        ### ##
        ### ##
        #G   #
        ######"""
    assert finds(shaft, view="side", size=(15, 14))
    assert not finds(shaft, view="side", size=(16.1, 14))


def test_a_low_ceiling_shortens_a_jump(finds):
    roof = "#" * 18 + "\n"
    assert finds(roof + "#\n" * 3 + "#" + gap(6)[1:])
    assert not finds(roof + "#" + gap(6)[1:])


def test_spikes_on_the_ceiling_call_for_a_short_hop(finds):
    def corridor(spikes):
        return f"#^^^^^^^^^^^^^\n#\n#\n#P {'^' * spikes:<10}G\n##############"

    assert finds(corridor(1))
    assert finds(corridor(2), budget=5_000_000)  # which takes a press timed to the step
    assert not finds(corridor(3), budget=5_000_000)


def test_a_hole_high_in_a_wall_is_found(finds):
    assert finds("""
        ########
        #   ####
        #   ####
        #     G#
        #   ####
        #P  ####
        ########""")


def ladder(rungs):
    """A cliff of 12 tiles. The ladder hangs from its top, or if `rungs` is negative, stands."""
    column = ("H" * abs(rungs)).ljust(12)[:: 1 if rungs > 0 else -1]
    rows = [f"#  {rung}########" for rung in column]
    return "\n".join(["           G", *rows[:-1], "#P" + rows[-1][2:], "#" * 12])


def test_a_ladder_must_hang_low_enough_to_be_caught(finds):
    assert finds(ladder(8))
    assert not finds(ladder(7))


def test_a_ladder_must_stand_high_enough_to_jump_the_rest(finds):
    assert finds(ladder(-9))
    assert not finds(ladder(-8))


def test_a_ladder_leads_down_past_spikes_and_into_a_side_tunnel(finds):
    assert finds("""
        #P    #
        ###H###
        ###H###
        #G H###
        ###H###
        ###H###
        ###^###""")


def test_one_way_floors_are_jumped_up_and_dropped_through(finds):
    assert finds("#G#\n#-#\n# #\n# #\n#-#\n# #\n#P#\n###")
    assert finds("#P#\n#-#\n# #\n#G#\n###")
    assert not finds("#P#\n###\n# #\n#G#\n#-#")


def test_slopes_are_walked_up(finds):
    assert finds("     G\n    /#\n   /##\nP /###\n######", jump_height=1)
    assert not finds("     G\n    /#\n   /##\nP ####\n######", jump_height=1)


def test_a_chimney_needs_wall_jumps(finds):
    chimney = "G\n" + "#   #\n" * 14 + "# P #\n#####"
    assert finds(chimney, wall_jump=True)
    assert not finds(chimney)


def test_wall_jumps_do_not_climb_a_wall_of_spikes(finds):
    def chimney(spikes):
        return "G\n" + "#   #\n" * 3 + "^   ^\n" * spikes + "#   #\n" * 3 + "# P #\n#####"

    assert finds(chimney(2), wall_jump=True)
    assert not finds(chimney(5), wall_jump=True)


@pytest.mark.parametrize(
    "settings",
    [{"run_speed": 3}, {"run_speed": 2000}, {"size": (2, 2)}, {"jump_time": 3}],
    ids=str,
)
def test_odd_heroes_get_over_a_step(finds, settings):
    assert finds("    G\n P ##\n#####", **settings)
