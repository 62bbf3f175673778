"""Processes that read and solve, so that the server's loop never waits."""
