"""Checking that an event's record is whole."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hall.folder.templates import PRINTED
from hall.log import readings
from hall.log.heads import hash_at, printed, reading, seq_of
from hall.log.ledger import LOG_FILE, PICTURES, refuse_if_emptied
from hall.log.length import noted_length
from hall.log.pictures import Pictures
from hall.log.store import Log
from judge.engine.fold import apply
from judge.refusal import Refusal
from judge.state import State

_DIGEST = re.compile(r"[0-9a-f]{64}")


@dataclass
class Audit:
    events: int = 0
    """How many are sound, from the first on."""
    pictures: int = 0
    head: str | None = None
    """The last event's hash, which vouches for all before it."""
    heads: dict[str, int] = field(default_factory=dict)
    """The event at which each head that was asked for stands."""
    problems: list[str] = field(default_factory=list)


def audit(folder: Path, heads: Mapping[str, str] | None = None) -> Audit:
    """`heads` are the digits of heads that the log once had, by where each was kept."""
    found, state = Audit(), State()
    pictures = Pictures(folder / PICTURES)
    if not (folder / LOG_FILE).exists():
        if pictures.root.exists() or heads or noted_length(folder):
            had = "a head" if heads else "pictures" if pictures.root.exists() else "had events"
            found.problems.append(f"{LOG_FILE} is missing, though the event has {had}")
        return found
    try:
        with Log(folder / LOG_FILE) as log:
            for record in log.records():
                apply(state, record)
            log.check_pages()
        _check_heads(folder, state.seq, heads or {}, found)
        refuse_if_emptied(folder, state)
    except Refusal as refusal:
        found.problems.append(str(refusal))
    found.events = state.seq

    digests = {*_named(folder, state, pictures, found.problems), *stored_pictures(pictures.root)}
    found.pictures = len(digests)
    for digest in sorted(digests):
        if damage := pictures.damage(digest):
            found.problems.append(f"{pictures.path(digest)}: the picture {damage}")
    return found


def stored_pictures(root: Path) -> set[str]:
    shelves = [it for it in root.glob("??") if it.is_dir()]
    return {
        name
        for shelf in shelves
        for name in os.listdir(shelf)  # noqa: PTH208  A Path for each would cost ten times as much.
        if _DIGEST.fullmatch(name) and name.startswith(shelf.name)
    }


def _check_heads(folder: Path, events: int, heads: Mapping[str, str], found: Audit) -> None:
    seqs: dict[str, int | None] = dict.fromkeys(heads)
    if events:
        with reading(folder / LOG_FILE) as log:
            found.head = hash_at(log, events)
            seqs = {place: seq_of(log, digits) for place, digits in heads.items()}
    for place, seq in seqs.items():
        if seq:
            found.heads[place] = seq
        else:
            found.problems.append(
                f"No event has the head {printed(heads[place])} ({place}): the log has lost its "
                "tail or was rewritten, unless that head is mistyped or another event's"
            )


def _named(folder: Path, state: State, pictures: Pictures, problems: list[str]) -> Iterator[str]:
    """Scans and pages, their readings, samples and straightened grids, and booklets' printings."""
    yield from state.pictures
    yield from (it.of.picture for it in state.referrals.values() if it.of.picture)
    earlier = [it.scan for scan in state.scans.values() for it in scan.earlier]
    for scan in (*state.scans.values(), *earlier):
        if scan.reading:
            yield scan.reading
            if pictures.damage(scan.reading):
                continue
        try:
            stored = readings.load(pictures, scan)
            yield from filter(None, (stored.samples, *(it.straightened for it in stored.findings)))
        except Refusal as refusal:
            problems.append(f"{pictures.path(scan.reading)}: {refusal.cause}")
    yield from _named_in((folder / PRINTED).glob("[!.]*.json"), "picture", problems)


def _named_in(files: Iterable[Path], key: str, problems: list[str]) -> Iterator[str]:
    for file in files:
        try:
            digest = json.loads(file.read_bytes()).get(key)
            if digest and _DIGEST.fullmatch(digest):
                yield digest
        except (OSError, ValueError, AttributeError, TypeError):
            problems.append(f"{file}: is damaged")
