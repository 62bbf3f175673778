"""Playing an event's log on the screens again."""
