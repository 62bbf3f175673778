"""The last few bulletins, so that a phone can be sent only what has changed since its own."""

import json
from typing import Protocol

from typing_extensions import TypedDict

from display.feed import Changes, changes, serialised
from hall.server.spectators.packed import Packed

KEPT = 8


class BulletinChanges(TypedDict):
    since: str
    """The edition to make the changes in."""
    changes: Changes


class Edition(Protocol):
    """What serving needs of a bulletin. Its own class would bring the judge into a relay."""

    @property
    def body(self) -> bytes: ...

    @property
    def edition(self) -> str: ...


class Editions:
    def __init__(self) -> None:
        self._bodies: dict[str, bytes] = {}
        self._latest = ""
        self._answers: dict[str, Packed] = {}

    def since(self, edition: str, latest: Edition) -> Packed:
        """The whole, if that edition is forgotten or the changes would be no shorter."""
        if latest.edition != self._latest:
            self._latest = latest.edition
            self._bodies.pop(latest.edition, None)
            self._bodies = dict([*self._bodies.items(), (latest.edition, latest.body)][-KEPT:])
            self._answers = {"": Packed(latest.body, edition=latest.edition)}
        if edition in self._bodies and edition not in self._answers:
            found = changes(json.loads(self._bodies[edition]), json.loads(latest.body))
            body = serialised(BulletinChanges(since=edition, changes=list(found)))
            shorter = len(body) < len(latest.body)
            self._answers[edition] = (
                Packed(body, edition=latest.edition) if shorter else self._answers[""]
            )
        return self._answers.get(edition, self._answers[""])
