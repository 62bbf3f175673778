"""The order of files' names."""

import re


def numbered(name: str) -> list[str | int]:
    """So that scan-9 comes before scan-10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
