"""What a phone needs to trust the server."""

from hall.server.guard import Route

ROUTES: tuple[Route, ...] = ()
