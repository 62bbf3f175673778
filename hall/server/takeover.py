"""One server at a time, however many copies of the event's folder there are.

A copy does not start while its original answers. Otherwise it takes over with a higher term, and a
server stops when it hears of a higher term than its own: from the copy, which keeps calling the old
address, or from a device, where the two have the same address. A term is signed with a key that
only the folder's copies hold.
"""

import asyncio
import hmac
import platform
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NoReturn

import aiohttp
from pydantic import BaseModel, Field

from hall.folder.backup.files import read_label
from hall.server.live import LiveEvent
from hall.server.refusals import Refused
from judge.engine.actors import SERVER
from judge.files.writing import write_whole
from judge.people.servers import StandDown, TakeOver
from judge.refusal import Refusal
from scanner.station import CLAIM, CLAIM_ROUTE

SERVER_FILE = "events.server"
CALL_EVERY_S = 1.0
REPLACED = (
    "another copy of this event has taken over, so this one is not served. If this is the one "
    "to go on with, stop the other, and serve this with --take-over"
)
_ANSWER_S = 2
_DRAWS = 1_000_000
"""A term's last digits are drawn, so that two copies of one folder do not tie."""


class Note(BaseModel):
    """Where the folder was last served. Its copies have it too."""

    format: Literal[1] = 1
    key: str = Field(default_factory=lambda: secrets.token_hex(16))
    home: str = ""
    url: str = ""
    earlier_url: str = ""
    """Of the server that this one took over from."""
    slip_url: str = ""
    """What competitors' links start with."""


def last_slip_url(folder: Path) -> str:
    """Empty if the folder was never served."""
    try:
        return Note.model_validate_json((folder / SERVER_FILE).read_bytes()).slip_url
    except (OSError, ValueError):
        return ""


class Takeover:
    def __init__(self, folder: Path, insist: bool) -> None:
        self._file, self._insist = folder / SERVER_FILE, insist
        label = read_label(folder)
        self._home = f"{platform.node()} {folder.resolve()} {label and label.copied_at}"
        try:
            self._note = Note.model_validate_json(self._file.read_bytes())
        except (OSError, ValueError):
            self._note = Note(home="" if label else self._home)
        self._is_copy = self._note.home != self._home
        self._heard = 0
        self.replaced = asyncio.Event()

    async def look_first(self) -> None:
        """Before the log is opened, so that a copy that is refused can still be backed up to."""
        note = self._note
        if self._is_copy:
            note.earlier_url = note.url
        if not (self._is_copy or self._insist):
            return
        if (term := await self._call("")) is not None and not self._insist:
            raise Refusal(
                f"is a copy of an event that is still being served at {note.earlier_url}. Stop "
                "that server and back it up once more. With --take-over, this one stops it, and "
                "lacks what it has recorded since the copy",
                str(self._file.parent),
            )
        self._heard = term or 0

    def begin(self, live: LiveEvent) -> list[str]:
        """Gives what to tell the organiser."""
        self._live, serving = live, live.state.serving
        if serving.replaced and not self._insist:
            raise Refusal(REPLACED, str(self._file.parent))
        if not (self._is_copy or self._insist):
            return []
        term = (max(serving.term, self._heard) // _DRAWS + 1) * _DRAWS + secrets.randbelow(_DRAWS)
        live.execute(TakeOver(term=term), SERVER)
        return ["This copy has taken over the event. Do not serve any other copy of it."]

    @property
    def claim(self) -> str:
        return self._signed(self._live.state.serving.term)

    def hear(self, claim: str) -> None:
        """A device is told to try again, so that what it sent reaches the other server."""
        if (term := self._term_in(claim)) and term > self._live.state.serving.term:
            self.replaced.set()
            with suppress(Refusal):
                self._live.execute(StandDown(term=term), SERVER)
        if self.replaced.is_set():
            raise Refused(503, "another server has taken over this event")

    def note_address(self, url: str, slip_url: str) -> None:
        note = self._note.model_copy(update={"home": self._home, "url": url, "slip_url": slip_url})
        if note != self._note:
            with suppress(OSError):  # A full disk must not stop the server.
                write_whole(self._file, note.model_dump_json().encode())
                self._note = note

    async def keep_calling(self, urls: Callable[[], tuple[str, str]]) -> NoReturn:
        while True:
            if (term := await self._call(self.claim)) is not None:
                with suppress(Refused):
                    self.hear(self._signed(term))
            await asyncio.sleep(CALL_EVERY_S)
            self.note_address(*await asyncio.to_thread(urls))

    async def _call(self, claim: str) -> int | None:
        """The term of this event's server at the earlier address, if one is there."""
        if not (url := self._note.earlier_url):
            return None
        with suppress(aiohttp.ClientError, OSError, ValueError):
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_ANSWER_S)) as session,
                session.get(
                    url + CLAIM_ROUTE, headers={CLAIM: claim}, ssl=False, allow_redirects=False
                ) as answer,
            ):
                return self._term_in(answer.headers.get(CLAIM, ""))
        return None

    def _signed(self, term: int) -> str:
        return (
            f"{term}.{hmac.new(self._note.key.encode(), b'%d' % term, 'sha256').hexdigest()[:32]}"
        )

    def _term_in(self, claim: str) -> int | None:
        digits = claim.partition(".")[0]
        if not (claim.isascii() and digits.isdigit() and len(digits) < 16):
            return None
        return int(digits) if hmac.compare_digest(claim, self._signed(int(digits))) else None
