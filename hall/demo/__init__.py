"""A play-off with simulated people and paper, against the real server."""
