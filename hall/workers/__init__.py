"""The one path from a page to its findings, and the processes that run it."""
