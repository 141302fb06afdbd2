"""What one thing seems to be for, from its own labels and those of its layer."""

from collections.abc import Iterable
from typing import NamedTuple

from abut.levels import _words
from abut.levels._draft import DraftLayer, DraftObject, Labels, Thing
from abut.levels._outline import Rectangle, is_same_area
from abut.levels._words import (
    ACTOR,
    COLLISION,
    GROUND,
    OTHER,
    PLATFORM,
    PROP,
    SCENERY,
    WAY_OUT,
    Sense,
)

# Nothing speaks for a role, but nothing forbids the last resort of being solid.
UNKNOWN = "<unknown>"

_SOLID_MEANINGS = ("solid", GROUND, PROP)
_NO_ROLE = (ACTOR, SCENERY, OTHER)
_PROPERTY_RANK = 5
_NEARLY_ALL = 0.9


class Guess(NamedTuple):
    """A role, or a meaning that is yet to be weighed against the rest of the level."""

    meaning: str | None
    why: str = ""
    which: str = ""  # the things of a layer that it is about; all of them if empty
    rank: int = 0  # among the candidates for the spawn
    is_last_resort: bool = False  # solid only because nothing else is


class LayerGuesser:
    """A boolean property beats a thing's own names, which beat the names of its layer."""

    def __init__(self, layer: DraftLayer) -> None:
        chain = [layer.labels, *layer.groups]
        self._flags: dict[str, tuple[bool, str]] = {}
        for labels in reversed(chain):
            self._flags |= _words.flags_of(labels.properties)
        self._sense = _layer_sense(layer)
        self._names_the_player = any(_words.spawn_rank(labels.names) for labels in chain)
        self._is_all_drawn = _is_all_drawn(layer)
        self._object_count = len(layer.objects)
        self._has_static_bodies = any(
            _words.is_static_body(item.labels.properties) for item in layer.objects
        )
        # With the player or an enemy on it, a layer holds everything, whatever it is called.
        self._is_mixed = any(_words.is_alive(_names(item)) for item in layer.objects)

    def thing(self, thing: Thing) -> Guess:
        if thing.labels.is_inert:
            return Guess(None)
        own_flags = _words.flags_of(thing.labels.properties)
        flags = self._flags | own_flags
        names = _names(thing)
        guess = self._by_own_names(names) or _by_destination(thing)
        is_player = guess is not None and guess.meaning == "spawn"
        # The properties of a player describe the character, not its starting place.
        if (flag := _words.first_true(flags)) and (flag.meaning == "spawn" or not is_player):
            return _by_flag(flag, is_own=flag.meaning in own_flags)
        if guess is None or guess.meaning == PROP:  # "stone" may as well be in the background
            by_layer = self._by_layer(thing, is_stranger=guess is None and _is_stranger(names))
            guess = by_layer or _by_build(thing) or guess or Guess(UNKNOWN)
        is_door = _words.mentions(thing.labels.names, "door") and not _words.leads_onward(names)
        if guess.meaning == "goal" and is_door:
            is_exit = _words.is_exit_door(names)
            guess = _way_out(names) if is_exit else Guess(None, "a door is not a goal", "doors")
        return _unless_denied(guess, flags)

    def _by_own_names(self, names: list[str]) -> Guess | None:
        guess = _by_names(names)
        is_among_others = self._sense is not None and self._sense.meaning in (ACTOR, "pickup")
        if guess and guess.meaning == "spawn" and is_among_others:
            return guess if _words.mentions(names, "player", "hero", "start") else Guess(None)
        is_built = self._sense is not None and self._sense.meaning in (COLLISION, GROUND, PLATFORM)
        leads_out = _words.is_way_out(names) or (_words.leads_down(names) and not is_built)
        return _way_out(names) if leads_out and not (guess and guess.meaning) else guess

    def piece(self, labels: Labels, whole: Guess) -> Guess:
        """One collision shape of a tile. It is what the tile is, unless it says otherwise."""
        flags = _words.flags_of(labels.properties)
        flag = _words.first_true(flags)
        guess = _by_flag(flag, is_own=True) if flag else _by_names(_all_names(labels))
        # Being called "collider" does not make the shape of a spike solid.
        if guess is None or guess.meaning in ("spawn", *_SOLID_MEANINGS):
            return _unless_denied(whole, flags)
        # And being called "sensor" only keeps a shape from being solid.
        if guess.meaning is None and whole.meaning not in _SOLID_MEANINGS:
            return whole
        return _unless_denied(guess, flags)

    def _by_layer(self, thing: Thing, is_stranger: bool) -> Guess | None:
        """What the layer makes of a thing, or None if the layer's name says nothing."""
        if isinstance(thing, DraftObject) and thing.is_caption:
            return Guess(None)
        if self._sense is None:
            return None
        meaning, word = self._sense
        if meaning in _NO_ROLE:
            return Guess(UNKNOWN)
        if meaning in (COLLISION, *_SOLID_MEANINGS) and self._is_mixed and is_stranger:
            return Guess(None, "the layer also holds things that live", "objects with other names")
        if meaning == "spawn":  # a layer of spawn points also holds those of other things
            is_anonymous = not any(thing.labels.names) or self._object_count == 1
            if not (self._names_the_player and is_anonymous):
                return Guess(None)
        if meaning == GROUND and self._has_static_bodies and _is_bare_picture(thing):
            return Guess(None, "only the others are static bodies", "some pictures")
        if meaning == GROUND and self._is_all_drawn and not thing.pieces:
            return Guess(None, "only the others have collision shapes", "some tiles")
        return Guess("solid" if meaning == COLLISION else meaning, f"its name says {word!r}")


def is_collision_layer(layer: DraftLayer) -> bool:
    sense = _layer_sense(layer)
    return sense is not None and sense.meaning == COLLISION


def is_scenery(layer: DraftLayer) -> bool:
    sense = _layer_sense(layer)
    return sense is not None and sense.meaning == SCENERY


def is_floor(thing: Thing, layer: DraftLayer) -> bool:
    """Whether it is named as a kind of ground, or else its layer or group is."""
    said = (
        _words.names_floor(_all_names(each)) for each in (thing.labels, layer.labels, *layer.groups)
    )
    return next((answer for answer in said if answer is not None), False)


def _layer_sense(layer: DraftLayer) -> Sense | None:
    chain = layer.labels, *layer.groups
    senses = (_words.sense_of(_all_names(labels), of_layer=True) for labels in chain)
    return next(filter(None, senses), None)


def _is_all_drawn(layer: DraftLayer) -> bool:
    """Whether the author gave a shape to every tile that collides, even to the square ones."""
    if layer.grid is None:
        return False
    cell = Rectangle(0, 0, *layer.grid.cell_size)
    drawn = {
        s: kind.pieces for s, stack in layer.grid.kinds.items() for kind in stack if kind.pieces
    }
    has_squares = any(is_same_area(pieces[0].outline, cell) for pieces in drawn.values())
    return has_squares and layer.grid.count_of(drawn) >= _NEARLY_ALL * layer.count


def _is_bare_picture(thing: Thing) -> bool:
    is_picture = isinstance(thing, DraftObject) and thing.sprite is not None
    return is_picture and not (thing.pieces or _words.is_static_body(thing.labels.properties))


def _by_build(thing: Thing) -> Guess | None:
    if _words.is_static_body(thing.labels.properties):
        return Guess(GROUND, "their body type is static", "some objects")
    return Guess(PROP, "they have collision shapes", "some tiles") if thing.pieces else None


def _all_names(labels: Labels) -> list[str]:
    return [*labels.names, *_words.classes_in(labels.properties)]


def _names(thing: Thing) -> list[str]:
    """Where an object has a class of its own, a stray word of its name says nothing."""
    if isinstance(thing, DraftObject) and thing.is_caption:
        return []
    names = _all_names(thing.labels)
    if not isinstance(thing, DraftObject) or _words.is_generic(thing.type):
        return names
    speaks = _words.is_plain(thing.name) or _words.spawn_rank([thing.type])
    return [thing.type, *(name for name in names if speaks or name != thing.name)]


def _is_stranger(names: list[str]) -> bool:
    """Whether it has a name, but not that of anything known to be in the way."""
    return not (all(map(_words.is_generic, names)) or _words.is_fixture(names))


def _way_out(names: list[str]) -> Guess:
    return Guess(WAY_OUT, "it is the only way out", f"all called {max(names, key=len)!r}")


def _by_destination(thing: Thing) -> Guess | None:
    key = _words.names_next_level(thing.labels.properties)
    return Guess(WAY_OUT, "it is the only way out", f"all with {key!r}") if key else None


def _by_flag(flag: Sense, *, is_own: bool) -> Guess:
    if is_own:
        return Guess(
            flag.meaning, "that property says so", f"all with {flag.word!r}", _PROPERTY_RANK
        )
    return Guess(flag.meaning, f"its property {flag.word!r} is true", rank=_PROPERTY_RANK)


def _by_names(names: list[str]) -> Guess | None:
    sense = _words.sense_of(names)
    if sense is None:
        return None
    meaning: str | None = sense.meaning
    rank = 0
    if meaning in (COLLISION, GROUND):
        meaning = "solid"
    elif meaning == "spawn":
        rank = _words.spawn_rank(names)
    if meaning in _NO_ROLE or (meaning == "spawn" and not rank):
        return Guess(None)
    return Guess(meaning, "the name says so", f"all called {sense.word!r}", rank)


def _denials(meaning: str | None) -> Iterable[str]:
    """The properties that rule a meaning out by being false."""
    if meaning in (UNKNOWN, *_SOLID_MEANINGS):
        return ("solid",)
    if meaning in (PLATFORM, "one_way"):
        return "solid", meaning
    return () if meaning is None else (meaning,)


def _unless_denied(guess: Guess, flags: dict[str, tuple[bool, str]]) -> Guess:
    false = {meaning: key for meaning, (is_true, key) in flags.items() if not is_true}
    if guess.meaning in (PLATFORM, "one_way") and "one_way" in false and "solid" not in false:
        return Guess("solid", "that property is false", f"all with {false['one_way']!r}")
    for denial in _denials(guess.meaning):
        if denial in false:
            return Guess(None, "that property is false", f"all with {false[denial]!r}")
    return guess
