"""Every command and event, by its kind. A new one is found here without being listed."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import TypeVar

from pydantic import ValidationError

from judge.engine.actors import Role
from judge.engine.fold import check_role
from judge.engine.messages import Command, Event, Message
from judge.engine.wording import plainly
from judge.refusal import Refusal

_SUBJECTS = "engine", "people", "rounds", "marking", "results", "playoff", "setup"
_Kind = TypeVar("_Kind", bound=Message)


def _declared(base: type[_Kind]) -> Iterator[tuple[str, type[_Kind]]]:
    for subject in _SUBJECTS:
        package = importlib.import_module(f"judge.{subject}")
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for it in vars(importlib.import_module(found.name)).values():
                if isinstance(it, type) and issubclass(it, base) and "kind" in vars(it):
                    yield it.kind, it


COMMANDS = dict(_declared(Command))  # type: ignore[type-abstract]
EVENTS = dict(_declared(Event))  # type: ignore[type-abstract]


def parse_command(data: object, role: Role | None = None) -> Command:
    """Read `{"kind": "raise_hand", "heat": "final", "competitor": 3}`.

    A role that may not give the command is refused before its fields are read.
    """
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(data, dict) or not isinstance(kind, str):
        raise Refusal("a command is an object with a kind")
    if kind not in COMMANDS:
        raise Refusal(f"there is no command {kind[:40]!r}")
    if role:
        check_role(COMMANDS[kind], role)
    try:
        return COMMANDS[kind].model_validate({k: v for k, v in data.items() if k != "kind"})
    except ValidationError as error:
        raise Refusal(plainly(error)) from None
