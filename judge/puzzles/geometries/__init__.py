"""The shapes that boards come in."""
