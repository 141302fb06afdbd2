"""Levels of 200 by 50 tiles whose goal is walled in, so that all of each must be searched."""

import random

import pytest

import abut

COLUMNS, ROWS = 200, 50


def platforms(cells):
    generator = random.Random(1)
    for row in range(4, ROWS - 1, 3):
        for column in range(2, COLUMNS - 8, 8):
            first = column + generator.randint(0, 2)
            length = generator.randint(2, 5)
            cells[row][first : first + length] = generator.choice("##-") * length
            cells[row - 1][first] = generator.choice("      ooo^")


def ladders(cells):
    for row in cells[2:-1]:
        row[5:-5:12] = "H" * len(row[5:-5:12])


@pytest.mark.slow
@pytest.mark.skipif(not abut.COMPILED, reason="takes millions of steps")
@pytest.mark.parametrize("furnish", [platforms, ladders])
def test_the_search_gets_everywhere_in_about_a_million_moves(save, furnish):
    cells = [
        ["#", *(" " if 0 < row < ROWS - 1 else "#") * (COLUMNS - 2), "#"] for row in range(ROWS)
    ]
    furnish(cells)
    cells[-2][1] = "P"
    cells[1][-3:-1], cells[2][-3:-1] = "#G", "##"
    result = abut.check_level(save("\n".join(map("".join, cells))))
    assert result.status == "exhausted" and result.moves < 1_100_000
    assert result.missed == () and result.places[:, 0].max() > 16 * (COLUMNS - 3)
