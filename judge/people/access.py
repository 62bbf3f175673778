"""Access grants. The log holds a token's hash, never the token."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.actors import DIRECTORS, SERVERS, Actor, Role
from judge.engine.journal import Edit
from judge.engine.messages import Action, Hash, Number, Text
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State


@dataclass(frozen=True, slots=True)
class Grant:
    number: int
    role: Role
    label: str
    desks: tuple[int, ...]
    token_hash: str
    revoked: bool = False
    team: int | None = None
    """The one team that a captain acts for."""
    competitor: int | None = None
    """Whose score slips carry it."""
    replaced: str = ""
    """The hash of the token before this one."""

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.label, self.desks, self.number)


def token_hash(token: str) -> str:
    """128 random bits need no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def competitors_links(state: State) -> dict[int, Grant]:
    return {it.competitor: it for it in state.tokens.values() if it.competitor}


def devices(state: State) -> list[Grant]:
    """The links in force, but for the hundreds on score slips."""
    return [it for it in state.grants.values() if not (it.revoked or it.competitor)]


class _OnAccess(Action):
    roles = DIRECTORS | SERVERS
    irreversible = "make or stop a link under Devices instead"


class GrantAccess(_OnAccess):
    kind = "grant_access"
    role: Role
    label: Text
    desks: tuple[Number, ...] = Field(default=(), max_length=5000)
    token_hash: Hash
    team: Number | None = None
    competitor: Number | None = None

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.role in (Role.SERVER, Role.PUBLIC):
            raise Refusal(f"no token has the role {self.role}")
        if self.role is Role.DIRECTOR and self.desks:
            raise Refusal("a director cannot be limited to some desks")
        if self.role is Role.CAPTAIN and self.team not in state.teams:
            raise Refusal("a captain's link must name one of the teams")
        if self.role is not Role.CAPTAIN and self.team is not None:
            raise Refusal("only a captain's link names a team")
        if self.role is Role.COMPETITOR and self.competitor not in state.competitors:
            raise Refusal("a competitor's link must name one of the competitors")
        if self.role is not Role.COMPETITOR and self.competitor is not None:
            raise Refusal("only a competitor's link names a competitor")
        if self.competitor and self.competitor in competitors_links(state):
            raise Refusal(f"{state.name_of(self.competitor)} has a link already")
        _check_unused(state, self.token_hash)

    def told(self, state: State) -> str:
        if self.competitor:  # History makes one line of many that read alike.
            return "A link was made for a competitor's score slips"
        return f'A link was made for the {self.role} "{self.label}"'

    def apply(self, state: State, edit: Edit) -> None:
        grant = Grant(len(state.grants) + 1, **dict(self))
        edit.put(state.grants, grant.number, grant)
        edit.put(state.tokens, self.token_hash, grant)


class ReplaceToken(_OnAccess):
    kind = "replace_token"
    grant: Number
    token_hash: Hash

    def check(self, state: State, actor: Actor, now: int) -> None:
        _in_force(state, self.grant)
        _check_unused(state, self.token_hash)

    def told(self, state: State) -> str:
        return f"The link for {state.grants[self.grant].actor.name} was replaced"

    def apply(self, state: State, edit: Edit) -> None:
        grant = state.grants[self.grant]
        edit.drop(state.tokens, grant.token_hash)
        edit.put(state.tokens, self.token_hash, grant)
        edit.set(grant, token_hash=self.token_hash, replaced=grant.token_hash)


class RevokeAccess(_OnAccess):
    kind = "revoke_access"
    grant: Number

    def check(self, state: State, actor: Actor, now: int) -> None:
        grant = _in_force(state, self.grant)
        if grant.competitor:
            raise Refusal("a competitor's link is on every slip; replace it instead")
        if [it for it in state.tokens.values() if it.role is Role.DIRECTOR] == [grant]:
            raise Refusal("this is the only director's access; replace its token instead")

    def told(self, state: State) -> str:
        return f"The link for {state.grants[self.grant].actor.name} was stopped"

    def apply(self, state: State, edit: Edit) -> None:
        grant = state.grants[self.grant]
        edit.set(grant, revoked=True)
        edit.drop(state.tokens, grant.token_hash)


def _in_force(state: State, number: int) -> Grant:
    grant = state.grants.get(number)
    if grant is None or grant.revoked:
        raise Refusal(f"access {number} does not exist or was revoked")
    return grant


def _check_unused(state: State, token_hash: str) -> None:
    if token_hash in state.tokens:
        raise Refusal("that token is already in use")
