"""What audience screens and the commentator fetch."""

from hall.server.guard import Route

ROUTES: tuple[Route, ...] = ()
