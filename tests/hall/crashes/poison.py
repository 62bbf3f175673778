"""Jobs for workers, which import this module alone."""

import os
import time
from pathlib import Path

from judge.reading import Unreadable


def read(path, template):
    picture = path.read_bytes()
    if picture == b"crash":
        os._exit(1)
    if picture == b"hang":
        time.sleep(600)
    return Unreadable("it is blurred")


def count_pages(file):
    """Crashes always, or only the first time."""
    tried = Path(file).with_name(".tried")
    if Path(file).read_bytes() == b"crash" or not tried.exists():
        tried.touch()
        os._exit(1)
    return 0
