"""What stage screens, the overlay and spectators' phones fetch."""

from hall.server.guard import Route

ROUTES: tuple[Route, ...] = ()
