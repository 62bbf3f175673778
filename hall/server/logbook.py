"""What a server tells its organiser as it runs."""

import logging
from pathlib import Path

from hall.server.live import LiveEvent


def start_logging(folder: Path | None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")


async def keep_logbook(live: LiveEvent) -> None:
    """Tell what happens."""
