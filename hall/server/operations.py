"""The server's metrics and its schema."""

from hall.server.guard import Route

ROUTES: tuple[Route, ...] = ()
