"""Puts it together: the command line, the server, the event log and the demo."""
