"""Every kind of command, valid or not, in any order, and what must hold after each."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import partial

import pytest

from display.views.history import history
from display.views.preview import preview_view
from hall.log.ledger import Ledger, read_state
from hall.paper.export.publication import Publication
from judge.catalogue import COMMANDS, EVENTS, parse_command
from judge.engine.actors import SERVER, Role
from judge.engine.fold import decide, play, preview
from judge.engine.undo import Undo
from judge.marking.pages import FilePage, Found
from judge.playoff.hands import RaiseHand
from judge.playoff.qualifying import qualifying_table
from judge.playoff.ranking import standings
from judge.playoff.silence import NoteSilence
from judge.refusal import Refusal
from judge.results.freeze import published
from judge.results.standings import results
from judge.rounds.booklet import Booklet
from judge.setup.puzzles import ListPuzzles, Slot
from tests.hall.log.test_ledger import Time
from tests.judge.chance import Draw
from tests.judge.contest import TEAMS
from tests.judge.playoff.test_playoff import SCORES, set_up
from tests.judge.race import DIRECTOR, MINUTE, PROCTOR, digest

LEAST_WALKS, MOST_WALKS, STEPS = 8, 60, 70
KEY = 'genre = "answer-key"\nsize = "1x2"\n[options]\nprinted = "a"\nmarks = "shade"\n'
SOLUTION = '[[solution]]\nshade = "# ."'
LASTING = {
    "seq",
    "at",
    "revisions",
    "corrections",
    "all_rounds",
    "all_lanes",
    "dropped_heats",
    "listed",
    "files",
    "attention",
}
"""An undo does not take back numbers that were given out, or what the files said."""
FIRST_HAND = {
    *("start", "pause", "resume", "end"),
    *("declare_finished", "hand_in_phase", "judge_floor_step", "raise_hand", "decide_sheet"),
    *("enter_marks", "decide_mark", "settle_minor", "enter_finish_time", "settle_finish_time"),
    *("identify_page", "set_page_aside", "note_conduct", "judge_screenful"),
    *("type_score", "record_hint"),
}
"""These record what is seen in the hall or on paper, and need no preview until that is final."""
WITH_AN_OPPOSITE = {
    "end",
    "reopen",
    "pause",
    "resume",
    "undo",
    "enter_stopwatch",
    "draw_floor_final",
    "reopen_marking",
}
"""Another command takes these back, or they are given again, as cards that end a race are."""
RESEALED = "opened"
"""A heat whose puzzles were changed must be opened again, even if the change is undone."""


def plain(it, meaning_only=False):
    """A copy as nested lists. Its meaning leaves out what is kept only for the record."""
    if is_dataclass(it):
        skipped = {"journal", *LASTING, RESEALED} if meaning_only else {"journal"}
        it = {field.name: getattr(it, field.name) for field in fields(it)}
        return {key: plain(value, meaning_only) for key, value in it.items() if key not in skipped}
    if isinstance(it, Mapping):
        kept = (pair for pair in it.items() if not (meaning_only and _spent(pair[1])))
        pairs = [(key, plain(value, meaning_only)) for key, value in kept]
        # Rounds and heats are in the order of the schedule. Numbered things have no order.
        return sorted(pairs) if meaning_only and all(type(key) is int for key in it) else pairs
    if type(it) in (list, tuple):
        return [plain(each, meaning_only) for each in it if not (meaning_only and _spent(each))]
    return it


def _spent(it):
    if isinstance(it, Booklet):
        return plain(it, True) == plain(Booklet(it.entrant), True)
    return getattr(it, "void", False) or getattr(it, "undone", False)


def totals(state):
    table = results(state)
    return {row.entrant: row.total for row in (*table.competitors, *table.teams)}


def outcome(state, now):
    """Points and places, of what has been played."""
    table = results(state)
    rows = (*table.competitors, *table.teams) if table.rounds else ()
    found = {it.entrant: (it.total, it.rank, it.final_rank or it.official_rank) for it in rows}
    for key, heat in state.heats.items():
        for it in standings(heat, now) if heat.started_at is not None else ():
            found[key, it.competitor] = it.place, it.solved, it.finish_ms
    return found


class Walk:
    def __init__(self, folder, seed, seen):
        self.folder, self.rng, self.seen, self.time = folder, random.Random(seed), seen, Time()
        self.ledger = Ledger(folder, source=self.time.source)
        fresh = partial(self.fresh, SCORES if seed % 8 else None)
        (fresh, self.minors_proposed, self.rounds_returned, self.racing)[seed % 4]()

    @property
    def state(self):
        return self.ledger.state

    @property
    def now(self):
        return self.ledger.clock.now()

    def send(self, kind, **fields):
        self.ledger.execute(parse_command({"kind": kind, **fields}), DIRECTOR)

    def rare(self, actor, kind, **fields):
        """A command whose moment chance would seldom find."""
        self.seen[kind, self.attempt({"kind": kind, **fields}, actor)] += 1

    def wait(self, seconds):
        self.time.passes(seconds)
        self.ledger.tick()
        self.check_no_verdict_was_early()

    def fresh(self, scores=None):
        whole = set_up(scores)
        puzzles = [it.model_copy(update={"points": (10,)}) for it in whole.puzzles]
        puzzles[1] = puzzles[1].model_copy(update={"genre": "answer-key", "text": KEY + SOLUTION})
        puzzles[2] = puzzles[2].model_copy(update={"genre": "answer-key", "text": KEY})
        self.ledger.execute(whole.model_copy(update={"puzzles": puzzles}), SERVER)
        self.send("set_heat", heat="other", settings={"name": "Other", "finishers": 2})
        slots = [Slot(puzzle=1), Slot(puzzle=2), Slot(puzzle=3, reserve=True)]
        self.ledger.execute(ListPuzzles(at="heats.other", slots=slots), SERVER)

    def rounds_played(self):
        self.fresh()
        for key, entrants in (("1", range(1, 13)), ("3", TEAMS)):
            self.send("start", round=key)
            self.wait(60)
            if not self.seen["hand_in_phase", True]:
                self.rare(PROCTOR, "hand_in_phase", round=key, entrant=entrants[-1], phase=1)
            for entrant in entrants[:3]:
                self.wait(5 * 60)
                self.send("declare_finished", round=key, entrant=entrant)
            if key == "1" and not self.seen["settle_finish_time", True]:
                whose = {"round": key, "entrant": entrants[3]}
                self.rare(PROCTOR, "declare_finished", **whose, tapped_at=self.now - 2 * MINUTE)
                self.rare(DIRECTOR, "settle_finish_time", **whose, accept=True)
            self.send("end", round=key)
            if key == "3" and not self.seen["give_up_on_phone", True]:
                self.send("grant_access", role="proctor", label="Silent", token_hash=digest("lost"))
                phone = {"round": key, "grant": max(self.state.grants)}
                self.rare(SERVER, "note_phone", **phone, since=self.now - MINUTE)
                self.rare(DIRECTOR, "give_up_on_phone", **phone)
            for entrant in entrants:
                marks = {
                    n: "wrong" if entrant < 13 and entrant >> n & 1 else "right" for n in (1, 2, 3)
                }
                self.send("enter_marks", round=key, entrant=entrant, marks=marks)
        if self.rng.random() < 0.7:
            self.send("draw_floor_final", round="3")
            if self.rng.random() < 0.5:
                self.send("start_floor_session", round="3", session=2)
                if not self.seen["end_floor_session", True]:
                    team = min(self.state.rounds["3"].floor.runs)
                    self.rare(
                        DIRECTOR, "judge_floor_step", round="3", entrant=team, step=1, correct=True
                    )
                    self.rare(DIRECTOR, "end_floor_session", round="3", session=2)

    def minors_proposed(self):
        self.rounds_played()
        triage = [("", "", [("shade", 1, "", True, True)])]
        for entrant, verdict in ((9, "review"), (10, "correct")):
            found = Found("", 1, entrant, [verdict], triage=triage)
            self.ledger.execute(FilePage(picture=digest(entrant), found=[found]), SERVER)
            self.rare(
                DIRECTOR,
                "judge_screenful",
                round="1",
                replies=[{"scan": entrant - 8, "part": 0, "crop": 1, "reply": "right"}],
            )
        for entrant in range(1, 9):
            self.send("decide_mark", round="1", entrant=entrant, item=1, mark="minor_proposed")
        if not self.seen["mark_again", True]:
            self.keys_questioned()
        else:
            self.rare(DIRECTOR, "settle_minor", round="1", entrant=1, item=1, confirm=True)
            self.rare(DIRECTOR, "identify_page", scan=1, entrant=11, puzzle=1, was=9)

    def keys_questioned(self):
        def on(puzzle):
            return {
                "round": "1",
                "puzzle": puzzle,
                "digest": self.state.puzzles[puzzle].text_digest,
            }

        found = Found("", 2, 12, ["incorrect"])
        self.ledger.execute(FilePage(picture=digest(12), found=[found]), SERVER)
        scan, answer = len(self.state.scans), {"shade": {"r1c2": 1}}
        shared = {"agreed": [{"id": "shared", "answer": answer, "scans": [scan]}], "stops": True}
        self.rare(SERVER, "note_agreement", round="1", puzzle=2, basis="some", **shared)
        self.rare(DIRECTOR, "rule_on_agreement", **on(2), agreement="shared", ruling="uphold")
        self.rare(DIRECTOR, "add_answer", **on(2), answer=answer)
        self.rare(DIRECTOR, "name_marks", **on(3), marks="number")
        again = {"key": on(2)["digest"], "reading": digest(0), "verdicts": ["correct"]}
        self.rare(SERVER, "mark_again", scan=scan, **again)

    def rounds_returned(self):
        self.rounds_played()
        self.send("finalise_round", round="1")
        if not self.seen["make_cut", True]:
            self.send("set_totals", settings={"cuts": {"2": 11}})
            self.rare(DIRECTOR, "make_cut", round="2")
        self.send("return_booklets", round="1")
        self.send("raise_query", round="1", entrant=2, item=1, text="It is right")
        self.send("answer_query", query=1, agree=False, text="It is wrong")
        if not self.seen["appeal_query", True]:
            self.rare(DIRECTOR, "appeal_query", query=1, text="It is right all the same")
        if not self.seen["record_hint", True]:
            self.rare(DIRECTOR, "set_round", round="1", settings={"hint_share": "0.5"})
            self.rare(DIRECTOR, "record_hint", round="1", entrant=1, item=2)
            self.rare(DIRECTOR, "type_score", round="1", entrant=4, points=12)
            self.rare(DIRECTOR, "set_parts", at="rounds.2", puzzle=4, parts={"scale": [2, 3]})

    def racing(self):
        self.fresh((*SCORES[:11], SCORES[10]))
        if self.seen["decide_tie", True]:
            self.rare(DIRECTOR, "break_seeding_tie", order=[12, 11])
        self.send("draw_playoff", despite_warnings=True)
        if not self.seen["pick_puzzle", True]:
            for puzzle, picker in ((4, "best-seed"), (1, None)):
                listed = ListPuzzles(at="playoff.heats.first", slots=[Slot(puzzle=puzzle)])
                if picker:
                    self.ledger.execute(listed, SERVER)
                self.send("set_playoff", stages={"first": {"picked_by": picker}})
                self.rare(DIRECTOR, "pick_puzzle", turn="first", puzzle=puzzle)
                self.ledger.execute(listed, SERVER)
        heat = self.rng.choice(["first", "other"])
        self.send("open_puzzles", heat=heat)
        self.send("start", heat=heat)
        self.wait(120)
        for attempt, competitor in enumerate([*self.state.heats[heat].lanes][:2], 1):
            self.send("raise_hand", heat=heat, competitor=competitor)
            self.send("decide_sheet", attempt=attempt, correct=True)
        self.send("submit_scan", heat=heat, competitor=competitor, picture=digest("sent"))
        late = RaiseHand(heat=heat, competitor=competitor + 1, tapped_at=self.now - 20_000)
        self.rare(PROCTOR, "raise_hand", **dict(late) | {"competitor": competitor})
        self.send("pause", heat=heat)
        with pytest.raises(Refusal, match="The director has it"):
            self.ledger.execute(
                late.model_copy(update={"tapped_at": self.now}), PROCTOR, None, True
            )
        self.wait(1)
        self.send("resume", heat=heat)
        self.ledger.execute(NoteSilence(heat=heat, competitor=competitor, since=self.now), SERVER)
        if self.seen["decide_tie", True] and not self.seen["apply_referral", True]:
            self.rare(DIRECTOR, "apply_referral", referral=min(self.state.referrals))
            self.rare(PROCTOR, "submit_scan", heat=heat, competitor=competitor, picture=digest(0))
        elif self.rng.random() < 0.6:
            self.ledger.execute(late, PROCTOR)
        self.wait(60)
        if not self.seen["decide_tie", True]:
            level = [*self.state.heats[heat].lanes][:2]
            for _ in self.state.heats[heat].puzzles[1:]:
                for competitor in level:
                    self.send("raise_hand", heat=heat, competitor=competitor)
                    self.send("decide_sheet", attempt=len(self.state.attempts), correct=True)
                self.wait(60)
            self.rare(DIRECTOR, "decide_tie", heat=heat, order=level)
        elif not self.seen["stop_waiting", True]:
            self.rare(DIRECTOR, "remedy", attempt=1, remedy="let_stand")
            self.send("end", heat=heat)
            self.rare(DIRECTOR, "stop_waiting", heat=heat)

    def step(self):
        if self.rng.random() < 0.25:
            self.wait(self.rng.choice([1, 20, 59, 60, 200]))
        if self.rng.random() < 0.06:
            self.ledger.close()
            self.time.passes(self.rng.choice([3, 90]))
            self.ledger = Ledger(self.folder, source=self.time.source)
            self.wait(0)
        # Those that have been accepted least come first, so that the rare ones get their turn.
        kinds = sorted(COMMANDS, key=lambda it: (1 + self.seen[it, True]) * self.rng.random() ** 3)
        racing = ["settle_outage", "decide_tie", "decide_sheet", "decide_sheet", "raise_hand"]
        for kind in self.rng.choices([[], ["undo"] * 3, racing], [6, 1.5, 2.5])[0] + kinds:
            for absurd in (True, False, False, False):
                draw = Draw(self.rng, self.state, self.now, kind)
                accepted = self.attempt(draw.command(absurd), draw.actor())
                self.seen[kind, accepted] += 1
                if accepted:
                    return

    def attempt(self, data, actor):
        try:
            command = parse_command(data)
            if not decide(self.state, command, actor, self.now):
                return False
        except Refusal:
            return False
        state, now = self.state, self.now
        meaning, points = plain(state, True), totals(state)
        shown, _ = preview_view(state, command, actor, now)
        foreseen = preview(state, command, actor, now, lambda _: plain(state)).after
        played, held = outcome(state, now), command.is_ruling(state) and shown["decisive"]
        final = getattr(state.rounds.get(data.get("round")), "finalised", False)
        records = self.ledger.execute(command, actor)
        steps = [state.journal.steps[it.seq] for it in records if it.seq in state.journal.steps]

        assert plain(state) == foreseen, "the preview differs from the effect"
        assert plain(read_state(self.folder)) == foreseen, "the folder gives another state"
        assert shown["told"] == [it.told for it in steps]
        self.check_no_verdict_was_early()
        self.check_history(actor, records, steps)
        self.check_tables(points, shown)
        undone = self.check_undo(steps, meaning, points)
        changed = any(played.get(key, it) != it for key, it in outcome(state, now).items())
        if changed and actor.role is not Role.SERVER:
            assert held or (command.kind in FIRST_HAND and not final), f"no preview of {data}"
            assert undone or command.kind in WITH_AN_OPPOSITE, f"no undo of {data}"
            self.seen["held" if held else "first hand"] += 1
        return True

    def check_history(self, actor, records, steps):
        lines = history(self.state, DIRECTOR, self.now)
        assert [it["step"] for it in lines[: len(steps)]] == [it.id for it in reversed(steps)]
        if actor.role is not Role.SERVER:
            told = [it["by"] for it in lines[: len(records)] if it["text"]]
            assert actor.name in told, "History does not tell it"

    def check_tables(self, before, shown):
        state, after = self.state, totals(self.state)
        gains = {
            n: total - before[n] for n, total in after.items() if before.get(n, total) != total
        }
        moved = {it["entrant"]: Fraction(it["gain"]) for it in shown["moves"] if it["gain"] != "0"}
        assert moved == gains
        if exported := Publication.of(state).tables.get("overall"):
            column = exported.headings.index("Total")
            public = [row.total for row in published(state).competitors]
            assert [Fraction(row[column]) for row in exported.rows()] == public
        if state.playoff.plan and state.playoff.plan.table is None and state.rounds:
            assert all(it.points == after[it.competitor] for it in qualifying_table(state))

    def check_undo(self, steps, before, points):
        """Whether it can be undone."""
        undoable = [it for it in steps if not it.event.irreversible]
        assert len(undoable) <= 1, "one undo would not take the command back whole"
        if not undoable:
            return False
        # A verdict that went out, or a heat that ended, stays so: the hall has seen it.
        if any(it.event.kind.startswith(("verdict_", "ended", "reopen")) for it in steps[1:]):
            return True
        with self.state.journal.transaction(keep=False):
            try:
                play(self.state, Undo(step=undoable[0].id), DIRECTOR, self.now)
            except Refusal:
                return False
            after = plain(self.state, True)
            after["puzzles"] = after["puzzles"][: len(before["puzzles"])]
            assert (after, totals(self.state)) == (before, points), "undo left a trace"
            self.seen["undone", undoable[0].event.kind] += 1
        return True

    def check_no_verdict_was_early(self):
        for record in self.ledger.recent:
            if record.event.kind == "verdict_released":
                attempt = self.state.attempts[record.event.attempt]
                paused = sum(
                    max(
                        0,
                        min(it.until_at or record.at, record.at) - max(it.from_at, attempt.hand_at),
                    )
                    for it in self.state.heats[attempt.heat].pauses
                )
                assert record.at - attempt.hand_at - paused >= MINUTE, "a verdict was early"
                self.seen["released"] += 1
        self.ledger.recent.clear()


def test_after_any_command(tmp_path):
    seen = Counter()
    for seed in range(MOST_WALKS):
        (folder := tmp_path / str(seed)).mkdir()
        walk = Walk(folder, seed, seen)
        for _ in range(STEPS):
            walk.step()
        walk.ledger.close()
        unseen = [it for it in COMMANDS if not (seen[it, True] and seen[it, False])]
        unseen += [k for k, it in EVENTS.items() if not (it.irreversible or seen["undone", k])]
        if seed >= LEAST_WALKS and not unseen:
            break
    assert not unseen, "never accepted, never refused or never undone"
    assert seen["released"] and seen["held"] and seen["first hand"]
