"""What one thing seems to be for, from its own labels and those of its layer."""

from collections.abc import Iterable
from typing import NamedTuple

from abut.levels import _words
from abut.levels._draft import DraftLayer, DraftObject, Labels, Thing
from abut.levels._outline import Rectangle, is_same_area
from abut.levels._words import COLLISION, GROUND, OTHER, PLATFORM, PROP, SCENERY, Sense

# Nothing speaks for a role, but nothing forbids the last resort of being solid.
UNKNOWN = "unknown"

_SOLID_MEANINGS = ("solid", GROUND, PROP)
_PROPERTY_RANK = 5
_NEARLY_ALL = 0.9


class Guess(NamedTuple):
    """A role, or a meaning that is yet to be weighed against the rest of the level."""

    meaning: str | None
    why: str = ""
    which: str = ""  # the things of a layer that it is about; all of them if empty
    rank: int = 0  # among the candidates for the spawn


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

    def thing(self, thing: Thing) -> Guess:
        own_flags = _words.flags_of(thing.labels.properties)
        flags = self._flags | own_flags
        guess = _by_names(thing.labels)
        is_player = guess is not None and guess.meaning == "spawn"
        # The properties of a player describe the character, not its starting place.
        if (flag := _words.first_true(flags)) and (flag.meaning == "spawn" or not is_player):
            return _by_flag(flag, is_own=flag.meaning in own_flags)
        if guess is None or guess.meaning == PROP:  # "stone" may as well be in the background
            guess = self._by_layer(thing) or _by_build(thing) or guess or Guess(UNKNOWN)
        if guess.meaning == "goal" and _words.mentions(thing.labels.names, "door"):
            return Guess(None, "a door is not a goal", "doors")
        return _unless_denied(guess, flags)

    def piece(self, labels: Labels, whole: Guess) -> Guess:
        """One collision shape of a tile. It is what the tile is, unless it says otherwise."""
        flags = _words.flags_of(labels.properties)
        flag = _words.first_true(flags)
        guess = _by_flag(flag, is_own=True) if flag else _by_names(labels)
        # Being called "collider" does not make the shape of a spike solid.
        if guess is None or guess.meaning in ("spawn", *_SOLID_MEANINGS):
            return _unless_denied(whole, flags)
        # And being called "sensor" only keeps a shape from being solid.
        if guess.meaning is None and whole.meaning not in _SOLID_MEANINGS:
            return whole
        return _unless_denied(guess, flags)

    def _by_layer(self, thing: Thing) -> Guess | None:
        """What the layer makes of a thing, or None if the layer's name says nothing."""
        if isinstance(thing, DraftObject) and thing.is_caption:
            return Guess(None)
        if self._sense is None:
            return None
        meaning, word = self._sense
        if meaning in (SCENERY, OTHER):
            return Guess(UNKNOWN)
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


def _layer_sense(layer: DraftLayer) -> Sense | None:
    chain = layer.labels, *layer.groups
    senses = (_words.sense_of(_names(labels), of_layer=True) for labels in chain)
    return next(filter(None, senses), None)


def _is_all_drawn(layer: DraftLayer) -> bool:
    """Whether the author gave a shape to every tile that collides, even to the square ones."""
    if layer.grid is None:
        return False
    cell = Rectangle(0, 0, *layer.grid.cell_size)
    drawn = {symbol: kind.pieces for symbol, kind in layer.grid.kinds.items() if kind.pieces}
    has_squares = any(is_same_area(pieces[0].outline, cell) for pieces in drawn.values())
    return has_squares and layer.grid.count_of(drawn) >= _NEARLY_ALL * layer.count


def _is_bare_picture(thing: Thing) -> bool:
    is_picture = isinstance(thing, DraftObject) and thing.is_picture
    return is_picture and not (thing.pieces or _words.is_static_body(thing.labels.properties))


def _by_build(thing: Thing) -> Guess | None:
    if _words.is_static_body(thing.labels.properties):
        return Guess(GROUND, "their body type is static", "some objects")
    return Guess(PROP, "they have collision shapes", "some tiles") if thing.pieces else None


def _names(labels: Labels) -> list[str]:
    return [*labels.names, *_words.classes_in(labels.properties)]


def _by_flag(flag: Sense, *, is_own: bool) -> Guess:
    if is_own:
        return Guess(
            flag.meaning, "that property says so", f"all with {flag.word!r}", _PROPERTY_RANK
        )
    return Guess(flag.meaning, f"its property {flag.word!r} is true", rank=_PROPERTY_RANK)


def _by_names(labels: Labels) -> Guess | None:
    names = _names(labels)
    sense = _words.sense_of(names)
    if sense is None:
        return None
    meaning: str | None = sense.meaning
    rank = 0
    if meaning in (COLLISION, GROUND):
        meaning = "solid"
    elif meaning == "spawn":
        rank = _words.spawn_rank(names)
    if meaning in (SCENERY, OTHER) or (meaning == "spawn" and not rank):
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
