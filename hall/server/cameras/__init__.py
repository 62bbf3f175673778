"""Desk cameras: what each shows now. Nothing here is in the log, and all of it may be lost."""
