"""The trial before an event: its page, and the report on a scan of it."""
