"""Handing out tokens."""

import ssl
from collections.abc import Callable

from cryptography.hazmat.primitives.hashes import SHA256

from hall.server.access.authority import OwnTls
from hall.server.access.tokens import Pass, new_token, token_hash
from judge.engine.actors import Role
from judge.engine.messages import Command
from judge.people.access import GrantAccess, ReplaceToken
from judge.playoff.plan import matches
from judge.refusal import Refusal
from judge.state import State
from scanner.station import FINGERPRINT, FINGERPRINT_DIGITS

STAFF = (Role.DIRECTOR, Role.JUDGE, Role.PROCTOR, Role.STATION)
PAGES = {role: f"/{role}" for role in (*STAFF, Role.CAPTAIN, Role.AUDIENCE, Role.COMMENTATOR)}


def hand_out(
    state: State,
    execute: Callable[[Command], None],
    url: str,
    role: Role,
    label: str,
    desks: tuple[int, ...] = (),
    replaces: int | None = None,
    team: int | None = None,
    tls: ssl.SSLContext | None = None,
) -> Pass:
    """A replaced device keeps its role, label, desks and team."""
    token = new_token()
    if replaces is not None:
        if replaces in state.grants and state.grants[replaces].role not in PAGES:
            raise Refusal("that device's role has no page")
        execute(ReplaceToken(grant=replaces, token_hash=token_hash(token)))
    else:
        if role not in PAGES:
            raise Refusal(f"a device's role is one of {', '.join(PAGES)}")
        known = {lane.desk for heat in state.heats.values() for lane in heat.lanes.values()}
        known |= {it.desk for it in state.competitors.values() if it.desk}
        known |= {it.desk for it in state.teams.values() if it.desk}
        if plan := state.playoff.plan:  # Its desks can be staffed before the draw.
            known |= {desk for it in matches(plan) for desk in it.desks}
        unknown = set(desks) - known
        if unknown & {min(desks, default=0), max(desks, default=0)}:  # A range may have gaps.
            raise Refusal(f"there is no desk {min(unknown)}")
        hashed = token_hash(token)
        execute(GrantAccess(role=role, label=label, desks=desks, token_hash=hashed, team=team))
    grant = state.tokens[token_hash(token)]
    page = url + PAGES[grant.role]
    if grant.role is Role.STATION and isinstance(tls, OwnTls) and tls.authority:
        page += f"?{FINGERPRINT}={tls.authority.fingerprint(SHA256()).hex()[:FINGERPRINT_DIGITS]}"
    return Pass(grant.number, page, token)
