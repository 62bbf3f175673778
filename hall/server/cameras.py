"""Desk cameras: frames in, straightened sheets out."""

from hall.server.guard import Route

ROUTES: tuple[Route, ...] = ()
