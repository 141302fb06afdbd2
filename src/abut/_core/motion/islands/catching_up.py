"""Position correction for an island, after a round in which a solid near it has turned."""

from __future__ import annotations

from abut._core import consts
from abut._core.motion.islands import motions
from abut._core.motion.islands.finder import Finder
from abut._core.motion.islands.paths import Paths
from abut._core.motion.islands.state import Members, Rows


def part_peers(contacts: Finder, paths: Paths, members: Members, link: int) -> None:
    """Once all have caught up. A nudge may have put two into each other, or been cut short."""
    a = contacts.links.other[link]
    b = contacts.links.other[link + 1]
    if (members.tried[a] | members.tried[b]) & consts.NUDGED:
        gap, _, _ = contacts.measure(contacts.bodies, members.slot[a], members.slot[b])
        if gap < -consts.EPS and not _gets_clear(contacts, paths, a, -gap):
            _gets_clear(contacts, paths, b, -gap)


def _gets_clear(contacts: Finder, paths: Paths, m: int, depth: float) -> bool:
    if contacts.members.ghost[m] or contacts.island.is_crushed(m):
        return False
    contacts.mover.stand_in(contacts.members.slot[m], contacts.island.time, 0.0, 0.0)
    contacts.mover.solver.note_entered()
    if not contacts.mover.solver.push_out(depth):
        return False
    paths.follow_mover(m)
    return True


def catches_up(contacts: Finder, paths: Paths, m: int) -> bool:
    """Put a member right with the solids, and its peers with it. False if it has no room."""
    if not (contacts.gather(m) and contacts.candidates.turning):
        return True
    contacts.mover.adopt(contacts.members.slot[m])
    if contacts.members.vy[m] < 0.0:
        contacts.mover.solver.note_entered()
    floor = contacts.members.floor[m]
    walks = floor != consts.NONE and contacts.rows.proxy[floor] != consts.NONE
    pressed = _pressed_proxy(contacts, contacts.members, contacts.rows, m)
    if not contacts.mover.catches_up(pressed, walks, contacts.candidates.error):
        return False
    _follow(contacts, paths, contacts.members, contacts.rows, m)
    return True


def _pressed_proxy(contacts: Finder, members: Members, rows: Rows, m: int) -> int:
    row = members.first_row[m]
    while row != consts.NONE:
        turns = rows.proxy[row] != consts.NONE and contacts.proxies.is_turning(rows.proxy[row])
        if turns and motions.slack(members, rows, row) <= consts.EPS:
            return rows.proxy[row]
        row = rows.next[row]
    return consts.NONE


def _follow(contacts: Finder, paths: Paths, members: Members, rows: Rows, m: int) -> None:
    """Go to where the mover is. Riders come along, and others make way."""
    dx = contacts.sweep.me.x0 - contacts.bodies.x0[members.slot[m]]
    dy = contacts.sweep.me.y0 - contacts.bodies.y0[members.slot[m]]
    if dx == 0.0 and dy == 0.0:
        return
    paths.follow_mover(m)
    members.tried[m] |= consts.NUDGED
    row = members.first_row[m]
    while row != consts.NONE:
        other = rows.other[row]
        if other != consts.NONE and not members.tried[other] & consts.NUDGED:
            gap, nx, ny = contacts.measure(contacts.bodies, members.slot[other], members.slot[m])
            if members.floor[other] == row ^ 1:
                _nudge(contacts, paths, other, dx, dy)
            elif -abs(dx) - abs(dy) - consts.SKIN <= gap < 0.0:
                _nudge(contacts, paths, other, -gap * nx, -gap * ny)
        row = rows.next[row]


def _nudge(contacts: Finder, paths: Paths, m: int, dx: float, dy: float) -> None:
    contacts.candidates.start(contacts.members.slot[m], contacts.island.time, 0.0, False)
    contacts.mover.adopt(contacts.members.slot[m])
    contacts.mover.solver.nudge(dx, dy)
    _follow(contacts, paths, contacts.members, contacts.rows, m)
