"""What the product needs of this machine, and how to get what is missing. Nothing is sent.

Each check imports for itself, so that one broken library does not hide the other findings.
"""


class Lacking(Exception):
    """Says what a check found instead of what it wanted."""
