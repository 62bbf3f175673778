"""Jobs for workers, which import this module alone."""

import os
import time
from pathlib import Path

from hall.workers.orders import Examined


def examine(order):
    picture = Path(order.source).read_bytes()
    if picture == b"crash":
        os._exit(1)
    if picture == b"hang":
        time.sleep(600)
    return Examined(refused="it is blurred")


def crash_on_marking(order):
    from hall.workers import examining

    return os._exit(1) if order.keys else examining.examine(order)


def count_pages(file):
    """Crashes always, or only the first time."""
    tried = Path(file).with_name(".tried")
    if Path(file).read_bytes() == b"crash" or not tried.exists():
        tried.touch()
        os._exit(1)
    return 0
