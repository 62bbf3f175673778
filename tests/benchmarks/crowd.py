"""Thousands of spectators' pages in one small process. They say what wire/feed.js says.

It uses bare sockets, so that the server's speed is measured and not a client library's.
"""

import base64
import heapq
import itertools
import json
import random
import resource
import selectors
import socket
import struct
import time
from array import array
from collections import Counter, defaultdict
from contextlib import suppress

_CHANGE = b'{"type":"change","seq":'
_REQUEST = (
    "GET /feed{query} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: Upgrade\r\n"
    "Pragma: no-cache\r\nCache-Control: no-cache\r\nUpgrade: websocket\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10) Mobile\r\nOrigin: http://127.0.0.1:{port}\r\n"
    "Sec-WebSocket-Version: 13\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en\r\n"
    "Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Extensions: permessage-deflate\r\n\r\n"
)


def allow_many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10240)), hard))


class Page:
    def __init__(self, stalls=False):
        self.stalls = stalls
        self.socket = self.stream = self.seq = None
        self.unread, self.upgraded, self.live, self.pings = b"", False, False, 0


class Crowd:
    def __init__(self, port):
        self._port, self._pages, self._stalled = port, [], []
        self._selector, self._timers, self._order = (
            selectors.DefaultSelector(),
            [],
            itertools.count(),
        )
        self._random = random.Random(1)
        self._arrivals, self._tally = defaultdict(lambda: array("d")), Counter()

    def obey(self, orders):
        """Until the other end of the pipe closes."""
        self._selector.register(orders, selectors.EVENT_READ)
        while True:
            wait = max(0, self._timers[0][0] - time.monotonic()) if self._timers else None
            for key, events in self._selector.select(wait):
                if key.fileobj is orders:
                    try:
                        name, *arguments = orders.recv()
                    except EOFError:
                        return
                    orders.send(getattr(self, name)(*arguments))
                elif key.fileobj is key.data.socket:
                    self._serve(key.data, events)
            while self._timers and self._timers[0][0] <= time.monotonic():
                _, _, act, page, connection = heapq.heappop(self._timers)
                if page.socket is connection:
                    act(page)

    def arrive(self, count, stalls=False):
        for number in range(count):
            (self._stalled if stalls else self._pages).append(page := Page(stalls))
            self._later(number / 2000, self._connect, page)

    def reconnect(self):
        """With no jitter, which is harsher than the page. Half resume, and half start again."""
        for number, page in enumerate(self._pages):
            self._close(page)
            page.stream = page.stream if number % 2 else None
            self._connect(page)

    def census(self):
        """How many screens are live at each seq."""
        return Counter(page.seq for page in self._pages if page.live)

    def collect(self):
        """When each change arrived at each screen, and other counts, since the last call."""
        found = dict(self._arrivals), self._tally.copy()
        self._arrivals.clear()
        self._tally.clear()
        return found

    def _later(self, seconds, act, page):
        timer = time.monotonic() + seconds, next(self._order), act, page, page.socket
        heapq.heappush(self._timers, timer)

    def _connect(self, page):
        page.socket = socket.socket()
        page.socket.setblocking(False)
        # A reset leaves no port waiting, and several crowds would use them all.
        page.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        if page.stalls:
            page.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        with suppress(OSError):  # Staff have addresses of their own. macOS has only one to give.
            page.socket.bind(("127.0.0.2", 0))
        page.socket.connect_ex(("127.0.0.1", self._port))
        self._selector.register(page.socket, selectors.EVENT_WRITE, page)
        self._later(10, self._give_up, page)

    def _give_up(self, page):
        if not page.live:
            self._lost(page)

    def _close(self, page):
        if page.socket:
            self._selector.unregister(page.socket)
            page.socket.close()
        page.socket, page.unread, page.upgraded, page.live, page.pings = None, b"", False, False, 0

    def _lost(self, page):
        self._tally["lost" if page.live else "turned away"] += 1
        self._close(page)
        self._later(self._random.uniform(0.2, 1), self._connect, page)

    def _serve(self, page, events):
        try:
            if events & selectors.EVENT_WRITE:
                query = f"?stream={page.stream}&seq={page.seq}" if page.stream else ""
                key = base64.b64encode(self._random.randbytes(16)).decode()
                page.socket.send(_REQUEST.format(query=query, port=self._port, key=key).encode())
                self._selector.modify(page.socket, selectors.EVENT_READ, page)
            else:
                self._read(page)
        except ConnectionError:
            self._lost(page)

    def _read(self, page):
        if not (fresh := page.socket.recv(65536)):
            raise ConnectionError
        data, now = page.unread + fresh, time.monotonic()
        if not page.upgraded and b"\r\n\r\n" in data:
            if not data.startswith(b"HTTP/1.1 101"):
                raise ConnectionError
            page.upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while page.upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            if len(data) < end:
                break
            if data[0] == 0x81:
                self._hear(page, data[start:end], now)
            data = data[end:]
        page.unread = data

    def _hear(self, page, text, now):
        if text.startswith(_CHANGE):
            seq = int(text[len(_CHANGE) : text.index(b",", len(_CHANGE))])
            if seq != page.seq + 1:
                self._tally["gaps"] += 1
            page.seq = seq
            self._arrivals[seq].append(now)
        elif text.startswith((b'{"type":"snapshot"', b'{"type":"resumed"')):
            head = json.loads(text.partition(b',"view":')[0].removesuffix(b"}") + b"}")
            page.stream, page.seq, page.live = head.get("stream", page.stream), head["seq"], True
            self._tally[head["type"]] += 1
            if page.stalls:
                self._selector.unregister(page.socket)
            else:
                self._ping(page)

    def _ping(self, page):
        text = b'{"type":"ping","sent":%.1f,"trip":12.5,"waiting":0}' % (time.monotonic() * 1000)
        try:
            page.socket.send(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)
        except ConnectionError:
            return self._lost(page)
        page.pings += 1
        self._tally["pings"] += 1
        # The fourth comes early, so that a short run has as many a second as a long one.
        least, most = {1: (0, 1), 2: (1, 1), 3: (0, 60)}.get(page.pings, (45, 75))
        return self._later(self._random.uniform(least, most), self._ping, page)


def run(orders, port):
    allow_many_files()
    Crowd(port).obey(orders)
