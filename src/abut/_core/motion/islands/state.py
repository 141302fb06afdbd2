"""The tables of an island. Motions are distances per step, and time runs from 0 to 1."""

from __future__ import annotations

from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList, Table


class Members(Table):
    """A row for each turn. Only those of bodies that block each other are used."""

    def declare(self) -> None:
        self.slot = self.int_column("slot")
        self.near_solid = self.int_column("near_solid")  # then how many proxies they have
        self.first_proxy = self.int_column("first_proxy")  # of those solids, once they are kept
        self.first_link = self.int_column("first_link")
        self.overlaps = self.int_column("overlaps")  # peers that it starts inside
        self.intrudes = self.int_column("intrudes")  # it is well inside an older one
        self.ghost = self.int_column("ghost")  # with no room near, it drifts through its peers
        self.attempt = self.int_column("attempt")  # the last run that it was in, or NONE
        self.first_hit = self.int_column("first_hit")  # earlier hits are of a discarded run
        self.sensed = self.int_column("sensed")  # its flags say what it touches
        # Its own velocity, and what turns that into a motion.
        self.vx = self.real_column("vx")
        self.vy = self.real_column("vy")
        self.dt = self.real_column("dt")
        self.fall = self.real_column("fall")  # its `vy`, should it lose its floor
        self.pull = self.real_column("pull")  # what gravity adds in this step
        self.drift_x = self.real_column("drift_x")
        self.drift_y = self.real_column("drift_y")
        # What it stands on.
        self.grounded = self.int_column("grounded")
        self.floor = self.int_column("floor")  # a row, or NONE
        self.gradient = self.real_column("gradient")
        self.belt = self.real_column("belt")
        self.pace = self.real_column("pace")  # along the floor, to choose between two
        self.ledge = self.real_column("ledge")  # where it last stepped down
        # Bits by proxy: the one-way surfaces that have let go, and the solids already in its hits.
        self.passed = self.long_column("passed")
        self.struck = self.long_column("struck")
        # The round.
        self.first_row = self.int_column("first_row")
        self.tried = self.int_column("tried")  # what it may do only once in a round
        self.impact = self.real_column("impact")  # when it first strikes something
        self.base_x = self.real_column("base_x")  # as it is carried and pushed
        self.base_y = self.real_column("base_y")
        self.dx = self.real_column("dx")  # with as much of its own motion as there is room for
        self.dy = self.real_column("dy")
        self.mark = self.int_column("mark")  # scratch
        self.visits = self.int_column("visits")


class Links(Table):
    """Pairs of members that may meet. Each is two rows, one from either side: `link ^ 1`."""

    def declare(self) -> None:
        self.other = self.int_column("other")
        self.next = self.int_column("next")
        self.row = self.int_column("row")  # its contact in this round, or NONE
        self.struck = self.int_column("struck")  # it is in the member's hits already
        self.passed = self.int_column("passed")  # one is a one-way floor that has let go

    def join(self, members: Members, a: int, b: int) -> None:
        if self.count + 2 <= self.capacity or self.reserve(self.count + 2):
            self._append(members, a, b)
            self._append(members, b, a)

    def _append(self, members: Members, m: int, other: int) -> None:
        link = self.count
        self.count += 1
        self.other[link] = other
        self.next[link] = members.first_link[m]
        members.first_link[m] = link


class Rows(Table):
    """The contacts of a round. Each asks `n . (motion - the other's motion) >= bias`.

    As with links, `row ^ 1` is the same contact from the other side. For a solid, it is unused.
    """

    def __init__(self) -> None:
        self.set_up()
        self.rules = 0  # all that any has

    def declare(self) -> None:
        self.member = self.int_column("member")
        self.other = self.int_column("other")  # a member, or NONE for a solid
        self.next = self.int_column("next")
        self.slot = self.int_column("slot")  # of the other body; NONE for the edge of the world
        self.link = self.int_column("link")  # or NONE for a solid
        self.proxy = self.int_column("proxy")  # of a solid, among those around the member
        self.rule = self.int_column("rule")
        self.bounce = self.real_column("bounce")
        self.impacts = self.int_column("impacts")  # in this instant, if their masses are far apart
        self.nx = self.real_column("nx")  # toward the member
        self.ny = self.real_column("ny")
        self.ux = self.real_column("ux")  # a solid's motion
        self.uy = self.real_column("uy")
        self.bias = self.real_column("bias")
        self.time = self.real_column("time")  # when they touch: now, unless it is speculative
        self.plane = self.real_column("plane")  # its side of the plane that parts the two


class Island:
    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.members = Members()
        self.links = Links()
        self.rows = Rows()
        self.roll = IntList()  # its members
        self.pairs = IntList()  # its even links
        self.time = 0.0
