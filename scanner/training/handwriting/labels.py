"""What each head of the network should say about a cell."""

from typing import TypeAlias

from scanner.handwriting.classes import HEADS

Label: TypeAlias = dict[str, str]
"""A class by head. A head that is left out learns nothing from the cell."""

UNASKED = -1


def only(head: str, name: str) -> Label:
    return {head: name}


def everywhere(name: str) -> Label:
    return dict.fromkeys(("units", "letter", "symbol"), name)


def number(value: int) -> Label:
    return {"tens": str(value // 10), "units": str(value % 10)}


def targets(label: Label) -> list[int]:
    return [names.index(label[head]) if head in label else UNASKED for head, names in HEADS.items()]
