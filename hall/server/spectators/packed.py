"""Answers that a whole hall asks for, made and compressed once."""

import gzip
import hashlib
from functools import cached_property

from aiohttp import web

_WORTH_PACKING = 128


class Packed:
    def __init__(self, body: bytes, kind: str = "application/json", edition: str = "") -> None:
        self._body, self._kind = body, kind
        self._edition = edition or hashlib.sha256(body).hexdigest()[:16]

    @cached_property
    def _gzip(self) -> bytes:
        return gzip.compress(self._body, 6, mtime=0)

    def answer(self, request: web.Request) -> web.Response:
        headers = {"ETag": f'W/"{self._edition}"', "Vary": "Accept-Encoding"}
        headers["Cache-Control"] = "no-cache"
        if any(tag.value == self._edition for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        body, headers["Content-Type"] = self._body, self._kind
        if len(body) > _WORTH_PACKING and "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._gzip, "gzip"
        return web.Response(body=body, headers=headers)
