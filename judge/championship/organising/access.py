"""Access grants. The log holds a token's hash, never the token."""

from pydantic import Field

from judge.championship.messages import Command, Event, Hash, Number, Text
from judge.championship.state import Grant, State
from judge.refusal import Refusal
from judge.roles import Actor, Role


class AccessGranted(Event):
    kind = "access_granted"
    grant: int
    role: Role
    label: str
    desks: tuple[int, ...]
    token_hash: str
    team: int | None = None

    def apply(self, state: State, actor: Actor, at: int) -> None:
        grant = Grant(
            self.grant, self.role, self.label, self.desks, self.token_hash, team=self.team
        )
        state.grants[self.grant] = state.tokens[self.token_hash] = grant


class TokenReplaced(Event):
    kind = "token_replaced"
    grant: int
    token_hash: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        grant = state.tokens[self.token_hash] = state.grants[self.grant]
        del state.tokens[grant.token_hash]
        grant.token_hash = self.token_hash


class AccessRevoked(Event):
    kind = "access_revoked"
    grant: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        grant = state.grants[self.grant]
        grant.revoked = True
        del state.tokens[grant.token_hash]


class GrantAccess(Command):
    kind = "grant_access"
    role: Role
    label: Text
    desks: tuple[Number, ...] = Field(default=(), max_length=5000)
    token_hash: Hash
    team: Number | None = None

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if self.role in (Role.SERVER, Role.PUBLIC):
            raise Refusal(f"no token has the role {self.role}")
        if self.role is Role.DIRECTOR and self.desks:
            raise Refusal("a director cannot be limited to some desks")
        if self.role is Role.CAPTAIN and self.team not in state.teams:
            raise Refusal("a captain's link must name one of the teams")
        if self.role is not Role.CAPTAIN and self.team is not None:
            raise Refusal("only a captain's link names a team")
        _check_unused(state, self.token_hash)
        return [AccessGranted(grant=len(state.grants) + 1, **self.model_dump())]


class ReplaceToken(Command):
    kind = "replace_token"
    grant: Number
    token_hash: Hash

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _in_force(state, self.grant)
        _check_unused(state, self.token_hash)
        return [TokenReplaced(grant=self.grant, token_hash=self.token_hash)]


class RevokeAccess(Command):
    kind = "revoke_access"
    grant: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        grant = _in_force(state, self.grant)
        if [it for it in state.tokens.values() if it.role is Role.DIRECTOR] == [grant]:
            raise Refusal("this is the only director's access; replace its token instead")
        return [AccessRevoked(grant=self.grant)]


def _in_force(state: State, number: int) -> Grant:
    grant = state.grants.get(number)
    if grant is None or grant.revoked:
        raise Refusal(f"access {number} does not exist or was revoked")
    return grant


def _check_unused(state: State, token_hash: str) -> None:
    if token_hash in state.tokens:
        raise Refusal("that token is already in use")
