"""Handing out tokens."""

from collections.abc import Callable

from hall.access.tokens import Pass, new_token, token_hash
from judge.championship.access import GrantAccess, ReplaceToken
from judge.championship.messages import Command
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Role

PAGES = {role: f"/{role}" for role in (Role.DIRECTOR, Role.JUDGE, Role.PROCTOR, Role.STATION)}


def hand_out(
    state: State,
    execute: Callable[[Command], None],
    url: str,
    role: Role,
    label: str,
    desks: tuple[int, ...] = (),
    replaces: int | None = None,
) -> Pass:
    """A replaced device keeps its role, label and desks."""
    token = new_token()
    if replaces is not None:
        if replaces in state.grants and state.grants[replaces].role not in PAGES:
            raise Refusal("that device's role has no page")
        execute(ReplaceToken(grant=replaces, token_hash=token_hash(token)))
    else:
        if role not in PAGES:
            raise Refusal(f"a device's role is one of {', '.join(PAGES)}")
        known = {lane.desk for heat in state.heats.values() for lane in heat.lanes.values()}
        if unknown := set(desks) - known:
            raise Refusal(f"there is no desk {min(unknown)}")
        execute(GrantAccess(role=role, label=label, desks=desks, token_hash=token_hash(token)))
    grant = state.tokens[token_hash(token)]
    return Pass(grant.number, url + PAGES[grant.role], token)
