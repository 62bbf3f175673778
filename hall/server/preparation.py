"""Setting an event up, and the check before its start."""

from hall.server.guard import Route

ROUTES: tuple[Route, ...] = ()
