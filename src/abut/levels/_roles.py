"""Gives everything in a level its role: as the caller named it, or by the best guess."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from abut.levels._draft import Draft, DraftLayer, Labels, Thing
from abut.levels._errors import LevelError, listed
from abut.levels._guess import UNKNOWN, Guess, LayerGuesser, is_collision_layer
from abut.levels._outline import Outline, Rectangle, enclosing, is_point
from abut.levels._paths import loosely
from abut.levels._words import GROUND, PLATFORM, PROP, WAY_OUT, is_main

ROLES = ("solid", "one_way", "ladder", "hazard", "pickup", "goal", "spawn")

_NAMED_RANK = 10
# A point can be touched, but not stood on or climbed.
_NOT_FOR_POINTS = ("solid", "one_way", "ladder", GROUND, PLATFORM, PROP, UNKNOWN, None)


@dataclass(eq=False)
class Part:
    """An outline that may collide: a whole thing, or one of its collision shapes."""

    layer: DraftLayer
    thing: Thing
    outline: Outline
    guess: Guess

    @property
    def role(self) -> str | None:
        return self.guess.meaning


def assign_roles(draft: Draft, named: Collection[str], role_by_name: dict[str, str]) -> list[Part]:
    """Every part of the level, in the file's order, each with its role or None.

    `named` are the roles that the caller has spoken of, and `role_by_name` is from `resolve`.
    """
    has_int_grid = any(layer.is_int_grid and layer.count for layer in draft.layers)
    parts: list[Part] = []
    for layer in draft.layers:
        # What LDtk paints over an IntGrid is a picture of it, whatever it is called.
        parts += _parts(layer, role_by_name, may_guess=not (layer.is_generated and has_int_grid))
    _weigh_solids(parts)
    _weigh_ways_out(parts)
    _drop_overruled(parts, named)
    _keep_one_spawn(parts)
    return parts


def spawn_area(parts: list[Part]) -> Rectangle | None:
    for part in _taken_for(parts, "spawn"):
        if (grid := part.layer.grid) is None:
            return enclosing(part.outline)
        return next(grid.find([s for s, stack in grid.kinds.items() if part.thing in stack]))[1]
    return None


def explain(parts: list[Part]) -> list[str]:
    """One sentence for each different decision."""
    decisions = dict.fromkeys((part.layer.name, part.guess._replace(rank=0)) for part in parts)
    return [
        f"Layer {layer!r}{guess.which and ', '}{guess.which}: {guess.meaning or 'no role'}, "
        f"because {guess.why}."
        for layer, guess in decisions
        if guess.why
    ]


def source_names(draft: Draft) -> list[str]:
    """Every name that a role can be given to, those of layers first."""
    layers = [
        labels
        for layer in draft.layers
        if layer.kind != "image"
        for labels in (layer.labels, *layer.groups)
    ]
    things = [thing for layer in draft.layers for thing in layer.things]
    pieces = [piece for thing in things for piece in thing.pieces]
    all_labels = dict.fromkeys([*layers, *(item.labels for item in things + pieces)])
    return list(dict.fromkeys(name for labels in all_labels for name in _answers_to(labels)))


def _answers_to(labels: Labels) -> Iterator[str]:
    true_properties = (key for key, value in labels.properties.items() if value is True)
    return filter(None, (*labels.names, labels.alias, *true_properties))


def resolve(drafts: list[Draft], named: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The role given to each name, spelled as in the levels. Any one of them may have it."""
    present = [name for draft in drafts for name in source_names(draft)] if named else []
    known = dict.fromkeys([*present, *(name for draft in drafts for name in draft.defined_names)])
    roles: dict[str, str] = {}
    for role, names in named.items():
        for name in names:
            matches = [name] if name in known else [n for n in known if loosely(n) == loosely(name)]
            if not matches:
                raise LevelError(
                    f"nothing is called {name!r}, which was given as {role}; "
                    f"the names are: {listed(present)}"
                )
            for match in matches:
                if roles.setdefault(match, role) != role:
                    raise LevelError(f"{name!r} was given as both {roles[match]} and {role}")
    return roles


def _named(role_by_name: dict[str, str], *chain: Labels, is_layer: bool = False) -> Guess | None:
    for labels in chain if role_by_name else ():
        for name in _answers_to(labels):
            if name in role_by_name:
                which = "" if is_layer else f"all called {name!r}"
                return Guess(role_by_name[name], f"you named {name!r}", which, _NAMED_RANK)
    return None


def _parts(layer: DraftLayer, role_by_name: dict[str, str], *, may_guess: bool) -> Iterator[Part]:
    guesser = LayerGuesser(layer)
    layer_named = _named(role_by_name, layer.labels, *layer.groups, is_layer=True)
    for thing in layer.things:
        named = _named(role_by_name, thing.labels) or layer_named
        whole = named or (guesser.thing(thing) if may_guess else Guess(None))
        if not thing.pieces or whole.meaning == "spawn":
            is_void = is_point(thing.outline) and whole.meaning in _NOT_FOR_POINTS
            yield Part(layer, thing, thing.outline, Guess(None) if is_void else whole)
            continue
        for piece in thing.pieces:
            guess = (
                _named(role_by_name, piece.labels) or named or guesser.piece(piece.labels, whole)
            )
            yield Part(layer, thing, piece.outline, guess)


def _weigh_solids(parts: list[Part]) -> None:
    """Settle the meanings that depend on what else in the level is solid."""
    if winner := next(filter(is_collision_layer, _layers(_taken_for(parts, "solid"))), None):
        why = f"layer {winner.name!r} holds the collisions"
        for part in _taken_for(parts, GROUND, PROP):
            part.guess = part.guess._replace(meaning=None, why=why)
    _settle(_taken_for(parts, GROUND), "solid")
    prop_cells = [part for part in _taken_for(parts, PROP) if part.layer.grid]
    if not _taken_for(parts, "solid") and not any(part.thing.pieces for part in prop_cells):
        _fall_back_on_main_layer(parts)
    platforms = _taken_for(parts, PLATFORM)
    # A few crates are no reason to think that the platforms are not the ground.
    if _taken_for(parts, "solid") or _amount(prop_cells) >= _amount(platforms):
        _settle(platforms, "one_way", " and something else is solid")
    else:
        _settle(platforms, "solid", " and no other ground was found")
    _settle(_taken_for(parts, PROP), "solid")
    _settle(_taken_for(parts, UNKNOWN), None)


def _taken_for(parts: list[Part], *meanings: str) -> list[Part]:
    return [part for part in parts if part.guess.meaning in meanings]


def _layers(parts: list[Part]) -> list[DraftLayer]:
    return list(dict.fromkeys(part.layer for part in parts))


def _amount(parts: list[Part]) -> int:
    return sum(layer.count for layer in _layers(parts))


def _settle(parts: list[Part], role: str | None, more: str = "") -> None:
    for part in parts:
        part.guess = part.guess._replace(meaning=role, why=part.guess.why + more)


def _fall_back_on_main_layer(parts: list[Part]) -> None:
    layers = [layer for layer in _layers(parts) if layer.grid]
    why = "it is the only tile layer"
    if int_grids := [layer for layer in layers if layer.is_int_grid]:
        layers, why = int_grids, "it is the only IntGrid layer"
    if len(layers) > 1:
        layers = [layer for layer in layers if is_main(layer.name)]
        why = "it looks like the main layer"
    if len(layers) != 1 or any(part.layer is not layers[0] for part in _taken_for(parts, PLATFORM)):
        return
    for part in _taken_for(parts, UNKNOWN):
        if part.layer is layers[0]:
            part.guess = Guess("solid", why, is_last_resort=True)


def _weigh_ways_out(parts: list[Part]) -> None:
    """Portals in pairs, or beside a goal, lead on within the level."""
    ways = _taken_for(parts, WAY_OUT)
    is_goal = len({part.thing for part in ways}) == 1 and not _taken_for(parts, "goal")
    for part in ways:
        part.guess = part.guess._replace(meaning="goal") if is_goal else Guess(None)


def _drop_overruled(parts: list[Part], named: Collection[str]) -> None:
    """A named role is not guessed as well. Naming what is solid leaves only the spawn to guess."""
    for part in parts:
        if part.guess.rank == _NAMED_RANK:
            continue
        if part.role in named or ("solid" in named and part.role != "spawn"):
            part.guess = Guess(None)


def _keep_one_spawn(parts: list[Part]) -> None:
    candidates = _taken_for(parts, "spawn")
    best = max(candidates, key=lambda part: part.guess.rank, default=None)
    for part in candidates:
        if part is not best:
            part.guess = Guess(None, "there can be only one", "other possible spawns")
