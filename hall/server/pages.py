"""The pages' files. They hold no data, so anyone may load them. NAME.html is served at /NAME."""

from functools import cache
from pathlib import Path

from aiohttp import web

import display
from hall.server.guard import ANYONE, Route
from hall.server.refusals import Refused
from hall.server.spectators.gallery import Look
from hall.server.spectators.packed import Packed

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


async def page(look: Look) -> web.StreamResponse:
    return _file(f"{look.request.path.strip('/') or 'front'}.html").answer(look.request)


async def part(look: Look) -> web.StreamResponse:
    return _file(look.request.match_info["name"]).answer(look.request)


_PATHS = sorted("/" if it.stem == "front" else f"/{it.stem}" for it in _FOLDER.glob("*.html"))
ROUTES = tuple(Route("GET", path, ANYONE, page) for path in _PATHS if path not in FOR_SPECTATORS)
