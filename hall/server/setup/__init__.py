"""The Setup page: editing the event's files, printing, and the check before the start."""
