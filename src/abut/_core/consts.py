"""Constants of the core. The build declares them to the compiler too."""

# Tolerances, from the smallest up.
EPS = 1e-6  # shapes this close are touching
PARALLEL = EPS * EPS  # two normals are alike if their dot product is this close to 1
AABB_MARGIN = 2.0 * EPS  # so that bodies that touch have bounds that overlap
SKIN = 4.0 * EPS  # a face still blocks a body this far inside it, so rounding never opens it
SNAP = 5.0 * EPS  # a body this close to a face that it has reached is put exactly on it
LOOK_AHEAD = 16.0 * EPS  # past a ledge or a corner, to see whether the way is clear
PROBE = 256e-6  # along a face, to see whether another solid covers it
MARGIN = 1024e-6  # around a move, to gather the solids that any probe could find

LIMIT = 1e9  # the edge of the world
FOREVER = 1e300  # later and farther than anything
INFINITY = float("inf")

NONE = -1  # no slot, row, id or cell
CLEAR = -2  # in place of a body's support: no solid needs examining for a contact with it
UNDESCRIBED = -2  # in place of the row of tiles of an event that nobody has asked about
SEVERAL = -2  # in place of the one solid near a cell
MAX_PAIRS = 8388608  # of bodies close enough to touch, in one step

# The types of a column.
REALS = 0
LONGS = 1
INTS = 2
SHORTS = 3

# Body flags. Snapshots store those in STORED, so their values never change.
ALIVE = 1
ENABLED = 2
ONE_WAY = 4
ON_FLOOR = 8
ON_CEILING = 16
WALL_LEFT = 32
WALL_RIGHT = 64
HEADED_LEFT = 128  # the side last moved toward
CRUSHED = 256
PINNED = 512  # crushed by a push, so it does not look for a way out
NEWLY_CRUSHED = 1024  # not yet listed in a step's events
DROPPING = 2048
THIN_FLOOR = 4096  # all that it stands on is one-way
MUTED = 8192  # gets no further begin or stay from the last step
DIRTY = 16384  # changed by the game since the last step
CHILD = 32768
PARENT = 65536
IGNORES = 131072
PENDING_FREE = 262144  # removed, and a step has since ended its contacts
AT_REST = 524288  # its last move took the fast path and changed nothing
EXTRAS = 1048576  # it has drag, a drift or a time scale
FOLLOWS = 2097152  # it travels along a path
GROWN = 4194304  # resized since it was last clear of all solids
TURNING = 8388608  # in this step or move, by itself or with its parent
OWN_AXES = 16777216  # its numbers are in other axes than the world's, for now
SWOLLEN = 33554432  # it has grown about its centre, not from its feet
PRESENT = ALIVE | ENABLED
SURFACES = ON_FLOOR | ON_CEILING | WALL_LEFT | WALL_RIGHT | THIN_FLOOR
UNSETTLED = DROPPING | CRUSHED | GROWN  # only the mover can see to these
STORED = (DIRTY - 1) | GROWN | SWOLLEN

# The kind of a body's shape. POLYGON and TILES have an outline, which is a row of `Shapes`.
BOX = 0
CIRCLE = 1
POLYGON = 2  # or a capsule
TILES = 3
POSED = 6  # turned, turning, or with its own way down. Its row of `Poses` has its true kind.

# A body's own axes, in which its gravity pulls down. With neither bit, they are the world's.
FLIPPED = 1  # its y runs against the world's axis
SWAPPED = 2  # its y is the world's x

# The kind of a convex core is BOX (along the axes), POLYGON, or one of these.
POINT = 1
SEGMENT = 4

# A cell of a tile layer is one of these three, or the distance to its row of `Shapes`.
EMPTY_CELL = 0
SOLID_CELL = -1
ONE_WAY_CELL = -2

# A block of 3 by 3 cells has a bit for each that is filled, row by row, and then these.
UNEVEN = 512  # one of them is not a plain solid square
SURVEYED = 1024

# The bits of a rule.
DETECT = 1
BLOCK = 2
STOP = 4
PUSH = 8  # its own motion moves the other
COLLIDE = 16
SEPARATE = 32
BILATERAL = 64  # of a constraint that may pull as well as push

# Where the index keeps a body.
UNLISTED = 0
STILL = 1
COASTING = 2
MOVING = 3
LOOSE = 4

# The fast paths. None changes a result.
SLEEP = 1
PLANNING = 2  # `coasting`
FLIGHT_BATCHES = 4  # in `integrate`
FAST_BOX = 8
BOX_BATCHES = 16
FREE_FLIGHT = 32  # with its one search for both links and contacts
CLOSED_FORMS = 64  # for the contacts of boxes, circles and empty tiles
QUERY_SHORTCUTS = 128  # likewise, for rays and boxes

PLAN_STEPS = 8  # from one plan of coasting to the next
STAGES = 3  # after the first: finding each half of the pairs, and predicting them
MAX_PAUSE = 64  # the most steps between two tries to plan
PAIR_COST = 3  # sorting and examining a pair, in tests of two bounds
REBUILD_COST = 8  # likewise, inserting a body in a grid
TICKS = 16384  # what a prediction divides its horizon into

MANY_GROUPS = 16  # from here on, those that mostly detect each other share their grids
BATCH = 128  # bodies whose neighbours are listed at a time
ROW_MASK = 2147483647  # what is kept of a row of cells: far more than one search crosses
SEARCHES_TO_SORT = 4  # a grid that is searched less often is cheaper to scan

# The four numbers of a packed box.
LEFT = 0
TOP = 1
RIGHT = 2
BOTTOM = 3

# How squarely a sweep meets a proxy. At the same moment, the lowest rank wins.
FACE = 0
ARC = 1
CORNER = 2
BURIED = 3

# Why a sweep skips a proxy.
HELD = 1  # the velocity already keeps out of it
PASSED = 2  # a one-way surface that has let go, or a proxy that has since been gathered again
ENTERED = 4  # a one-way surface that the body was in before something turned
STRUCK = 8  # already among the hits of a turn

# Bounds on one body's move, so that every step ends.
MAX_BOUNCES = 256
MAX_LEGS = 8192
SQUIRT = 5.0  # a wedge that would drive a body this many times faster crushes it instead

# Turning.
RADIAN = 0.017453292519943295  # of one degree
MAX_TURN = 3600.0  # degrees in one step
SLICE = 2.0  # the most degrees that a solid turns in one leg of another's move
MAX_SLICES = 2048
JAM_SLOP = EPS / 64.0  # how far into the solids a turn may wedge a body
NEARLY_STRAIGHT = 5.0  # in a turn of so few degrees, two convex pieces meet only once
MANY_SIDES = 16  # from here on, a polygon's nearest corner is found by walking round it

# Routes.
SECTORS = 16  # to a quadrant of a view

# Islands.
FATTENING = 0.25  # the least margin of a member's AABB, as a share of its size
ELBOW_ROOM = 0.15  # likewise, of a body in free flight
SHALLOW = 0.125  # an overlap up to this share of a member's size is still a contact
HEAP = 8  # a member inside more peers than this drifts out, with no search for a free place
SCATTER_X = 0.7548776662466927  # the steps of Roberts's sequence, which spreads a heap evenly
SCATTER_Y = 0.5698402909980532
ROUNDING = 1e-13  # of the fastest motion: what a solve may leave undone
CREEP = 1e-10  # a motion this slow is rounding
# Bounds on their work. The budgets are shared out among an island's members or links.
ROUND_BUDGET = 2048
PAIR_BUDGET = 64  # rounds that may end just because two members meet
PASS_BUDGET = 131072  # solves in a round, before those that still strike lose their own motion
MAX_SOLVER_WORK = 400000
EASY_SOLVE = 4096  # as much of that as a few contacts take, which is always allowed
CRUSH_BUDGET = 4400000  # solver's work in a step on what solids press, since a failure crushes
SOLVE_BUDGET = 100000  # solver's work in a step, before its last round begins
IMPACT_BUDGET = 32768  # likewise, of contacts answered
CARRY_BUDGET = 32768  # solver's work in a step, before riders no longer pass on what they are given
MAX_CARRIES = 4
FLIGHT_CHECKS = 8  # times that islands may come upon bodies in free flight, before none is trusted
PARTING_PASSES = 8
PARTING_BUDGET = 1200000  # solver's work in a step, before those in a heap are left to drift
MAX_VISITS = 12
MAX_IMPACTS = 64
MAX_REBOUNDS = 8  # in one instant, between a body and one that is this many times heavier:
OUTWEIGHS = 100.0
TOP_BIT = 2**62
# What a member has done in this round.
LANDED = 1
DETOURED = 2
TURNED = 4
CURVED = 8
LEAVES = 16  # its floor may end

# Separation.
SOFT_PASSES = 4
COMPLIANCE = 0.03  # the share of a force that gives, so that a jam is never rigid
RECOVERY = 0.45  # the share of an overlap that a step removes
JAMB = 3  # a wall gives no support within this many of a body's sizes of its end
EASE = 0.03  # and the least, as a share of their size, so that they come to rest
SLOP = 1e-4  # an overlap of this share of their size is left alone

# A blocked body's turn to move.
UNMOVED = 0
WAITING = 1
MOVED = 2

# The phases of a step's events, in order of delivery.
END = 0
BEGIN = 1
STAY = 2
DELIVERED = 3

# A controller's buttons and state. Snapshots store both.
JUMP_HELD = 1
UP_HELD = 2
DOWN_HELD = 4
JUMP_PRESSED = 8
DROP_PRESSED = 16
IDLE = 0
RUN = 1
JUMP = 2
FALL = 3
WALL_SLIDE = 4
CLIMB = 5

# A body's fields, as users see them. Those up to F_CENTER_Y are places.
# Pickles of removed bodies list them in this order, so a new one goes last.
F_X = 0
F_LEFT = 1
F_RIGHT = 2
F_CENTER_X = 3
F_Y = 4
F_TOP = 5
F_BOTTOM = 6
F_CENTER_Y = 7
F_WIDTH = 8
F_HEIGHT = 9
F_VX = 10
F_VY = 11
F_GRAVITY = 12
F_MAX_FALL = 13
F_MAX_SLOPE = 14
F_STEP_UP = 15
F_SURFACE_SPEED = 16
F_ENABLED = 17
F_ONE_WAY = 18
F_ON_FLOOR = 19
F_ON_CEILING = 20
F_CRUSHED = 21
F_ON_WALL = 22
F_MASS = 23
F_DRAG = 24
F_DRIFT_X = 25
F_DRIFT_Y = 26
F_TIME_SCALE = 27
F_CORNER_SLIP = 28
F_ANGLE = 29
F_SPIN = 30
F_PIVOT_X = 31
F_PIVOT_Y = 32
F_DOWN = 33
F_RADIUS = 34
F_RECT_WIDTH = 35
F_RECT_HEIGHT = 36
FIELDS = 37
