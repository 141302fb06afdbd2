"""The JSON part of a snapshot, and the checks that its readers share."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from abut._core import consts
from abut._format import SnapshotError
from abut._scene.group_names import MAX_GROUPS
from abut._scene.tags import Tag, is_tag

Rule = tuple[int, int, int, float]  # group, by, rule, bounce
# What seldom changes: dt, y_up, groups, rules, each outline's length and hash, and tags.
Tags = tuple[tuple[int, Tag], ...]  # with the ids of their bodies
Facts = tuple[float, bool, tuple[str, ...], tuple[Rule, ...], tuple[tuple[int, str], ...], Tags]
NAMES = ("dt", "y_up", "groups", "rules", "outlines", "tags")

# Detect, block, stop, push, collide and separate, each with the most bounce that it can have.
_RULES = {1: 0.0, 3: consts.LIMIT, 7: 0.0, 11: 0.0, 27: 1.0, 33: 0.0}


def to_json(facts: object) -> bytes:
    import json

    return json.dumps(facts, separators=(",", ":")).encode("ascii")


@lru_cache(maxsize=4)  # a game that rolls back has the same facts in frame after frame
def write_facts(facts: Facts) -> bytes:
    return to_json(dict(zip(NAMES, facts, strict=True)))


@lru_cache(maxsize=4)
def read_facts(text: bytes) -> Facts:
    import json

    facts = json.loads(text.decode("ascii"))
    dt, y_up, groups, rules = facts["dt"], facts["y_up"], facts["groups"], facts["rules"]
    _require(type(dt) is float and 0 < dt <= consts.LIMIT and type(y_up) is bool, "dt or y_up")
    _require(type(groups) is list and all(type(label) is str for label in groups), "the groups")
    _require(len(set(groups)) == len(groups) <= MAX_GROUPS, "the groups")
    _check_rules(rules, len(groups))
    for size, digest in facts["outlines"]:
        _require(_is_int(size, 2**40) and type(digest) is str, "an outline")
    outlines = tuple(map(tuple, facts["outlines"]))
    tags = tuple(map(tuple, facts.get("tags", ())))  # version 1 has none
    _require(all(_is_int(body_id, 2**62) and is_tag(tag) for body_id, tag in tags), "a tag")
    return dt, y_up, tuple(groups), tuple(map(tuple, rules)), outlines, tags


def _check_rules(rules: list[list[Any]], groups: int) -> None:
    pairs = {(group, by) for group, by, _, _ in rules}
    _require(type(rules) is list and len(pairs) == len(rules), "the rules")
    for group, by, rule, bounce in rules:
        _require(_is_int(group, groups - 1) and _is_int(by, groups - 1), "a rule's groups")
        _require(type(rule) is int and rule in _RULES and (by, group) in pairs, "a rule")
        _require(type(bounce) is float and 0 <= bounce <= _RULES[rule], "a bounce")


def _require(condition: bool, what: str) -> None:
    if not condition:
        raise impossible(what)


def _is_int(value: object, high: int) -> bool:
    return type(value) is int and 0 <= value <= high


def impossible(what: str) -> SnapshotError:
    return SnapshotError(f"the snapshot holds something impossible: {what}")


def sha256(data: bytes) -> str:
    import hashlib  # slow to load, and most games never take a snapshot

    return hashlib.sha256(data).hexdigest()
