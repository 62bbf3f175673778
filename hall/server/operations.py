"""The server's metrics and its schema. Each is imported when first asked for, for a quick start."""

import asyncio
import gzip
import importlib
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from aiohttp import web

from hall.server.guard import ANYONE, Route, Visit
from judge.engine.actors import DIRECTORS


async def metrics(visit: Visit) -> web.StreamResponse:
    from hall.server.monitoring.metrics import CONTENT_TYPE, exposition

    return web.Response(body=exposition(visit.hall), headers={"Content-Type": CONTENT_TYPE})


async def schema(visit: Visit) -> web.StreamResponse:
    try:
        body, packed = await asyncio.shield(asyncio.wrap_future(_making_schema()))
    except Exception:
        _making_schema.cache_clear()
        raise
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in visit.request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = packed, "gzip"
    return web.Response(body=body, content_type="application/json", headers=headers)


@cache
def _making_schema() -> Future[tuple[bytes, bytes]]:
    """Once however many ask, and off the loop, where a verdict may be due."""

    def make() -> tuple[bytes, bytes]:
        body = importlib.import_module("hall.server.api.schema").schema_json().encode()
        return body, gzip.compress(body)

    thread = ThreadPoolExecutor(1)
    making = thread.submit(make)
    thread.shutdown(wait=False)
    return making


ROUTES = (
    Route("GET", "/api/metrics", DIRECTORS, metrics),  # A queue's length may tell a verdict.
    Route("GET", "/api/schema", ANYONE, schema),
)
