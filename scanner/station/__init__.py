"""A station: takes pictures, keeps them on disk, and sends them until the server has them."""

PICTURE_BYTES = 32 << 20
"""The largest picture that a station sends and a server takes."""
FINGERPRINT = "sha256"
"""Names, in the query of a station's link, the fingerprint of the event's authority."""
FINGERPRINT_DIGITS = 32
CLAIM, CLAIM_ROUTE = "Hall-Server", "/api/server"
"""The header in which a server's signed term goes to and fro, and where to ask for it."""
