"""Workers that misbehave on cue. They import little, so that their processes start quickly."""

import os
import time
from pathlib import Path

from hall.workers.orders import Examined


def examine(order):
    """Another machine is sent the picture, and this one is told its file."""
    if isinstance(order.source, str):
        return (
            os._exit(1) if Path(order.source).read_bytes() == b"crash" else Examined(refused="here")
        )
    if order.source in (b"crash", b"crash there"):
        os._exit(1)
    if order.source == b"hang there":
        time.sleep(60)
    size = len(order.source + order.specimen)
    return Examined(refused="" if order.source == b"nonsense" else f"there {size}")


def prepare():
    pass
