"""A simulated person's phone or console. It has a token, and uses the routes that the pages use."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import aiohttp

from judge.engine.messages import Command
from judge.playoff.heat import Attempt
from judge.refusal import Refusal

_NOT_NOW = (409, 429)
_ASK_S = 0.25


@dataclass(frozen=True)
class Device:
    session: aiohttp.ClientSession
    token: str

    async def send(self, command: Command) -> None:
        """A person at a console may have got there first. The sender then looks again."""
        await self._post("/api/commands", _NOT_NOW, json=_body(command))

    async def require(self, command: Command) -> None:
        """For a step that the demo cannot go on without."""
        await self._post("/api/commands", (), json=_body(command))

    async def feed_scanner(self, name: str, page: bytes) -> None:
        await self._post("/api/stacks", (), data=page, params={"name": name})

    async def stacks_read(self) -> None:
        """Wait until the marking desk has no page left to read."""
        while True:
            async with self.session.get("/api/marking", headers=self._signed) as response:
                if not response.ok:
                    raise await _refusal(response)
                if all(stack["done"] for stack in (await response.json())["stacks"]):
                    return
            await asyncio.sleep(0.1)

    async def upload(self, picture: bytes, attempt: Attempt) -> None:
        """Returns when the picture has been read."""
        label = {"competitor": attempt.competitor, "submission": attempt.number}
        await self._post("/api/scans", _NOT_NOW, data=picture, params=label)

    async def accept_offer(self, attempt: Attempt, wait_s: float) -> None:
        """Send the desk camera's frame as the scan, if one is offered in time."""
        route = f"/api/offers/{attempt.number}"
        for _ in range(round(wait_s / _ASK_S)):
            async with self.session.get(route, headers=self._signed) as response:
                offer = await response.json()
            if frame := offer.get("frame"):
                await self._post(route, _NOT_NOW, params={"frame": frame})
            if not offer.get("advice"):  # It is sent, or the desk has no camera.
                return
            await asyncio.sleep(_ASK_S)

    @asynccontextmanager
    async def camera(self, desk: int) -> AsyncIterator[Callable[[bytes], Awaitable[None]]]:
        """Gives a function that sends a frame, and waits for the answer."""
        route = f"/api/camera?desk={desk}"
        async with self.session.ws_connect(route, headers=self._signed) as socket:

            async def send(frame: bytes) -> None:
                await socket.send_bytes(frame)
                answer = await socket.receive()
                if answer.type is not aiohttp.WSMsgType.TEXT:
                    raise aiohttp.ServerDisconnectedError

            yield send

    async def views(self) -> AsyncIterator[dict[str, Any]]:
        """This role's view, each time that it changes."""
        held: dict[str, Any] = {}
        async with self.session.ws_connect("/api/feed", headers=self._signed) as socket:
            async for message in socket:
                if message.type is not aiohttp.WSMsgType.TEXT:
                    break
                said = message.json()
                changes = [([], said["view"])] if "view" in said else said.get("changes", [])
                for path, value in changes:
                    part, last = held, "view"
                    for key in path:
                        part, last = part[last], key
                    part[last] = value
                if changes:
                    yield held["view"]

    @property
    def _signed(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    async def _post(self, route: str, tolerated: tuple[int, ...], **content: Any) -> None:
        headers = self._signed | {"Idempotency-Key": secrets.token_hex(8)}
        async with self.session.post(route, headers=headers, **content) as response:
            if not response.ok and response.status not in tolerated:
                raise await _refusal(response)


async def _refusal(response: aiohttp.ClientResponse) -> Refusal:
    return Refusal(f"the server refused a simulated device: {(await response.json())['error']}")


def _body(command: Command) -> dict[str, Any]:
    return {"kind": command.kind, **command.model_dump(mode="json", exclude_none=True)}
