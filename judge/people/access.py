"""Access grants. The log holds a token's hash, never the token."""

from __future__ import annotations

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

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.label, self.desks, self.number)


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

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.role in (Role.SERVER, Role.PUBLIC):
            raise Refusal(f"no token has the role {self.role}")
        if self.role is Role.DIRECTOR and self.desks:
            raise Refusal("a director cannot be limited to some desks")
        if self.role is Role.CAPTAIN and self.team not in state.teams:
            raise Refusal("a captain's link must name one of the teams")
        if self.role is not Role.CAPTAIN and self.team is not None:
            raise Refusal("only a captain's link names a team")
        _check_unused(state, self.token_hash)

    def told(self, state: State) -> str:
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
        edit.set(grant, token_hash=self.token_hash)


class RevokeAccess(_OnAccess):
    kind = "revoke_access"
    grant: Number

    def check(self, state: State, actor: Actor, now: int) -> None:
        grant = _in_force(state, self.grant)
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
