"""A station: takes pictures, keeps them on disk, and sends them until the server has them."""

PICTURE_BYTES = 32 << 20
"""The largest picture that a station sends and a server takes."""
