"""Commands made up from their schemas, and played against events in every stage."""

import json
from collections import Counter
from functools import cache
from itertools import islice
from random import Random

from display.views.bulletin import bulletin
from display.views.playoffs import playoff_view
from display.views.preview import preview_view
from display.views.queries import queries_view
from display.views.roles import Running, view_for
from display.views.rounds import rounds_view
from hall.log.rows import to_record, to_row
from hall.log.upcasting import Upcaster
from hall.server.guard import parse_json
from judge.catalogue import COMMANDS, parse_command
from judge.engine.actors import SERVER, Actor, Role
from judge.engine.clock import OnClock
from judge.marking.pages import FilePage, Found
from judge.people.access import GrantAccess
from judge.refusal import Refusal
from judge.state import fold
from judge.verdicts.verdict import Verdict
from tests.judge.contest import Contest
from tests.judge.playoff.test_playoff import drawn, set_up
from tests.judge.race import MINUTE, Race, digest

ODD_TEXT = "", " ", "\x00", "=1+1", "<b>", "²", "٣", "1:2:3:4", "-1", "9" * 200, "x" * 201, "a\nb"
ODD_NUMBERS = 0, -1, 2**31 - 1, 2**31, 2**53 - 1, 2**63, 10**30
ODD = None, True, 1.5, 1e308, [], {}, [[]], {"": None}, *ODD_TEXT, *ODD_NUMBERS
# A director's word for these ends most of what could follow.
_RARE = "end", "withdraw", "disqualify", "pause", "remove_playoff", "move_list"
KINDS = [kind for kind, it in COMMANDS.items() if it.roles != {Role.SERVER}]
_OFTEN = {"raise_hand": 12, "undo": 20}
_WEIGHTS = [1 if kind.startswith(_RARE) else _OFTEN.get(kind, 3) for kind in KINDS]


@cache
def _schema(kind):
    return COMMANDS[kind].model_json_schema()


def made_up(schema, state, dice, name="", whole=None):
    """Mostly values that the event knows, so that many get past the first checks."""
    whole = whole or schema

    def part(of, called=name):
        return made_up(of, state, dice, called, whole)

    if dice.random() < 0.01:
        return dice.choice(ODD)
    if "$ref" in schema:
        return part(whole["$defs"][schema["$ref"].rpartition("/")[2]])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return part(dice.choice(options))
    if "enum" in schema or "const" in schema:
        return dice.choice(schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "object" if "properties" in schema:
            return {
                key: part(it, key)
                for key, it in schema["properties"].items()
                if key in schema.get("required", ()) or dice.random() < 0.4
            }
        case "object" if isinstance(values := schema.get("additionalProperties"), dict):
            return {
                str(n): part(values) for n in range(dice.choice((0, 1, 1, 1)), dice.randint(1, 4))
            }
        case "array" if "prefixItems" in schema:
            return [part(it) for it in schema["prefixItems"]]
        case "array":
            return [part(schema["items"]) for _ in range(dice.randint(0, 3))]
        case "boolean":
            return dice.random() < 0.6
        case "integer" | "number":
            return _number(name, state, dice)
        case "string":
            return _text(name, state, dice)
    return None


def _number(name, state, dice):
    if dice.random() < 0.05:
        return dice.choice(ODD_NUMBERS)
    if name.endswith("_at"):
        return state.at + dice.randint(-9000, 2000)
    if name.endswith(("_ms", "_s")):
        return dice.choice((0, 1, 1000, MINUTE, 2**53 - 1))
    if name == "attempt":
        return max(1, len(state.attempts) - dice.randint(0, 2))
    if name in ("entrant", "team", "number") and state.teams and dice.random() < 0.3:
        return dice.choice(list(state.teams))
    lanes = [number for heat in state.heats.values() for number in heat.lanes]
    return dice.choice(lanes) if lanes and name in ("competitor", "order") else dice.randint(1, 3)


def _text(name, state, dice):
    known = {
        "heat": list(state.heats),
        "round": list(state.rounds),
        "step": [it.id for it in islice(state.journal.latest(), 5)],
        "at": [at for at, _ in state.programme.listings()],
        "time": ["1:00", "12:34", "99:59:59"],
        "table": ["individual", "teams"],
        "picture": [dice.randbytes(32).hex()],
        "token_hash": [dice.randbytes(32).hex()],
    }
    return dice.choice(ODD_TEXT if dice.random() < 0.1 else known.get(name) or ["Some words"])


def command(state, dice):
    (kind,) = dice.choices(KINDS, _WEIGHTS)
    fields = made_up(_schema(kind), state, dice)
    if (
        issubclass(COMMANDS[kind], OnClock)
        and isinstance(fields, dict)
        and state.clocks()
        and dice.random() < 0.8
    ):
        fields |= {"heat": None, "round": None} | dice.choice(state.clocks()).address
    if isinstance(fields, dict) and isinstance(fields.get("puzzle"), dict):
        fields["puzzle"]["text"] = ""  # The server writes it, and no device can.
    return {**fields, "kind": kind} if isinstance(fields, dict) else fields


def _racing():
    race = Race()
    race.solve(1)
    race.hand(2)
    return race


def _playing():
    contest = Contest()
    for key in "13":
        contest.send("start", round=key)
        contest.wait(31 * MINUTE if key == "1" else MINUTE)
    found = Found(digest("reading"), 1, 1, (Verdict.REVIEW,)), Found(digest("stray"))
    contest.do(FilePage(picture=digest("page"), found=found), SERVER)
    return contest


def _marked():
    contest = Contest()
    for key, round_ in contest.state.rounds.items():
        contest.send("start", round=key)
        for team in contest.state.teams if round_.plan.teams else ():
            contest.wait(MINUTE)
            contest.send("hand_in_phase", round=key, entrant=team, phase=1)
            contest.send("declare_finished", round=key, entrant=team)
        contest.wait(61 * MINUTE)
        for n in contest.state.entrants(round_):
            items = range(1, len(round_.plan.items) + 1)
            marks = {it: "right" if (n + it) % 3 or key == "3" else "wrong" for it in items}
            contest.send("enter_marks", round=key, entrant=n, marks=marks)
        contest.send("finalise_round", round=key)
    contest.send("return_booklets", round="1")
    contest.send("raise_query", round="1", entrant=1, item=2, text="Why")
    contest.send("draw_floor_final", round="3")
    return contest


def _laddered():
    contest = drawn()
    contest.send("start", heat="first")
    contest.wait(10 * MINUTE)
    return contest


def _on_the_floor():
    contest = _marked()
    session = min(it.session for it in contest.state.rounds["3"].floor.runs.values())
    contest.send("start_floor_session", round="3", session=session)
    return contest


def _qualifying():
    return Contest(set_up())


STAGES = _racing, _playing, _marked, _laddered, _on_the_floor, _qualifying


def session(seed, steps):
    """Anything but a refusal is raised. Counts the commands that were taken, by kind."""
    dice, taken = Random(seed), Counter()
    event = STAGES[seed % len(STAGES)]()
    event.do(GrantAccess(role="director", label="Director", token_hash=digest("token")))
    for _ in range(steps):
        event.wait(dice.choice((0, 0, 0, 100, 3000, MINUTE)))
        sent = json.dumps(command(event.state, dice))
        try:
            given = parse_command(parse_json(sent))
            role = dice.choice(sorted(given.roles - {Role.SERVER} or {Role.DIRECTOR}))
            actor = Actor(role, role.value)
            if dice.random() < 0.2:
                json.dumps(preview_view(event.state, given, actor, event.now))
            if event.do(given, actor):
                taken[given.kind] += 1
                _show(event)
        except Refusal:
            pass
        except Exception as error:
            error.add_note(f"seed {seed}: {sent}")
            raise
    upcaster = Upcaster()
    stored = (to_record(to_row(it, 0, None, None, ""), upcaster) for it in event.log)
    assert fold(stored) == event.state, seed
    return taken


def _show(event):
    state, director = event.state, Actor(Role.DIRECTOR, grant=1)
    views = [view_for(state, Actor(it), event.now, Running()) for it in Role]
    views += [rounds_view(state, director, key) for key in state.rounds]
    json.dumps([*views, queries_view(state, director), playoff_view(state, event.now)])
    bulletin(state)
