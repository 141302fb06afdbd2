"""A pair of bodies as one integer: two slots, then their two groups, so keys sort by id.

Snapshots store keys, so the layout never changes.
"""

FIRST_SHIFT = 39
SECOND_SHIFT = 16
GROUP_BITS = 8
GROUP_MASK = 255
SLOT_MASK = 8388607
LAST = 2**62 - 1  # sorts after every pair


def pack(a: int, b: int, group_a: int, group_b: int) -> int:
    return a << FIRST_SHIFT | b << SECOND_SHIFT | group_a << GROUP_BITS | group_b


def first(key: int) -> int:
    return key >> FIRST_SHIFT


def second(key: int) -> int:
    return key >> SECOND_SHIFT & SLOT_MASK


def first_group(key: int) -> int:
    return key >> GROUP_BITS & GROUP_MASK


def second_group(key: int) -> int:
    return key & GROUP_MASK


def groups(key: int) -> int:
    """Both groups as one number."""
    return key & (1 << SECOND_SHIFT) - 1
