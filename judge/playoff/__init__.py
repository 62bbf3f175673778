"""The rules of a play-off, one to a module. They take the time as an argument and change nothing.

Names that end in `_at` are milliseconds on the event's clock. Names that end in `_ms` are lengths,
or race time: milliseconds since the heat's first start, not counting pauses.
"""
