"""How well a device is connected. The server measures it, and the director's view shows it."""

from typing_extensions import TypedDict


class Health(TypedDict):
    connected: bool
    trip_ms: int | None
    heard_at: int | None
    waiting: int


class Screen(Health):
    name: str
    shared: bool


UNHEARD = Health(connected=False, trip_ms=None, heard_at=None, waiting=0)
