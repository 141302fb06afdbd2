"""The collision filter: a rule for each ordered pair of groups."""

from __future__ import annotations

from abut._core import consts
from abut._core.storage.table import Table


class Pairs(Table):
    """A row for each ordered pair of groups."""

    def declare(self) -> None:
        self.rule = self.int_column("rule")
        self.bounce = self.real_column("bounce")
        self.meets = self.int_column("meets")  # of two kins: some of their groups have a rule


class FilterMatrix(Table):
    """A row for each group, with what follows from its rules."""

    def __init__(self) -> None:
        self.set_up()
        self.pairs = Pairs()
        self.changed = False  # since the index last heard of it
        self.ranked = True
        self.has_kin = False  # whether any two groups share their grids
        self.has_minglers = False

    def declare(self) -> None:
        self.blockable = self.int_column("blockable")  # something is solid to it
        self.solid = self.int_column("solid")  # it is solid to something
        self.mutual = self.int_column("mutual")  # it and some group block each other
        self.soft = self.int_column("soft")  # it separates from some group
        self.stops = self.int_column("stops")  # something stops it dead
        self.rank = self.int_column("rank")  # groups of a lower rank move first
        self.kin = self.int_column("kin")  # the first that is alike, as of the last step
        self.mingles = self.int_column("mingles")  # it is one of many that detect many

    def add_group(self) -> int:
        group = self.count
        self.require(group + 1)
        self.pairs.require((group + 1) * (group + 1))
        for pair in range(group * group, (group + 1) * (group + 1)):
            self.pairs.rule[pair] = self.pairs.meets[pair] = 0
            self.pairs.bounce[pair] = 0.0
        self.blockable[group] = self.solid[group] = self.mutual[group] = self.rank[group] = 0
        self.stops[group] = self.soft[group] = 0
        self.kin[group] = group
        return self.add()

    def rule(self, group: int, other: int) -> int:
        return self.pairs.rule[pair_row(group, other)]

    def blocks(self, group: int, by: int) -> bool:
        return self.rule(group, by) & consts.BLOCK != 0

    def kins_meet(self, kin: int, other: int) -> bool:
        return self.pairs.meets[pair_row(kin, other)] != 0

    def bounce(self, group: int, by: int) -> float:
        return self.pairs.bounce[pair_row(group, by)]

    def is_moved(self, group: int) -> bool:
        """Whether some rule changes the motion of a group."""
        return self.blockable[group] | self.soft[group] != 0

    def are_peers(self, group: int, other: int) -> bool:
        """Whether two groups move in islands, and at the same time."""
        return self.mutual[group] & self.mutual[other] != 0 and self.rank[group] == self.rank[other]

    def is_lively(self, group: int, other: int) -> bool:
        """Whether an impact between two groups does more than hold them back."""
        rules = self.rule(group, other) | self.rule(other, group)
        bounce = self.bounce(group, other) + self.bounce(other, group)
        return rules & (consts.STOP | consts.COLLIDE) != 0 or bounce > 0.0

    def put(self, group: int, other: int, rule: int, bounce: float) -> None:
        """Set one direction of a pair."""
        pair = pair_row(group, other)
        if self.pairs.rule[pair] == rule and self.pairs.bounce[pair] == bounce:
            return
        self.pairs.rule[pair] = rule
        self.pairs.bounce[pair] = bounce
        self._summarise(group)
        self._summarise(other)
        self.changed = True
        self.ranked = False

    def _summarise(self, group: int) -> None:
        self.blockable[group] = self.solid[group] = self.mutual[group] = self.stops[group] = 0
        self.soft[group] = 0
        for other in range(self.count):
            self.soft[group] |= self.rule(group, other) & consts.SEPARATE
            self.stops[group] |= self.rule(group, other) & consts.STOP
            self.blockable[group] |= self.blocks(group, other)
            self.solid[group] |= self.blocks(other, group)
            self.mutual[group] |= self.blocks(group, other) and self.blocks(other, group)

    def update_kin(self) -> None:
        """Groups that are alike share grids, or each pair of groups would need a join."""
        self._find_minglers()
        self.has_kin = False
        for group in range(self.count):
            first = 0
            while first < group and not self._are_alike(first, group):
                first += 1
            self.kin[group] = first
            self.has_kin |= first < group
        for pair in range(self.count * self.count):
            self.pairs.meets[pair] = 0
        for group in range(self.count):
            for other in range(self.count):
                if self.rule(group, other):
                    self.pairs.meets[pair_row(self.kin[group], self.kin[other])] = 1

    def _find_minglers(self) -> None:
        """Among these, it is cheaper to find all pairs and then drop the ones with no rule."""
        minglers = 0
        for group in range(self.count):
            detected = 0
            for other in range(self.count):
                detected += self.rule(group, other) == consts.DETECT
            self.mingles[group] = 2 * detected >= max(consts.MANY_GROUPS, self.count // 2)
            minglers += self.mingles[group]
        self.has_minglers = minglers >= consts.MANY_GROUPS

    def _are_alike(self, a: int, b: int) -> bool:
        """Groups with no rule at all are kept apart, since they are only there for queries."""
        mingle = self.has_minglers and self.mingles[a] and self.mingles[b]
        least = consts.DETECT if mingle else 0
        rules = 0
        for other in range(self.count):
            if self.rule(a, other) | least != self.rule(b, other) | least:
                return False
            if self.rule(other, a) | least != self.rule(other, b) | least:
                return False
            rules |= self.rule(a, other)
        return rules != 0

    def update_ranks(self) -> None:
        """Rank each group by how many others block it, however indirectly."""
        for group in range(self.count):
            reached = {group}
            frontier = [group]
            while frontier:
                blocked = frontier.pop()
                for other in range(self.count):
                    if self.blocks(blocked, other) and other not in reached:
                        reached.add(other)
                        frontier.append(other)
            self.rank[group] = len(reached)
        self.ranked = True


def pair_row(group: int, other: int) -> int:
    """Number the pairs in growing squares, so that a new group moves none of them."""
    return group * group + other if other <= group else other * other + other + 1 + group
