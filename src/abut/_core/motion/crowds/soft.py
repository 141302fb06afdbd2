"""Fields that lie side by side, since the pairs of soft bodies come in no order."""

WIDTH = 8  # of both kinds of record

# The record of a body: all that a pair needs.
X = 0  # its centre
Y = 1
DX = 2  # the move that it wants
DY = 3
RADIUS = 4  # half its shorter side
REACH = 5  # two are near within the sum of theirs
MOBILITY = 6  # the inverse of its mass
CORE = 7  # of a circle that can give way and has no gravity, its radius squared; else, FOREVER

# The record of a constraint: all that a pass needs, ready to use.
SENSE = 0  # x and y: the force that undoes a unit of the pair's relative shift
PUSH_A = 2  # x and y: the shift that a unit of force gives to each
PUSH_B = 4
BIAS = 6  # the force that it needs if nothing else shifts them
FORCE = 7
