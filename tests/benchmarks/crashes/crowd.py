"""Proctors, judges, a director and screens, who send a thing again until it is answered."""

import asyncio
import contextlib
import hashlib
import itertools
import time
from collections import deque
from functools import partial
from random import Random

import aiohttp

from display.feed import changed
from tests.benchmarks.crashes.event import DESKS, HEAT, PUZZLES, ROUND

_RETRY_S = 0.15
_STACK_S = 25
_DECIDE_AGAIN_S = 6
NO_ANSWER = (aiohttp.ClientError, OSError)


class Crowd:
    def __init__(self, event, session, stations, told, dice):
        self._event, self._session, self._stations, self._told = event, session, stations, told
        self._dice, self._keys = dice, itertools.count(1)
        self._lanes, self._refusal = {}, ""
        self.leaving = False
        self.answered = deque(maxlen=12)
        """The latest requests that were acknowledged, to be sent again."""
        self.no_room = self.referred = 0

    def headers(self, role):
        return {"Authorization": f"Bearer {self._event.tokens[role]}"} if role else {}

    def listeners(self):
        return [self._listen("/feed", None), self._listen("/api/feed", "proctor")]

    def staff(self):
        jobs = [*(partial(self._desk, desk) for desk in DESKS), self._marker, self._scanner]
        return [self._until_leaving(job, Random(self._dice.random())) for job in jobs]

    async def _until_leaving(self, job, dice):
        while not self.leaving:
            await job(dice)

    async def _post(self, role, path, key=None, **request):
        headers = self.headers(role) | ({"Idempotency-Key": key} if key else {})
        while True:
            with contextlib.suppress(*NO_ANSWER):
                async with self._session.post(path, headers=headers, **request) as response:
                    status, answer = response.status, await response.json()
                if status == 200:
                    return True
                if status == 507:
                    self.no_room += 1
                    if not any(it in answer["error"] for it in ("full", "space", "too large")):
                        self._told.problems.append(f"unexplained: {answer['error']}")
                elif status == 409:
                    self._refusal = answer["error"]
                    return False
                elif status not in (408, 429, 503):
                    self._told.problems.append(f"failed: {path} gave {status} {answer}")
                    return False
            await asyncio.sleep(_RETRY_S)

    async def _deliver(self, receipts, name, send):
        if accepted := await send():
            receipts.add(name)
            self.answered.append((name, send))
        return accepted

    async def command(self, role, kind, **fields):
        key = f"{kind}-{next(self._keys)}"
        self._told.sent[key] = time.monotonic()
        send = partial(self._post, role, "/api/commands", key, json={"kind": kind, **fields})
        return await self._deliver(self._told.commands, key, send)

    async def _desk(self, desk, dice):
        """One sheet, from the hand to its verdict."""
        await asyncio.sleep(dice.uniform(0, 1))
        before = (await self._lane(desk, lambda lane: lane["status"] == "solving"))["last"]
        if not await self.command("proctor", "raise_hand", heat=HEAT, competitor=desk):
            self._told.problems.append(f"failed: desk {desk}'s hand was refused: {self._refusal}")
            return
        lane = await self._lane(desk, lambda lane: lane["submission"] or lane["last"] != before)
        attempt = lane["submission"]
        right = lane["on"] < PUZZLES - 1 and dice.random() < 0.2  # So that nobody finishes.
        picture = self._event.picture(right, dice)
        digest = hashlib.sha256(picture).hexdigest()
        decide = partial(self.command, "judge", "decide_sheet", attempt=attempt, correct=right)
        if station := self._stations.get(desk):
            (station.tray / f"{attempt}.jpg").write_bytes(picture)
            await until(lambda: station.has_answer(digest))
            # Its age cannot place a picture across time down of an unknown length.
            self.referred += station.was_refused(digest)
            self._told.scans.add(digest)
            await decide()
        else:
            label = {"competitor": desk, "submission": attempt}
            send = partial(self._post, "proctor", "/api/scans", params=label, data=picture)
            await asyncio.gather(self._deliver(self._told.scans, digest, send), decide())
        while self._lanes[desk]["last"] == before:
            try:
                async with asyncio.timeout(_DECIDE_AGAIN_S):
                    await self._lane(desk, lambda lane: lane["last"] != before)
            except TimeoutError:  # A picture that is flagged sends a decision back to its judge.
                await decide()

    async def _marker(self, dice):
        marks = {1: dice.choice(["right", "wrong"])}
        entrant = dice.choice(DESKS[1:])  # The first one's pages come in stacks.
        await self.command("judge", "enter_marks", round=ROUND, entrant=entrant, marks=marks)
        await asyncio.sleep(dice.uniform(0, 0.2))

    async def _scanner(self, dice):
        due = time.monotonic() + dice.uniform(0, 2 * _STACK_S if self._told.stacks else 2)
        await until(lambda: self.leaving or time.monotonic() > due)
        if not self.leaving:
            name, page = f"page-{next(self._keys)}.jpg", self._event.page(dice)
            send = partial(self._post, "judge", "/api/stacks", params={"name": name}, data=page)
            await self._deliver(self._told.stacks, name, send)

    async def _lane(self, desk, condition):
        await until(lambda: desk in self._lanes and condition(self._lanes[desk]))
        return self._lanes[desk]

    async def _listen(self, path, role):
        while True:
            with contextlib.suppress(*NO_ANSWER):
                async with self._session.ws_connect(path, headers=self.headers(role)) as socket:
                    async for message in socket:
                        news = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
                        if news.get("type") == "snapshot":
                            self._hear(view := news["view"], role)
                        elif news.get("type") == "change":
                            self._hear(view := changed(view, news["changes"]), role)
            await asyncio.sleep(_RETRY_S)

    def _hear(self, view, role):
        for lane in view["heat"]["lanes"]:
            if last := lane["last"]:
                heard = time.monotonic(), last["verdict"] == "correct"
                self._told.verdicts.setdefault(last["submission"], heard)
            if role:
                self._lanes[lane["desk"]] = {**lane, "last": last and last["submission"]}


async def until(condition, every_s=0.05):
    for _ in iter(lambda: bool(condition()), True):
        await asyncio.sleep(every_s)
