"""An event's only record: the log, the pictures that it names, and the clock that dates it."""
