"""Commands and events by their kind, as they arrive from clients and from the log."""

from pydantic import ValidationError

from judge.championship import deadlines as deadlines  # It has events but no command.
from judge.championship.messages import Command, Event
from judge.championship.permissions import MAY, check_role
from judge.refusal import Refusal
from judge.roles import Role

COMMANDS: dict[str, type[Command]] = {command.kind: command for command in MAY}
EVENTS: dict[str, type[Event]] = {event.kind: event for event in Event.__subclasses__()}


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
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"])[:60]
        raise Refusal(f"{kind}: {field}: {first['msg'].lower()}") from None
