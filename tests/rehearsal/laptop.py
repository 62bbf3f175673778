"""The organiser's laptop: the `hall` command, and a server reached only through its routes.

HALL_COMMAND may be the path of another `hall`, such as that of an installed wheel.
"""

import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from websockets.sync.client import connect

_NAMED = os.environ.get("HALL_COMMAND")
COMMAND = [Path(_NAMED).absolute()] if _NAMED else [sys.executable, "-m", "hall"]
_PATIENCE_S = 180
_WEB = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):
    pass


def until(happened):
    deadline = time.monotonic() + _PATIENCE_S
    while not (result := happened()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return result


class Laptop:
    def __init__(self, home):
        self.home, self.port, self.tokens, self._server = home, 0, {}, None

    def hall(self, *words, status=0):
        done = subprocess.run(
            [*COMMAND, *map(str, words)],
            cwd=self.home,
            capture_output=True,
            encoding="utf-8",
            timeout=_PATIENCE_S,
            check=False,
        )
        told = done.stdout + done.stderr
        print("$ hall", *words, f"\n{told}")
        assert done.returncode == status and "Traceback" not in told, told
        return told

    @contextmanager
    def serving(self, folder):
        self._folder = folder
        try:
            self.start()
            yield
        finally:
            self._server.terminate()
            self._server.communicate(timeout=_PATIENCE_S)

    def start(self):
        words = ["serve", self._folder, "--host", "127.0.0.1", "--port", str(self.port), "--json"]
        self._server = subprocess.Popen(
            [*COMMAND, *words], cwd=self.home, stdout=subprocess.PIPE, encoding="utf-8"
        )
        for line in self._server.stdout:
            given = json.loads(line)
            link = urlsplit(given["link"])
            self.port, self.tokens[given["role"]] = link.port, link.fragment
            if given["role"] == "public":
                return
        raise AssertionError("the server did not start")

    def kill(self):
        self._server.kill()
        self._server.wait()
        self._server.stdout.close()

    def ask(self, role, path, body=None, key=None):
        headers = self._signed(role) | {"Idempotency-Key": key or uuid4().hex}
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{path}", body, headers)
        try:
            with _WEB.open(request, timeout=_PATIENCE_S) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            with error:
                raise Refused(f"{error.code} {json.load(error)['error']}") from None

    def do(self, role, kind, key=None, **fields):
        self.ask(role, "/api/commands", {"kind": kind, **fields}, key)

    def view(self, role="director"):
        """A role's own feed comes from the server. The public's is the relay's, a moment later."""
        url = f"ws://127.0.0.1:{self.port}{'/feed' if role == 'public' else '/api/feed'}"
        with connect(url, additional_headers=self._signed(role), proxy=None) as socket:
            return json.loads(socket.recv(timeout=_PATIENCE_S))["view"]

    def _signed(self, role):
        return {} if role == "public" else {"Authorization": f"Bearer {self.tokens[role]}"}
