"""What clients were told, held against what the log holds. Each check gives its problems."""

import json
from collections import Counter
from dataclasses import dataclass, field

from display.views.roles import Running, view_for
from display.views.standings import standings_view
from hall.log import readings
from hall.log.ledger import LOG_FILE, PICTURES
from hall.log.pictures import Pictures
from hall.log.store import Log
from hall.paper.stacks.inbox import INBOX, UNREAD
from judge.engine.actors import PUBLIC, Role
from judge.engine.fold import apply
from judge.results.standings import results
from judge.state import fold

_ROUNDING_S = 0.005


@dataclass
class Told:
    """Times are on the harness's own monotonic clock, which no fault touches."""

    sent: dict = field(default_factory=dict)
    """When each command was first sent, by its key."""
    commands: set = field(default_factory=set)
    scans: set = field(default_factory=set)
    stacks: set = field(default_factory=set)
    verdicts: dict = field(default_factory=dict)
    """When a feed first told each attempt's verdict, and what it was."""
    problems: list = field(default_factory=list)


class Logged:
    """A fresh read of an event's folder, which refuses a broken chain."""

    def __init__(self, folder):
        # A stack leaves the inbox after it is logged or kept, so this order cannot miss one.
        self.waiting = {it.name for it in _files(folder / INBOX)}
        self.unread = {it.name for it in _files(folder / UNREAD)}
        with Log(folder / LOG_FILE) as log:
            self.records = list(log.records())
            rows = log._db.execute("select seq, [key] from events where [key] is not null")
            self.keys = {seq: key.rpartition("/")[2] for seq, key in rows}
        self.state = fold(self.records)
        self.pictures = Pictures(folder / PICTURES)


def _files(trays):
    for _ in range(10):
        try:
            return list(trays.glob("*/[!.]*"))
        except FileNotFoundError:  # One went while it was listed.
            continue
    return []


def commands(logged, told, since=0):
    """Each of the harness's commands makes one event."""
    counts = Counter(logged.keys.values())
    yield from (f"lost: command {key}" for key in told.commands if not counts[key])
    yield from (f"doubled: command {key}" for key, count in counts.items() if count > 1)
    for record in logged.records[since:]:
        asked = logged.keys.get(record.seq) in told.sent or hasattr(record.event, "picture")
        if record.actor.role is not Role.SERVER and not asked:
            yield f"doubled: event {record.seq} ({record.event.kind}) is of no command"


def scans(logged, told):
    counts = Counter(scan.picture for scan in logged.state.scans.values() if scan.attempt)
    referred = (it.of for it in logged.state.referrals.values())
    counts.update(it.picture for it in referred if it.request and it.picture)
    yield from (f"lost: scan {it[:12]}" for it in told.scans if not counts[it])
    yield from (f"doubled: scan {it[:12]}" for it, count in counts.items() if count > 1)


def pictures(logged):
    state = logged.state
    named = {*state.pictures, *(it.reading or None for it in state.scans.values())}
    named |= {it.finding.straightened for it in state.scans.values() if it.finding}
    for digest in named - {None}:
        if damage := logged.pictures.damage(digest):
            yield f"lost: picture {digest[:12]} {damage}"


def stacks(logged, told):
    counts = Counter(
        readings.load(logged.pictures, it).source
        for it in logged.state.scans.values()
        if it.reading
    )
    there = {*counts, *logged.waiting, *logged.unread}
    yield from (f"lost: stack {name}" for name in told.stacks - there)
    yield from (f"doubled: stack {name}" for name, count in counts.items() if count > 1)


def verdicts(logged, told):
    """The log's own times could all be wrong together, so the wire is timed as well."""
    released = Counter()
    for record in logged.records:
        event = record.event
        if event.kind == "verdict_released":
            released[event.attempt] += 1
            attempt = logged.state.attempts[event.attempt]
            if (short := attempt.hand_at + attempt.minute_ms - record.at) > 0:
                yield f"early: verdict {event.attempt} was logged {short} ms before its time"
        elif event.kind == "hand_raised" and event.attempt in told.verdicts:
            tapped = told.sent.get(logged.keys.get(record.seq), 0)
            short = tapped + event.minute_ms / 1000 - told.verdicts[event.attempt][0]
            if short > _ROUNDING_S:
                yield f"early: verdict {event.attempt} was heard {short:.3f} s before its time"
    yield from (f"doubled: verdict {it}" for it, count in released.items() if count > 1)
    for number, (_, correct) in told.verdicts.items():
        if not released[number] or logged.state.attempts[number].correct != correct:
            yield f"lost: verdict {number} was heard, and the log has no such verdict"


def record(logged, told, since=0):
    yield from commands(logged, told, since)
    yield from scans(logged, told)
    yield from pictures(logged)
    yield from stacks(logged, told)
    yield from verdicts(logged, told)


def served(records, since, snapshot, standings):
    """Play goes on while they are fetched, so each must be the fold at some event from `since`."""
    state = fold(records[:since])
    unmatched = {"the public view": snapshot["view"]["heat"], "the standings": standings}
    for following in [*records[since:], None]:
        folded = {
            "the public view": view_for(state, PUBLIC, snapshot["now"], Running())["heat"],
            "the standings": standings_view(state.name, results(state), False, ""),
        }
        folded = json.loads(json.dumps(folded))
        unmatched = {name: it for name, it in unmatched.items() if it != folded[name]}
        if following is None or not unmatched:
            break
        apply(state, following)
    return [f"drifted: {name}, from a fresh fold of the log" for name in unmatched]
