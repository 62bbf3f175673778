"""The files that some arguments name, in the order in which a scanner numbered them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from judge.files.names import numbered
from judge.refusal import Refusal

MOST_FILES = 50_000
OVERLAY_SUFFIX = ".overlay.jpg"
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "@eadir"}


@dataclass(frozen=True)
class Page:
    source: str
    """The argument as typed, which may be a folder."""
    file: str
    number: int = 1
    of: int = 1

    def __str__(self) -> str:
        return f"{self.file}, page {self.number}" if self.of > 1 else self.file


@dataclass(frozen=True)
class Refused:
    """A file or page that could not be opened."""

    page: Page
    cause: str
    whole_file: bool = False
    our_fault: bool = False
    """Whether a worker failed on it, so that the file may be sound."""

    def __str__(self) -> str:
        return f"{self.page}: {self.cause}"


def first_pages(sources: Iterable[str]) -> Iterator[Page | Refused]:
    """One for each file. No file is opened, so how many pages it has is not yet known."""
    for source in sources:
        if not os.path.isdir(source):  # noqa: PTH112 (Path takes "" for this folder.)
            yield Page(source, source)
            continue
        try:
            yield from _in_folder(source)
        except Refusal as refusal:
            yield Refused(Page(source, source), refusal.cause, whole_file=True)


def _in_folder(source: str) -> list[Page | Refused]:
    found = list(islice(_walk(source, Path(source), set()), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise Refusal(f"the folder is over the limit of {MOST_FILES:,} files")
    if not found:
        raise Refusal("the folder holds no scans")
    return found


def _walk(source: str, folder: Path, seen: set[Path]) -> Iterator[Page | Refused]:
    try:
        if (real := folder.resolve()) in seen:  # A link that leads back.
            return
        seen.add(real)
        entries = [(it, it.is_dir()) for it in folder.iterdir() if not _is_clutter(it.name)]
    except OSError as error:
        yield Refused(Page(source, str(folder)), f"cannot be opened: {error.strerror}", True)
        return
    for entry, is_folder in sorted(entries, key=lambda it: (numbered(it[0].name), it)):
        if is_folder:
            yield from _walk(source, entry, seen)
        else:
            yield Page(source, str(entry))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER or name.endswith(OVERLAY_SUFFIX)
