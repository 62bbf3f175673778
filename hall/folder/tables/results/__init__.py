"""A table of results from elsewhere, in whatever layout its organisers chose."""

from hall.folder.tables.results.reader import Entry, Results, read_results

__all__ = ["Entry", "Results", "read_results"]
