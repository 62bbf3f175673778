"""Every route. Each module lists its own, with the roles that may use them."""

from hall.server import following, operations, pages
from hall.server.consoles import (
    commands,
    commentary,
    corrections,
    devices,
    evidence,
    marking,
    people,
    phones,
    playoffs,
    queries,
    rounds,
    standings,
)
from hall.server.scans import cameras, desk_feed, uploads
from hall.server.setup import preparation
from hall.server.spectators import public

ROUTES = (
    *public.ROUTES,
    *pages.ROUTES,
    *following.ROUTES,
    *operations.ROUTES,
    *uploads.ROUTES,
    *cameras.ROUTES,
    *desk_feed.ROUTES,
    *commands.ROUTES,
    *commentary.ROUTES,
    *corrections.ROUTES,
    *devices.ROUTES,
    *evidence.ROUTES,
    *marking.ROUTES,
    *people.ROUTES,
    *phones.ROUTES,
    *playoffs.ROUTES,
    *queries.ROUTES,
    *rounds.ROUTES,
    *standings.ROUTES,
    *preparation.ROUTES,
)
