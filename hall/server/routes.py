"""Every route. Each module lists its own, with the roles that may use them."""

from hall.server import following, operations, polling
from hall.server.consoles import (
    booklets,
    commands,
    commentary,
    corrections,
    devices,
    director,
    evidence,
    marking,
    people,
    phones,
    queries,
    screenfuls,
    setup,
    standings,
)
from hall.server.guard import ANYONE, DEVICES, Route
from hall.server.scans import cameras, desk_feed, uploads
from hall.server.spectators.routes import PUBLIC_ROUTES
from hall.server.tunnel import tunnels

ROUTES = (
    *(Route("GET", path, ANYONE, handle) for path, handle in PUBLIC_ROUTES.items()),
    Route("GET", "/api/feed", DEVICES, following.device_feed),
    Route("GET", "/api/feed/poll", DEVICES, polling.device_poll),
    *operations.ROUTES,
    *uploads.ROUTES,
    *cameras.ROUTES,
    *desk_feed.ROUTES,
    *tunnels((*cameras.ROUTES, *desk_feed.ROUTES), "/api/camera", "/api/desks"),
    *commands.ROUTES,
    *commentary.ROUTES,
    *corrections.ROUTES,
    *devices.ROUTES,
    *evidence.ROUTES,
    *marking.ROUTES,
    *screenfuls.ROUTES,
    *people.ROUTES,
    *phones.ROUTES,
    *director.ROUTES,
    *queries.ROUTES,
    *standings.ROUTES,
    *setup.ROUTES,
    *booklets.ROUTES,
)
