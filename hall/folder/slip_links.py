"""The tokens on score slips. Each follows from the event's key, so none is stored."""

import base64
import hmac
import secrets
from pathlib import Path

from judge.engine.actors import Role
from judge.engine.messages import Command
from judge.files.writing import write_whole
from judge.people.access import Grant, GrantAccess, ReplaceToken, competitors_links, token_hash
from judge.state import State

KEY_FILE = "slips.key"
PAGE = "/competitor"


class SlipLinks:
    """Printing needs no turn at the log: whoever serves the event grants what is `owed`."""

    def __init__(self, folder: Path, state: State) -> None:
        if not (path := folder / KEY_FILE).exists():
            write_whole(path, secrets.token_hex(32).encode())
        self._key, self._state = path.read_bytes().strip(), state
        self._grants = competitors_links(state)

    def tokens(self) -> dict[int, str]:
        """Only for those who have sat a round, whose numbers can no longer pass to others."""
        rounds = [it for it in self._state.rounds.values() if it.over]
        return {
            number: self._current(number)
            for number in self._state.competitors
            if number in self._grants
            or any(number in it.booklets and it.booklets[number].used for it in rounds)
        }

    def lost(self) -> bool:
        """Whether the links in force came from another key."""
        return any(not self._fits(number, it) for number, it in self._grants.items())

    def owed(self) -> list[Command]:
        tokens, known = self.tokens().items(), self._state.tokens
        return [self._granting(n, token) for n, token in tokens if token_hash(token) not in known]

    def renewal(self, number: int) -> tuple[str, Command]:
        grant = self._grants.get(number)
        token = self._after(number, grant.token_hash if grant else "")
        return token, self._granting(number, token)

    def _granting(self, number: int, token: str) -> Command:
        if grant := self._grants.get(number):
            return ReplaceToken(grant=grant.number, token_hash=token_hash(token))
        name, hashed = self._state.name_of(number), token_hash(token)
        return GrantAccess(role=Role.COMPETITOR, label=name, token_hash=hashed, competitor=number)

    def _current(self, number: int) -> str:
        if not (grant := self._grants.get(number)):
            return self._after(number, "")
        return self._after(
            number, grant.replaced if self._fits(number, grant) else grant.token_hash
        )

    def _fits(self, number: int, grant: Grant) -> bool:
        return token_hash(self._after(number, grant.replaced)) == grant.token_hash

    def _after(self, number: int, replaced: str) -> str:
        digest = hmac.digest(self._key, f"{number} {replaced}".encode(), "sha256")
        return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def owed_links(folder: Path, state: State) -> list[Command]:
    """Nothing, until slips have been printed with codes."""
    return SlipLinks(folder, state).owed() if (folder / KEY_FILE).exists() else []
