"""Any command, with fields drawn by their names: mostly likely values, and sometimes absurd ones.

A new command needs nothing here unless it has a required field with a new name.
"""

from functools import cached_property

from judge.catalogue import COMMANDS
from judge.engine.actors import SERVER, Actor, Role
from judge.results.show import Scene
from judge.verdicts.triage import Reply
from tests.judge.race import DIRECTOR, MINUTE, digest

ABSURD = (None, -1, 0, 99, 2**31, "", "nothing", True, [], {})
OUTCOMES = ("right", "right", "right", "wrong", "minor_proposed", "minor")
VERDICTS = ("correct", "correct", "incorrect", "review", "unreadable")


class Draw:
    """One command's fields. They agree with each other, as those sent by a page would."""

    def __init__(self, rng, state, now, kind):
        self.rng, self.state, self.now, self.kind = rng, state, now, kind

    def one(self, values):
        return self.rng.choice([*values] or [1])

    def recent(self, values):
        return self.one([*values][-3:])

    def some(self, values, count=2):
        return self.rng.sample([*values], min(count, len(values)))

    def actor(self):
        roles = sorted(COMMANDS[self.kind].roles if self.rng.random() < 0.95 else Role)
        if Role.DIRECTOR in roles and self.rng.random() < 0.6:
            return DIRECTOR
        role = self.one(roles)
        granted = [it.actor for it in self.state.grants.values() if it.role is role]
        return SERVER if role is Role.SERVER else self.one([*granted, Actor(role, f"A {role}")])

    def command(self, absurd):
        fields = COMMANDS[self.kind].model_fields
        names = [
            name
            for name, it in fields.items()
            if it.is_required() or (self.knows(name) and self.rng.random() < 0.5)
        ]
        if self.kind in ("start", "pause", "resume", "set_extra_time", "end", "reopen"):
            names = [
                *(it for it in names if it not in ("heat", "round")),
                self.one(["heat", "round"]),
            ]
        drawn = {name: self.field(name) for name in names}
        if drawn and absurd:
            drawn[self.one(drawn)] = self.one(ABSURD)
        return {"kind": self.kind, **drawn}

    def knows(self, name):
        return f"{self.kind}.{name}" in self.makers or name in self.makers

    def field(self, name):
        maker = self.makers.get(f"{self.kind}.{name}") or self.makers[name]
        return maker() if callable(maker) else self.one(maker)

    @cached_property
    def makers(self):
        state, one, some = self.state, self.one, self.some
        playing = [it for it in state.heats.values() if it.phase in ("running", "paused")]
        heat = one([*state.heats.values(), *playing * 5, None])
        lanes = [*(heat.lanes if heat else ())]
        round_ = one([*state.rounds.values(), None])
        entrant = one(round_.floor.runs or state.entrants(round_) if round_ else ())
        run = round_ and round_.floor.runs.get(entrant)
        listings = [at for at, _ in state.programme.listings()]
        person = {"number": one([1, 2, 40, 41]), "name": one(["Competitor 1", "Late"])}
        triage = one(["", "far", "by_eye"]), "", [("shade", 1, "", True, True)]
        flags = (
            "played_on accept confirm agree uphold shown keep_solved over left second aside alone"
            " distrust"
        )
        return dict.fromkeys(flags.split(), (True, False)) | {
            "heat": [heat.id if heat else "none"],
            "round": [round_.plan.id if round_ else "none"],
            "entrant": [entrant],
            "competitor": lanes or state.competitors,
            "attempt": lambda: self.recent(state.attempts),
            "scan": lambda: self.recent(state.scans),
            "others": lambda: some([1, 2, 3]),
            "was": (1, 2),
            "beside": state.scans,
            "query": lambda: self.recent(state.queries),
            "referral": state.referrals,
            "since": (None, self.now - 10_000),
            "why": ["it names nobody"],
            "grant": state.grants,
            "term": (1, 2),
            "team": state.teams,
            "puzzle": state.puzzles,
            "undo.step": lambda: one([*state.journal.named][-one([2, 10, 100]) :]),
            "step": [len(run.steps) + 1 if run else 1],
            "correct": (True, True, True, False),
            "despite_warnings": [True],
            "tapped_at": [self.now - ms for ms in (0, 1000, 20_000, 2 * MINUTE)],
            "countdown_ms": (0, 3000),
            "extra_ms": (0, MINUTE, 5 * MINUTE),
            "credit_ms": (0, 1000, 90_000),
            "penalty_ms": (1000, 3 * MINUTE),
            "time": ("0:24", "1:30", "12:00", "25"),
            "reason": ["A reason"],
            "text": ("Some words", "Other words"),
            "label": ["A phone"],
            "name": ("Test", "Another name"),
            "role": ("judge", "proctor", "captain", "director"),
            "confirm_key.puzzle": [n for n, it in state.puzzles.items() if it.unconfirmed],
            "digest": [it.text_digest for it in state.puzzles.values() if it.unconfirmed]
            or ["none"],
            "add_answer.answer": [{"shade": {"r1c2": 1}}],
            "agreement": ["shared"],
            "ruling": ("replace", "add", "uphold"),
            "name_marks.marks": ("shade", "number"),
            "basis": ("", "some"),
            "key": [it.text_digest for it in state.puzzles.values()],
            "reading": [digest(0)],
            "verdicts": lambda: [one(VERDICTS)],
            "token_hash": [digest(state.seq)],
            "picture": [digest(state.seq)] * 3 + [digest(0)],
            "competitors": [[person]],
            "read_roster.competitors": [[*state.competitors.values()][: one([-1, None])]],
            "read_roster.teams": [[*state.teams.values()]],
            "remove": [[one([12, 40, 41])]],
            "conduct": ("late", "absent", "left", "warning", "zero"),
            "phase": (1, 2),
            "session": (1, 2),
            "item": (1, 2, 3),
            "mark": OUTCOMES,
            "type_score.points": (None, "12.5", 40, 40),
            "all_right": (True, False),
            "set_parts.at": ("rounds.1", "rounds.2"),
            "set_parts.puzzle": (1, 4),
            "set_parts.parts": [{"scale": [2, 3]}, {"of": "puzzles", "scale": [5, 20]}],
            "decide_mark.points": ("2.5", 10),
            "enter_marks.marks": lambda: {item: one(OUTCOMES) for item in some([1, 2, 3], 3)},
            "correct_puzzle.marks": [{entrant: one(OUTCOMES)}],
            "correct_puzzle.remedy": ("rejudge", "void", "credit"),
            "remedy": ("solve_again", "penalty", "let_stand"),
            "found": lambda: [
                (
                    "",
                    one([0, 1, 2, 4]),
                    one([0, 1, 2]),
                    [one(VERDICTS)],
                    0,
                    one([0, 0, 1]),
                    False,
                    "",
                    0,
                    [triage],
                )
            ],
            "replies": lambda: [
                {
                    "scan": self.recent(state.scans),
                    "part": 0,
                    "crop": one([0, 1]),
                    "reply": one(Reply),
                }
            ],
            "finding": [{"verdict": one(VERDICTS)}],
            "spare": (1, 2),
            "table": ("overall", "teams", "official"),
            "place": (0, 1, 2, 3),
            "tie_breaks": ([], ["last_round"], ["best_round", "round:1"]),
            "set_totals.settings": [
                {"scale_to": one([None, 100]), "weights": {"1": one([1, "1.5"])}},
                {"best_rounds": one([None, 1]), "best_members": one([None, 3])},
            ],
            "adjust_totals.entrants": lambda: some([*state.competitors, *state.teams]),
            "adjust_totals.points": ("2.5", -10, 0),
            "scene": [*Scene],
            "order": lambda: some(lanes[:2]),
            "break_seeding_tie.order": lambda: some([11, 12]),
            "set_playoff.order": [None],
            "set_playoff.written": [None],
            "turn": ("first", "final"),
            "tie_order": lambda: some(state.teams, 3),
            "cards": lambda: [
                {
                    "competitor": who,
                    "hands": [{"hand_ms": one([300_000, 400_000]), "correct": True}],
                }
                for who in some(lanes)
            ],
            "code": [7],
            "said": [{"name": {"name": one("AB")}}],
            "at": listings,
            "rounds": lambda: some(state.programme.rounds, 3),
            "heats": [[]],
            "set_round.settings": [{"name": "Extra", "minutes": one([30, 45])}, {"name": "Other"}],
            "set_heat.settings": [{"name": "Extra", "finishers": one([1, 2])}],
            "set_playoff.settings": [
                {"spread_s": one([0, 600])},
                {"format": "heat", "qualifiers": 4},
            ],
            "put_puzzle.puzzle": lambda: {
                **dict(state.puzzles[1]),
                "number": one([1, 12, len(state.puzzles) + 1]),
                "fingerprint": one("ab"),
                "points": [10],
            },
            "put_booklet.booklet": lambda: {
                "name": one("ab"),
                "at": one(["rounds.1", "rounds.own"]),
                "pdf": digest(0),
                "pieces": [{"puzzle": one(state.puzzles), "example": True}],
            },
            "put_booklet.puzzles": [[]],
            "put_booklet.was": ["", *(it.version(state.puzzles) for it in state.booklets.values())],
            "slots": [[{"puzzle": one(state.puzzles)}]],
            "paper": ["labels"],
            "layout": ("one-side", "folded"),
            "untried": ([], ["pens"]),
            "title": ["Labels"],
            "parts": [{"labels": one("ab")}],
            "holders": [{"1": "a"}],
        }
