"""Tags: the names by which a loaded game finds its bodies."""

import enum
import pickle

import numpy as np
import pytest
from support import forgery

import abut

BOX = (0, 0, 10, 10)


def loaded(world):
    fresh = abut.World()
    fresh.restore(world.snapshot())
    return fresh


@pytest.mark.parametrize("tag", ["door", "", "7", 7, 0, -(2**63), 2**64 - 1, 'ключ "\n🗝'])
def test_a_tag_comes_back_as_it_was_given(tag):
    world = abut.World()
    world.add(BOX, "thing")
    world.add(BOX, "thing", tag=tag)
    for copy in world, loaded(world), pickle.loads(pickle.dumps(world)):
        assert [(body.tag, type(body.tag)) for body in copy] == [
            (None, type(None)),
            (tag, type(tag)),
        ]


def test_what_stands_for_a_string_or_an_int_becomes_one():
    door = enum.Enum("Kind", {"DOOR": "door"}, type=str).DOOR
    tags = [abut.World().add(BOX, "thing", tag=tag).tag for tag in (door, np.int64(3))]
    assert [(tag, type(tag)) for tag in tags] == [("door", str), (3, int)]


@pytest.mark.parametrize("tag", [1.5, True, b"door", (1, 2), 2**64])
def test_a_bad_tag_is_refused_and_changes_nothing(tag):
    world = abut.World()
    body = world.add(BOX, "thing", tag="kept")
    before = world.digest()
    with pytest.raises((TypeError, ValueError), match="tag must"):
        body.tag = tag
    with pytest.raises((TypeError, ValueError), match="tag must"):
        world.add(BOX, "thing", tag=tag)
    assert world.digest() == before


def test_a_restore_takes_tags_back():
    world = abut.World()
    first, second = world.add(BOX, "thing", tag=1), world.add(BOX, "thing")
    saved = world.snapshot()
    first.tag, second.tag = None, 2
    later = world.add(BOX, "thing", tag=3)
    world.restore(saved)
    assert (first.tag, second.tag, later.tag) == (1, None, 3)
    assert world.add(BOX, "thing").tag is None


def test_the_digest_follows_the_tags_and_not_their_history():
    one, other = abut.World(), abut.World()
    for world, order in (one, (0, 1)), (other, (1, 0)):
        bodies = [world.add(BOX, "thing") for _ in range(3)]
        for i in order:
            bodies[i].tag = i
    assert one.digest() == other.digest()
    one[2].tag = "gone"
    assert one.digest() != other.digest()
    one[2].remove()
    other[2].remove()
    assert one.digest() == other.digest()


def test_a_removed_body_keeps_its_tag_for_its_last_contact_and_after():
    world = abut.World()
    world.rules.detect("player", "coin")
    world.add(BOX, "player")
    coin = world.add(BOX, "coin", tag="gold")
    world.step()
    coin.remove()
    fresh, ended = loaded(world), []
    fresh.on_end("coin", "player")(lambda contact: ended.append(contact.body.tag))
    fresh.step()
    for _ in range(3):
        world.step()
    assert ended == [coin.tag] == [pickle.loads(pickle.dumps(coin)).tag] == ["gold"]
    with pytest.raises(ValueError, match="removed"):
        coin.tag = "lead"


@pytest.mark.parametrize("tags", [[[5, "a"]], [[0, 1.5]], [[0, "a"], [0, "b"]], [[0]], 3])
def test_a_snapshot_with_impossible_tags_is_refused(tags):
    world = abut.World()
    world.add(BOX, "thing")
    facts, columns, outlines = forgery.split(world.snapshot())
    with pytest.raises(abut.SnapshotError, match="impossible"):
        world.restore(forgery.sign(facts | {"tags": tags}, columns, outlines))
