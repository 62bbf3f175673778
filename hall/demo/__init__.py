"""A play-off, or a small championship, with simulated people and paper, against the real server."""
