"""What earlier releases stored, as this one would have. No other code knows of them."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from judge.playoff.heat import Heat
from judge.rounds.round import Round
from judge.state import State

Data = dict[str, Any]

_RENAMED = {
    "access_granted": "grant_access",
    "access_revoked": "revoke_access",
    "announced": "announce",
    "announcement_cleared": "clear_announcement",
    "booklets_returned": "return_booklets",
    "decision_undone": "decision_cleared",
    "disqualified": "disqualify",
    "draw_discarded": "playoff_drawn",
    "extra_time_set": "set_extra_time",
    "finish_doubted": "finish_recorded",
    "floor_session_closed": "end_floor_session",
    "floor_session_started": "start_floor_session",
    "heat_drawn": "heat_lined_up",
    "heat_ended": "ended",
    "heat_paused": "pause",
    "heat_reopened": "reopen",
    "heat_resumed": "resume",
    "heat_set_up": "heat_lined_up",
    "heat_started": "started",
    "heat_undrawn": "heat_dropped",
    "marking_reopened": "reopen_marking",
    "mistakes_shown": "show_mistakes",
    "page_filed": "file_page",
    "paper_identified": "identify_page",
    "paper_set_aside": "set_page_aside",
    "puzzles_opened": "open_puzzles",
    "qualifier_withdrew": "withdraw_qualifier",
    "query_raised": "raise_query",
    "round_ended": "ended",
    "round_finalised": "finalise_round",
    "round_outage_noticed": "outage_noticed",
    "round_outage_settled": "outage_settled",
    "round_paused": "pause",
    "round_reopened": "reopen",
    "round_resumed": "resume",
    "round_started": "started",
    "scene_cued": "cue_scene",
    "seeding_tie_broken": "break_seeding_tie",
    "spare_given": "give_spare",
    "spare_taken_back": "take_back_spare",
    "standings_frozen": "freeze_standings",
    "standings_revealed": "reveal_standings",
    "tie_breaks_set": "set_tie_breaks",
    "tie_decided": "decide_tie",
    "token_replaced": "replace_token",
    "withdrew": "withdraw",
    **dict.fromkeys(("competitor_entered", "team_entered", "entrant_removed"), "people_changed"),
    **dict.fromkeys(("event_named", "puzzle_set", "playoff_set"), "revised"),
    **dict.fromkeys(("round_set_up", "rounds_scheduled"), "revised"),
}

_OUTCOMES = {"r": "right", "w": "wrong", "p": "minor_proposed", "m": "minor"}


def _without(data: Data, key: str, **more: object) -> Data:
    return {name: value for name, value in data.items() if name != key} | more


_RESHAPED: dict[str, Callable[[Data], Data]] = {
    "access_granted": lambda it: _without(it, "grant"),
    "competitor_entered": lambda it: {"competitors": [it["competitor"]]},
    "draw_discarded": lambda it: {"draw": None},
    "entrant_removed": lambda it: {"removed": [it["entrant"]]},
    "event_named": lambda it: it | {"what": f"The event was named {it['name']}"},
    "heat_drawn": lambda it: {"plan": it["plan"] | {"source": "draw"}, "afresh": True},
    "heat_set_up": lambda it: {"plan": it["plan"], "afresh": True},
    "mark_decided": lambda it: it | {"mark": [it["mark"]]},
    "marks_entered": lambda it: _without(
        it,
        "letters",
        marks={n: [_OUTCOMES[x]] for n, x in enumerate(it["letters"], 1) if x in _OUTCOMES},
    ),
    "playoff_set": lambda it: {
        "what": "The play-off was set up",
        "playoff": [it["plan"]],
        "files": {"playoff": it["plan"] and {}},
    },
    "puzzle_corrected": lambda it: it | {"marks": {n: [x] for n, x in it["marks"].items()}},
    "puzzle_set": lambda it: {
        "what": f"{it['puzzle']['title']} was set",
        "puzzles": [it["puzzle"]],
    },
    "round_ended": lambda it: it | {"ending": "director"},
    "round_set_up": lambda it: {
        "what": f"{it['plan']['name']} was set up",
        "rounds": {it["plan"]["id"]: it["plan"]},
        "files": {f"rounds.{it['plan']['id']}": {}},
    },
    "rounds_scheduled": lambda it: {"what": "The rounds were ordered", "schedule": it["rounds"]},
    "team_entered": lambda it: {"teams": [it["team"]]},
    # A credit could not be refused, so places were final without an answer. They stay so.
    "verdict_released": lambda it: it | {"waived": True},
}

_UNDOES = {
    "disqualification_undone": ("disqualified", "entrant"),
    "floor_session_undone": ("floor_session_started", "round", "session"),
    "floor_step_undone": ("floor_step_judged", "round", "entrant"),
    "hand_in_undone": ("phase_handed_in", "round", "entrant"),
    "hand_undone": ("hand_raised", "attempt"),
    "mark_undone": ("mark_decided", "round", "entrant", "item"),
    "place_hidden": ("place_revealed", "table"),
    "qualifier_reinstated": ("qualifier_withdrew", "competitor"),
    "reinstated": ("withdrew", "heat", "competitor"),
    "return_undone": ("booklets_returned", "round"),
    "round_start_undone": ("round_started", "round"),
    "start_undone": ("heat_started", "heat"),
}
"""Each had an event of its own. It took back the last of this kind with the same such fields."""
_UNDONE_BY_FIELDS = {kind: fields for kind, *fields in _UNDOES.values()}


class Upcaster:
    """Give it a log's events in order, from the first."""

    KINDS = frozenset(
        {*_RENAMED, *_RESHAPED, *_UNDOES, *_UNDONE_BY_FIELDS}
        | {"conduct_noted", "note_undone", "correction_undone"}
        | {"scan_received", "scan_marked", "stopwatch_entered"}
    )
    """Those that it must see, as the log names them. Some are still written, and pass unchanged."""

    def __init__(self) -> None:
        self._standing: dict[tuple[object, ...], list[int]] = defaultdict(list)
        self._corrections: list[int] = []
        self._timed: dict[int, str] = {}
        self._absences: dict[tuple[str, int], int] = {}
        self._late: Data | None = None
        self._moved_notes: dict[int, int] = {}
        # Play-offs' scans and booklets' scans were numbered apart. Now they share one series.
        self._of_hands: dict[int, int] = {}
        self._of_booklets: dict[int, int] = {}

    def upcast(self, seq: int, at: int, kind: str, data: Data) -> tuple[str, Data]:
        if kind in ("conduct_noted", "note_undone"):
            return self._note(seq, kind, data)
        if kind == "hand_undone" and not self._standing["hand_raised", data["attempt"]]:
            heat, dropped = self._timed[data["attempt"]], [data["attempt"]]
            return "stopwatch_entered", {
                "heat": heat,
                "hands": [],
                "dropped": dropped,
                "over": False,
            }
        if undone := self._undone(kind, data):
            return "undone", {"seq": undone}
        if fields := _UNDONE_BY_FIELDS.get(kind):
            self._standing[kind, *(data[it] for it in fields)].append(seq)
        hands, booklets = self._of_hands, self._of_booklets
        match kind:
            case "puzzle_corrected":
                self._corrections.append(seq)
            case "stopwatch_entered":
                self._timed |= {it["attempt"]: data["heat"] for it in data["hands"]}
            case "round_started":
                data["started_at"] = at
            case "scan_received":
                hands[data["scan"]] = data["scan"] = len(hands) + len(booklets) + 1
            case "scan_marked":
                data["scan"] = hands[data["scan"]]
            case "page_filed":
                for found in data["found"]:
                    booklets[len(booklets) + 1] = len(hands) + len(booklets) + 1
                    found[4] = booklets.get(found[4], 0)  # The scan that it is a rescan of.
            case "paper_identified" | "paper_set_aside":
                data["scan"], data["alone"] = booklets[data.pop("paper")], True
        return _RENAMED.get(kind, kind), _RESHAPED[kind](data) if kind in _RESHAPED else data

    def _note(self, seq: int, kind: str, data: Data) -> tuple[str, Data]:
        """A late arrival was noted, and then the absence was undone for good.

        The two change places here, so that undoing the arrival does not bring the absence back.
        """
        whose, note = (data["round"], data["entrant"]), data.pop("note")
        if late := self._late:
            self._late, self._moved_notes[seq - 1] = None, seq
            return "note_conduct", late
        if kind == "note_undone":
            if self._absences.get(whose) == note:
                del self._absences[whose]
            return "undone", {"seq": self._moved_notes.get(note, note)}
        if data["conduct"] == "late" and whose in self._absences:
            self._late = data
            return "undone", {"seq": self._absences.pop(whose)}
        if data["conduct"] == "absent":
            self._absences[whose] = seq
        return "note_conduct", data

    def _undone(self, kind: str, data: Data) -> int | None:
        if kind == "correction_undone":
            return self._corrections[int(data["correction"]) - 1]
        if kind in _UNDOES:
            done, *fields = _UNDOES[kind]
            return self._standing[done, *(data[it] for it in fields)].pop()
        return None


def upcast_reading(stored: Any) -> Any:
    """Format 1 kept the straightened picture and the distances apart from the findings."""
    if not isinstance(stored, dict) or stored.get("format", 1) != 1:
        return stored
    straightened, findings = stored.pop("straightened", None), stored.get("findings", ())
    for finding, distance in zip(findings, stored.pop("distances", ()), strict=False):
        finding |= {"straightened": straightened, "distance": distance}
    return stored | {"format": 2}


def upcast_print_runs(runs: Path, state: State, played: Round | Heat) -> dict[int, list[str]]:
    """Who has each puzzle's sheet as it now stands, as `3 Ann` or `desk 2`. Format 1 kept files."""
    if isinstance(played, Round):
        name, order = f"round {played.plan.id}", [*played.plan.places]
        cover = f"{played.plan.name} {played.plan.length_ms} {len(order)}"
    else:
        name, order, cover = f"heat {played.id}", [*played.planned], ""
    try:
        record = json.loads((runs / f"{_sha(name)[:16]}.json").read_bytes())
    except (OSError, ValueError):
        return {}
    places = {number: place for place, number in enumerate(order, 1)}
    places |= dict.fromkeys(played.reserves if isinstance(played, Heat) else (), 0)
    editions = {
        number: f"puzzle {number}, revision {it.revision}, "
        + _sha(f"{cover} {place} {it.text}")[:12]
        for number, place in places.items()
        for it in [state.puzzles[number]]
    }
    return {number: record[it] for number, it in editions.items() if it in record}


def _sha(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
