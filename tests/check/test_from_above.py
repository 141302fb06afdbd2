import json

import abut
from abut.check._replay import parse_replay
from abut.check._run import Run
from abut.cli.main import main

MAZE = """
#########
#P# o # #
# # # #o#
#   #G# #
#########
"""


def test_a_walker_is_led_to_the_goal_and_its_proof_plays_back(save):
    result = abut.check_level(path := save(MAZE), view="top")
    assert result.reached and result.missed == ((120, 40),)
    replay = parse_replay(result.replay.encode())
    run = Run(abut.load_level(path, view=replay.view), replay.hero)
    for buttons in replay.inputs:
        run.step(buttons)
    assert replay.view == "top" and run.finished and run.deaths == 0
    assert 16 < result.places[:, 0].min() < result.places[:, 0].max() < 96


def test_it_goes_round_hazards_but_not_round_the_edge_of_the_level(save):
    assert abut.check_level(save("P ^ G\n  ^  \n.    "), view="top")
    result = abut.check_level(save("P ^ G\n  #  "), view="top")
    assert result.status == "exhausted" and "fits through no way" in result.message


def test_the_hero_has_to_fit_and_the_budget_counts(save):
    path = save("P  #   \n      G\n   #   ")
    assert abut.check_level(path, view="top", size=(15, 15))
    assert not abut.check_level(path, view="top", size=(15, 17))
    assert abut.check_level(path, view="top", budget=20).status == "out_of_budget"


def test_the_command_takes_a_view(save, tmp_path, capsys):
    assert main(["check", str(save(MAZE)), "--view", "top", "--out", str(tmp_path)]) == 0
    assert "--view top --size 12 14 --run-speed 128\n" in capsys.readouterr().out


def test_a_stray_solid_far_below_costs_no_moves(save):
    def moves(depth):
        things = [
            {"type": "solid", "x": 0, "y": 32, "width": 16, "height": 16},
            {"type": "spawn", "x": 8, "y": 32, "point": True},
            {"type": "goal", "x": 0, "y": 16, "width": 16, "height": 16},
            {"type": "solid", "x": 0, "y": depth, "width": 16, "height": 16},
        ]
        size = {"width": 1, "height": 3, "tilewidth": 16, "tileheight": 16}
        layers = [{"type": "objectgroup", "name": "Things", "objects": things}]
        path = save(json.dumps({**size, "tilesets": [], "layers": layers}), "level.tmj")
        return abut.check_level(path, view="side", run_speed=8, jump_height=8).moves

    assert moves(1e3) == moves(1e5)
