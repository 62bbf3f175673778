"""Every command and event, by its kind. A new one is found here without being listed."""

import importlib
import pkgutil

from pydantic import ValidationError

from judge.engine.actors import Role
from judge.engine.fold import check_role
from judge.engine.messages import Command, Event, declared
from judge.engine.wording import plainly
from judge.refusal import Refusal

_SUBJECTS = "engine", "people", "rounds", "marking", "results", "playoff", "setup"
for _subject in _SUBJECTS:
    _package = importlib.import_module(f"judge.{_subject}")
    for _module in pkgutil.iter_modules(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)

COMMANDS = declared(Command)  # type: ignore[type-abstract]
EVENTS = declared(Event)  # type: ignore[type-abstract]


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
