"""The server of one event. docs/feed.md describes its routes."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["Server", "serve"]

if TYPE_CHECKING:
    from hall.server.hosting import Server, serve
else:

    def __getattr__(name: str) -> object:
        """Imported on demand, so that the relay process does not load the judge and the scanner."""
        if name not in __all__:
            raise AttributeError(name)
        return getattr(importlib.import_module("hall.server.hosting"), name)
