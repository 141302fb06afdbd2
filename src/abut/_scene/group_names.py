# cython: nonecheck=True, boundscheck=True
"""The names of a world's groups."""

from __future__ import annotations

from enum import Enum
from typing import Any, Union

from abut._core import consts
from abut._core.storage.filter_matrix import FilterMatrix
from abut._scene import checks

Group = Union[str, Enum]  # noqa: UP007

MAX_GROUPS = 256


class Groups:
    """A group is known by its label, so that a snapshot can name an Enum member."""

    def __init__(self, matrix: FilterMatrix) -> None:
        self.matrix = matrix
        self.labels: list[str] = []
        self.names: list[Group] = []  # as the user gave them
        self.numbers: dict[str, int] = {}

    def find(self, label: str) -> int:
        return self.numbers.get(label, consts.NONE)

    def check_room(self, labels: list[str]) -> None:
        new = {label for label in labels if label not in self.numbers}
        if len(self.labels) + len(new) > MAX_GROUPS:
            raise ValueError(f"a world holds {MAX_GROUPS} groups, and {min(new)!r} is one more")

    def register(self, label: str, name: Group) -> int:
        number = self.find(label)
        if number == consts.NONE:
            self.check_room([label])
            number = self.matrix.add_group()
            self.numbers[label] = number
            self.labels.append(label)
            self.names.append(label)
        self.learn(number, name)
        return number

    def learn(self, number: int, name: Group) -> None:
        """Once a group has been given as an Enum member, that is how it is given back."""
        if type(name) is not str and isinstance(name, Enum):
            self.names[number] = name

    def introduce(self, name: Group) -> None:
        self.register(label_of("group", name), name)

    def look_up(self, argument: str, name: Any) -> int:
        """NONE for a group that the world has never heard of."""
        number = self.find(label_of(argument, name))
        if number != consts.NONE:
            self.learn(number, name)
        return number


def label_of(argument: str, name: Any) -> str:
    if type(name) is str:
        return name
    if isinstance(name, str):
        return str.__str__(name)[:]  # equal to a plain string, so it is that group
    if isinstance(name, Enum):
        return f"{type(name).__name__}.{name.name}"
    raise TypeError(f"{argument} must be a string or an Enum member, not {checks.show(name)}")
