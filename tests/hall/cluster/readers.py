"""Readers that misbehave on cue. They import little, so that their processes start quickly."""

import os
import time

from hall.cluster.readings import pack_scanned
from judge.reading import Unreadable


def there(picture, template):
    if picture in (b"crash", b"crash there"):
        os._exit(1)
    if picture == b"hang there":
        time.sleep(60)
    return b"{" if picture == b"nonsense" else pack_scanned(Unreadable(f"there {len(picture)}"))


def here(path, template):
    return os._exit(1) if path.read_bytes() == b"crash" else Unreadable("here")


def prepare():
    pass
