"""The pages' types, made from the views' types and the commands. `make types` writes them."""

import importlib
import json
import pkgutil
from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin

from pydantic import BaseModel
from typing_extensions import get_type_hints, is_typeddict

import display
from hall.server.consoles.commands import OWN_ROUTES
from judge.catalogue import COMMANDS
from judge.engine.actors import Role
from judge.engine.messages import Command, Model

FILE = Path(display.__file__).parent / "pages" / "wire" / "views.d.ts"

_PACKAGES = "display.views", "hall.server.consoles", "hall.server.scans"
_HEADER = "// Do not edit: `make types` writes this from the Python types, which have the comments."
_COMMAND_OF = 'export type CommandOf<K extends Command["kind"]> = Extract<Command, { kind: K }>;'
_WIDTH = 100
_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Decimal: "number | string",
    datetime: "string",
    Command: "Command",
}


def public_name(name: str) -> str:
    """A type's name ends in `Json` only to tell it from another class in Python."""
    return name.removesuffix("Json")


def sendable() -> list[type[Command]]:
    """The commands that /api/commands takes."""
    given = (it for it in COMMANDS.values() if it.roles - {Role.SERVER})
    return [it for it in given if it.kind not in OWN_ROUTES]


class _Writer:
    def __init__(self) -> None:
        self.classes: dict[str, Any] = {}
        self.lines: dict[str, list[str]] = {}
        """By the module that defines each type."""

    def type(self, kind: Any) -> str:
        origin, args = get_origin(kind), get_args(kind)
        if origin is Annotated and args[0] == dict[str, Any]:  # It names the models that it dumps.
            return " & ".join(map(self.type, args[1:]))
        if origin in (Annotated, Required, NotRequired):
            return self.type(args[0])
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type, args)))
        if origin is Literal:
            return " | ".join(map(json.dumps, args))
        if origin in (dict, Mapping):
            key, value = map(self.type, args)
            return f"Partial<Record<{key}, {value}>>" if '"' in key else f"Record<{key}, {value}>"
        if origin is tuple and ... not in args:
            return f"[{', '.join(map(self.type, args))}]"
        if origin:
            item = self.type(args[0])
            return f"({item})[]" if " " in item else f"{item}[]"
        if kind in _PLAIN:
            return _PLAIN[kind]
        return self._declared(kind)

    def _declared(self, kind: Any) -> str:
        name = public_name(kind.__name__)
        if name not in self.classes:
            self.classes[name] = kind
            lines = _filled([f"export type {name} =", *self._body(kind)], ";", "  ")
            self.lines.setdefault(kind.__module__, []).extend(lines)
        if self.classes[name] is not kind:
            raise TypeError(f"{kind} and {self.classes[name]} are both {name}; rename one")
        return name

    def _body(self, kind: Any) -> list[str]:
        if issubclass(kind, Enum):
            return [f"{'| ' * bool(n)}{json.dumps(it.value)}" for n, it in enumerate(kind)]
        bases = [it for it in getattr(kind, "__orig_bases__", ()) if is_typeddict(it)]
        inherited = {field for base in bases for field in base.__annotations__}
        return [*(f"{self.type(it)} &" for it in bases), *_braced(self.fields(kind, inherited))]

    def fields(self, kind: Any, without: Container[str] = ()) -> Iterator[str]:
        if is_typeddict(kind):
            hints, needed = get_type_hints(kind, include_extras=True), kind.__required_keys__
        elif issubclass(kind, BaseModel):
            kind.model_rebuild()
            hints = {name: it.annotation for name, it in kind.model_fields.items()}
            needed = {name for name, it in kind.model_fields.items() if it.is_required()}
        else:
            raise TypeError(f"{kind} has no form in JSON")
        for name in (it for it in hints if it not in without):
            yield f"{name}{'?' * (name not in needed)}: {self.type(hints[name])}"


def _braced(fields: Iterable[str]) -> list[str]:
    return ("{ " + ";\n".join(fields) + " }").splitlines()


def _filled(pieces: list[str], end: str, indent: str) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        if len(lines[-1]) + len(piece) < _WIDTH - len(end):
            lines[-1] += f" {piece}"
        else:
            lines.append(indent + piece)
    return [*lines[:-1], lines[-1] + end]


def declarations() -> str:
    writer, commands = _Writer(), ["export type Command ="]
    for package in map(importlib.import_module, _PACKAGES):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for name, it in vars(importlib.import_module(module.name)).items():
                sent = is_typeddict(it) or (isinstance(it, type) and Model in it.__mro__)
                if sent and it.__module__ == module.name and not name.startswith("_"):
                    writer.type(it)
    for it in sorted(sendable(), key=lambda it: it.kind):
        fields = _braced([f'kind: "{it.kind}"', *writer.fields(it)])
        commands += _filled(["  |", *fields], "", "      ")
    commands.append(_COMMAND_OF)
    views = [it for key, lines in sorted(writer.lines.items()) for it in (f"// {key}", *lines)]
    return "\n".join([_HEADER, "", *commands, "", *views, ""])


if __name__ == "__main__":
    FILE.write_bytes(declarations().encode())
