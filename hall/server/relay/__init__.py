"""The relay process, which serves the spectators so that they cannot delay a verdict."""
