"""Every route, with the roles that may use it."""

from hall.access.devices import PAGES
from hall.server import pages, sockets
from hall.server.consoles import (
    commands,
    commentary,
    devices,
    operations,
    people,
    phones,
    playoffs,
    queries,
    rounds,
    standings,
)
from hall.server.guard import ANY_TOKEN, ANYONE, Route
from hall.server.scans import cameras, evidence, marking, uploads
from hall.server.setup import preparation
from hall.server.spectators.public import PUBLIC_ROUTES
from judge.championship.permissions import MAY
from judge.championship.playoff.scans import SubmitScan
from judge.roles import Role

_DIRECTOR = {Role.DIRECTOR}
_JUDGES = {Role.JUDGE, Role.DIRECTOR}
_NUMBER = "[0-9]{1,9}"

ROUTES = (
    *(Route("GET", path, ANYONE, handle) for path, handle in PUBLIC_ROUTES.items()),
    *(Route("GET", path, ANYONE, pages.page) for path in ("/", *PAGES.values())),
    Route("GET", "/api/feed", ANY_TOKEN, sockets.feed),
    Route("GET", "/api/me", ANY_TOKEN, devices.me),
    Route("POST", "/api/commands", ANY_TOKEN, commands.command),  # Each command has its own rule.
    Route("POST", "/api/scans", MAY[SubmitScan], uploads.upload),
    Route("GET", "/api/station", MAY[SubmitScan], uploads.station),
    Route("GET", f"/api/scans/{{scan:{_NUMBER}}}/photo", _JUDGES, evidence.photo),
    Route("GET", f"/api/scans/{{scan:{_NUMBER}}}/straightened", _JUDGES, evidence.straightened),
    Route("GET", f"/api/scans/{{scan:{_NUMBER}}}/overlay.svg", _JUDGES, evidence.overlay),
    Route("GET", f"/api/puzzles/{{puzzle:{_NUMBER}}}/solution.svg", _JUDGES, evidence.solution),
    Route("GET", "/playoffs", ANYONE, pages.page),
    Route("GET", "/api/playoffs", _DIRECTOR, playoffs.overview),
    Route("POST", "/api/playoffs/preview", _DIRECTOR, playoffs.preview),
    *people.ROUTES,
    *rounds.ROUTES,
    *queries.ROUTES,
    Route("GET", "/standings", ANYONE, pages.page),
    Route("GET", "/api/standings", ANYONE, standings.public),
    Route("GET", "/api/standings/unfrozen", _JUDGES, standings.unfrozen),
    *marking.ROUTES,
    *cameras.ROUTES,
    *commentary.ROUTES,
    *preparation.ROUTES,
    *phones.ROUTES,
    *operations.ROUTES,
    Route("POST", "/api/devices", _DIRECTOR, devices.add),
    Route("DELETE", f"/api/devices/{{device:{_NUMBER}}}", _DIRECTOR, devices.remove),
)
