"""An event's folder: the files that an organiser edits, and how the log takes them up."""
