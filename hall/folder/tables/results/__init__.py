"""A table of results from elsewhere, in whatever layout its organisers chose."""

from hall.folder.tables.results.reader import ResultRow, Results, read_results

__all__ = ["ResultRow", "Results", "read_results"]
