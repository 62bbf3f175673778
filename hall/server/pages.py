"""The pages' files. They hold no data, so anyone may load them. NAME.html is served at /NAME."""

from functools import cache
from pathlib import Path

from aiohttp import web

import display
from hall.server.refusals import Refused
from hall.server.spectators.packed import Packed
from hall.server.spectators.public import PublicRequest

FOR_SPECTATORS = ("/screen", "/overlay", "/results")
_FOLDER = Path(display.__file__).with_name("pages")
# Windows takes these from its registry, where .js is often text/plain.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}


@cache
def _files() -> dict[str, Path]:
    """A request only ever picks from this list, so no path can lead out of the folder."""
    found = (path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path for path in found}


@cache
def _file(name: str) -> Packed:
    """From memory: aiohttp's FileResponse would take the threads that store pictures."""
    if not (path := _files().get(name)):
        raise Refused(404, "there is no such page")
    return Packed(path.read_bytes(), _TYPES[path.suffix])


def takes_token(request: web.Request) -> bool:
    """A public page is asked for with `?staff` to make it use one."""
    public = request.path in (*FOR_SPECTATORS, "/", "/standings", "/trust")
    return request.path in PATHS and (not public or "staff" in request.query)


async def page(visit: PublicRequest) -> web.StreamResponse:
    return _file(f"{visit.request.path.strip('/') or 'front'}.html").answer(visit.request)


async def part(visit: PublicRequest) -> web.StreamResponse:
    return _file(visit.request.match_info["name"]).answer(visit.request)


PATHS = sorted("/" if it.stem == "front" else f"/{it.stem}" for it in _FOLDER.glob("*.html"))
