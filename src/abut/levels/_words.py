"""What the names in a level say, read as a person would read them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

# Besides the roles, a name can have one of these meanings, which depend on the rest of the level.
# The brackets keep them apart from the names of a game's own groups.
COLLISION = "<collision>"  # solid, and the layers that only look solid are not
GROUND = "<ground>"  # solid, unless a collision layer takes its place
PLATFORM = "<platform>"  # one-way if something else is solid, else solid
PROP = "<prop>"  # solid, but no sign that the level's ground has been found
WAY_OUT = "<way out>"  # the goal, if nothing else may be
ACTOR = "<actor>"  # it lives in the level, and is no part of it
SCENERY = "<scenery>"  # not for colliding with
OTHER = "<other>"  # the game's own business, unless another of its names says more


class Sense(NamedTuple):
    meaning: str
    word: str


class _Rule(NamedTuple):
    meaning: str
    words: frozenset[str]
    unless: frozenset[str] = frozenset()
    for_layers: bool = True
    beside: frozenset[str] = frozenset()  # if there are any, the name needs one of these too


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SOLID = _set(
    "collision collider collide collidable collideable colision collison kollision "
    "solid blocked blocking blocker impassable obstacle"
)
_ONE_WAY = _set(
    "oneway 1way onesided semisolid jumpthrough jumpthru passthrough passthru "
    "dropthrough dropthru fallthrough"
)
_HAZARD = _set(
    "hazard spike spiked lava acid death deadly kill killer lethal danger hurt harm harmful "
    "damage trap saw sawblade thorn bomb donttouch"
)
_LADDER = _set("ladder climb climbable")
_GOAL = _set("goal exit flag flagpole finish levelend endlevel victory")
_PLACES = _set("level map stage scene room")
_ONWARD = _set("next end complete change transition")
_WAYS_OUT = _set("end win portal warp transition")
_PICKUP = _set("pickup coin gem collectible collectable powerup")
_PLAYER = _set("player hero")
_SPAWN = _set("spawn spawner start")
_FOES = _set("enemy mob monster npc boss")
_ACTORS = _FOES | _set("camera bullet projectile path route patrol waypoint checkpoint")
_CREATURES = _set("zombie slime goblin skeleton bat ghost spider orc snake rat dragon villager")
_ITEMS = _set("health ammo weapon sword gun loot")
_FIXTURES = _set(
    "tree bush fence house building pillar barrel table chest door gate water "
    "bound boundary border barrier edge"
)
# The layers of a game that is seen from above, whose hero walks among them.
STOREYS = _set("above below fringe overhead roof building road")
_FLOORS = _set("ground terrain floor land grass dirt earth sand mud snow road water")
_SCENERY = _set(
    "background bg backdrop back behind parallax sky deco decor decoration decorative detail "
    "scenery shadow shading light lighting lamp torch sign overlay visual effect"
)
# The last word of a name says what the thing is: "start text" is a text, and no start.
_MEDIA = _set("text label caption message dialog hint sign sound music button menu screen counter")
_NOT_AT_END = {
    "hazard": _MEDIA | {"door"},
    "pickup": _MEDIA | {"door"},
    "ladder": _MEDIA,
    "goal": _MEDIA,
    "spawn": _MEDIA | _set("house chest"),
}
_STAIRS = _set("stair staircase")
_NEGATIONS = _set("no non not without")
_FILLER = _set("is layer tile object zone area point position pos location marker level box plane")
# Classes that leave it to an object's name to say what it is.
_GENERIC = _FILLER | _set("entity trigger sensor event thing actor sprite prop region rectangle")
# What tells one of the player's spawns from another.
_WHEREABOUTS = _set("default main first initial entry entrance p a b left right top bottom")
_MAIN = _set("main level world map tilemap tile intgrid grid")

# The first rule that fits a name wins, so "floor spikes" is a hazard and "wall shadows" scenery.
_RULES = (
    _Rule(ACTOR, _ACTORS),
    _Rule(SCENERY, frozenset(no + word for no in _NEGATIONS for word in _SOLID)),
    _Rule("one_way", _ONE_WAY),
    _Rule("hazard", _HAZARD, unless=_SCENERY | _NEGATIONS),
    _Rule("ladder", _LADDER, unless=_NEGATIONS),
    _Rule("goal", _GOAL, unless=_SCENERY | _SPAWN),
    _Rule("goal", _ONWARD, unless=_SCENERY | _SPAWN | _SOLID | _set("wall"), beside=_PLACES),
    _Rule("pickup", _PICKUP | _set("item fruit treasure"), unless=_SCENERY | _set("dynamic block")),
    _Rule(COLLISION, _SOLID),
    _Rule(SCENERY, _SCENERY),
    _Rule(OTHER, _set("water trigger sensor button switch empty air")),
    _Rule(PLATFORM, _set("platform")),
    _Rule(GROUND, _set("ground terrain wall floor ceiling slope ramp")),
    _Rule(PROP, _set("block brick crate pipe")),
    _Rule(OTHER, _set("above below"), beside=_PLAYER),
    _Rule("spawn", _PLAYER | _SPAWN),
    _Rule(SCENERY, _set("foreground fg front dynamic")),
    # As the name of a layer, "Stars" or "Rocks" is as likely to be decoration.
    _Rule("pickup", _set("star heart key diamond potion"), for_layers=False),
    _Rule(ACTOR, _CREATURES, for_layers=False),
    _Rule(OTHER, _ITEMS, for_layers=False),
    _Rule(PROP, _set("dirt earth stone rock"), for_layers=False),
)
_KNOWN = _FILLER.union(
    _MAIN, _NEGATIONS, _PLACES, _WAYS_OUT, _FIXTURES, _FLOORS, STOREYS, {"cloud"}
)
_KNOWN = _KNOWN.union(_MEDIA, _STAIRS, {"down"}, *(rule.words for rule in _RULES))
# These keep their sense as other parts of speech: "killing", "hazardous", "spiky", "climbing".
_INFLECTED = _HAZARD | _LADDER | _SOLID | _SPAWN | _set("finish")
_ENDINGS = re.compile("(?:ing|ous|e?y)$")

# What is not a wall may still be a floor, so these say nothing by being false.
_SURFACES = _set("ground wall")
# Boolean properties, by name. Where several are true, the first here wins.
_FLAGS = {
    "spawn": _PLAYER | _set("spawn playerspawn playerstart"),
    "goal": _GOAL,
    "hazard": _HAZARD,
    "ladder": _LADDER,
    "pickup": _PICKUP,
    "one_way": _ONE_WAY | {word + "platform" for word in _ONE_WAY},
    PLATFORM: _set("platform"),
    "solid": _SOLID | _SURFACES | {verb + word for verb in ("has", "can") for word in _SOLID},
}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
# Text properties that do the work of a class.
_CLASS_PROPERTIES = _set("type class kind role collision collisiontype")

_LONGEST_NAME = 200
_WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")


def _singular(word: str) -> str:
    forms = word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"
    stem = _ENDINGS.sub("", word)
    stems = [form for form in (stem, stem + "e", stem[:-1]) if form in _INFLECTED and stem != word]
    return next((form for form in (*forms, *stems) if form in _KNOWN), word)


def _parts(word: str) -> tuple[str, ...]:
    """A word in the singular, or the two known words that were run together to make it."""
    if _singular(word) not in _KNOWN:
        for cut in range(2, len(word) - 1):
            first, second = _singular(word[:cut]), _singular(word[cut:])
            if first in _KNOWN and second in _KNOWN:
                return first, second
    return (_singular(word),)


@lru_cache(maxsize=4096)
def _split(name: str) -> tuple[str, ...]:
    name = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", name[:_LONGEST_NAME])
    words: list[str] = []
    for word in map(str.lower, _WORD.findall(name)):
        if words and _singular(words[-1] + word) in _KNOWN:  # "one way", "BackGround"
            word = words.pop() + word
        words.extend(_parts(word))
    return tuple(words)


def _telling(name: str) -> set[str]:
    """The words of a name that tell one thing from another."""
    return {word for word in _split(name) if word not in _FILLER and not word.isdigit()}


def mentions(names: Iterable[str], *words: str) -> bool:
    return any(word in words for name in names for word in _split(name))


def is_generic(name: str) -> bool:
    return _telling(name) <= _GENERIC


def is_plain(name: str) -> bool:
    """Whether all of a name is understood, as "spikes 2" is and "ToSpikeRoom" is not."""
    return _telling(name) - {"to"} <= _KNOWN - _PLACES or leads_onward([name])


def is_alive(names: Iterable[str]) -> bool:
    """Whether one names the player or a creature, and not something of theirs, like a wall."""
    living = _PLAYER | _SPAWN | _FOES | _CREATURES
    return any(words and words <= living for words in map(_telling, names))


def is_fixture(names: Iterable[str]) -> bool:
    """Whether they name something that may well be in the way."""
    return mentions(names, *_FIXTURES)


def leads_onward(names: Iterable[str]) -> bool:
    return any(mentions([name], *_ONWARD) and mentions([name], *_PLACES) for name in names)


def is_way_out(names: Iterable[str]) -> bool:
    """Whether they name what ends a level in some games, and leads on within it in others."""
    phrases = [(_telling(name) - _GENERIC, _split(name)) for name in names]
    return any(
        (told and told <= _WAYS_OUT)
        or (len(words) > 1 and words[0] == "to" and words[1] in _PLACES)
        for told, words in phrases
    )


def is_exit_door(names: Iterable[str]) -> bool:
    return any(mentions([name], "door") and mentions([name], *_GOAL) for name in names)


def leads_down(names: Iterable[str]) -> bool:
    """Whether they name the stairs to a dungeon's next floor."""
    return any(mentions([name], *_STAIRS) and mentions([name], "down") for name in names)


def names_floor(names: Iterable[str]) -> bool | None:
    """Whether they name a kind of ground, and not a wall or a shadow. None if they say nothing."""
    names = list(names)
    sense = sense_of(names)
    if sense is not None:
        return sense.word in _FLOORS and not mentions(names, "wall")
    return mentions(names, *_FLOORS) or None


def view_in(properties: Mapping[str, Any]) -> str | None:
    """The view that a level's property "view" names."""
    for key, value in properties.items():
        if key.lower() == "view" and isinstance(value, str):
            return next((view for view in ("top", "side") if value.lower().startswith(view)), None)
    return None


@lru_cache(maxsize=4096)
def _sense(name: str, of_layer: bool) -> Sense | None:
    words = _split(name)
    last = next((word for word in reversed(words) if word in _telling(name)), "")
    for rule in _RULES:
        has_company = not rule.beside or not rule.beside.isdisjoint(words)
        if (rule.for_layers or not of_layer) and has_company and rule.unless.isdisjoint(words):
            for word in words:
                if word in rule.words:
                    is_other = last in _NOT_AT_END.get(rule.meaning, ())
                    return Sense(OTHER if is_other else rule.meaning, word)
    return None


def sense_of(names: Iterable[str], *, of_layer: bool = False) -> Sense | None:
    """What the first of the names that says anything says."""
    senses = [sense for name in names if (sense := _sense(name, of_layer))]
    return min(senses, key=lambda sense: sense.meaning == OTHER, default=None)


def spawn_rank(names: Sequence[str]) -> int:
    """How surely the names mean the player's start: 0 for "bat spawn", up to 4 for "player"."""
    phrases = [_split(name) for name in names]
    words = {word for name in names for word in _telling(name)}
    if not _ACTORS.isdisjoint(words):
        return 0
    # Only the player starts, but anything can spawn: any other word says what does.
    is_own = not words.isdisjoint(_PLAYER | {"start"}) or mentions(names, "from")
    if not (is_own or words <= _SPAWN | _GENERIC | _WHEREABOUTS):
        return 0
    return max(map(_phrase_rank, phrases), default=0)


def _phrase_rank(phrase: tuple[str, ...]) -> int:
    words = [word for word in phrase if word not in _FILLER and not word.isdigit()]
    is_plain = (_PLAYER | _SPAWN).issuperset(words)
    if not _PLAYER.isdisjoint(words):
        return 4 if is_plain else 2
    if words and words[0] in _SPAWN:
        return 3 if is_plain else 1
    return 0


def is_unsolid_layer(name: str) -> bool:
    """Whether a layer of this name is for something other than colliding with."""
    sense = _sense(name, of_layer=True)
    return (
        sense.meaning in (ACTOR, SCENERY, OTHER)
        if sense
        else mentions([name], "entity", "entities")
    )


def is_main(name: str) -> bool:
    """Whether this is what a layer with the level itself on it is often called."""
    words = [word for word in _split(name) if word != "layer" and not word.isdigit()]
    return bool(words) and _MAIN.issuperset(words)


def _property_word(key: str) -> str:
    return "".join(word for word in _split(key) if word not in _FILLER)


def flags_of(properties: Mapping[str, Any]) -> dict[str, tuple[bool, str]]:
    """The boolean properties that speak of a role: its value and its name, by meaning."""
    flags: dict[str, tuple[bool, str]] = {}
    for key, value in properties.items():
        word = _property_word(key)
        truth = _TRUTHS.get(value.strip().lower()) if isinstance(value, str) else value
        if word in _SOLID and value in (0, 1, "0", "1"):  # elsewhere a number is an amount
            truth = bool(int(value))
        if truth is True or (truth is False and word not in _SURFACES):
            for meaning, words in _FLAGS.items():
                if word in words and (truth or meaning not in flags):
                    flags[meaning] = truth, key
    return flags


def first_true(flags: Mapping[str, tuple[bool, str]]) -> Sense | None:
    true = (meaning for meaning in _FLAGS if meaning in flags and flags[meaning][0])
    return next((Sense(meaning, flags[meaning][1]) for meaning in true), None)


def names_next_level(properties: Mapping[str, Any]) -> str | None:
    """The property that says which level comes next."""
    keys = (key for key, value in properties.items() if value and mentions([key], "next"))
    return next((key for key in keys if leads_onward([key])), None)


def classes_in(properties: Mapping[str, Any]) -> list[str]:
    return [
        value
        for key, value in properties.items()
        if isinstance(value, str) and _property_word(key) in _CLASS_PROPERTIES
    ]


def is_static_body(properties: Mapping[str, Any]) -> bool:
    """Whether it is marked as the exporters for physics engines mark a fixed body."""
    return any(
        _property_word(key) == "bodytype"
        and isinstance(value, str)
        and _split(value) == ("static",)
        for key, value in properties.items()
    )
