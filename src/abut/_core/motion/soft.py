"""The record of a soft body: all that a pair needs, side by side, since pairs come in no order."""

X = 0  # its centre
Y = 1
DX = 2  # the move that it wants
DY = 3
SIZE = 4  # its shorter side
REACH = 5  # two are near within the sum of theirs
MOBILITY = 6  # the inverse of its mass
DISC_STEP = 7  # the last step in which it took part as a circle with no gravity
WIDTH = 8
