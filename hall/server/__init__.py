"""The server of one event. docs/feed.md describes its routes."""

from hall.server.hosting import Server, serve

__all__ = ["Server", "serve"]
