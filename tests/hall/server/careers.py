"""An event in which the finalists have a past: a round and a heat before the final."""

import shutil

from hall.bundled import example_path

EVENT = """format = 1
name = "Test Cup"
roster = "roster.csv"
[individual_rounds]
bonus_per_minute = 10
[rounds.1]
name = "Classics"
minutes = 30
puzzles = [
    { source = "t-for-tapa.toml", points = 20 },
    { source = "akari.toml", points = 30 },
]
"""
HEAT = """[heats.{id}]
name = "{name}"
puzzles = {puzzles}
reserves = {reserves}
finishers = 1
minute_s = 60
countdown_s = 0
late_tap_s = 5
outage_s = 60
"""
GENRES = ("t-for-tapa", "akari", "no-islands-tapa", "tapa", "masyu", "hitori")
NAMES = ("Finalist 1", "Финалист 2", "決勝進出者 3")


def write_careers(folder):
    folder.mkdir(exist_ok=True)
    for genre in GENRES:
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    rows = [f"{n},{n},{name},NED,{n},{100 - n}\n" for n, name in enumerate(NAMES, 1)]
    roster = "number,desk,name,country,position,points\n" + "".join(rows)
    (folder / "roster.csv").write_text(roster, "utf-8")
    first = HEAT.format(id="first", name="Heat 1", puzzles=["no-islands-tapa.toml"], reserves=[])
    final = HEAT.format(
        id="final", name="Final", puzzles=["tapa.toml", "masyu.toml"], reserves=["hitori.toml"]
    )
    (folder / "event.toml").write_text(EVENT + first + final, "utf-8")
    return folder


# Each step is a director's command, or the milliseconds that pass.
PAST = (
    ("start", {"round": "1"}),
    1_200_000,
    ("declare_finished", {"round": "1", "entrant": 1}),
    ("end", {"round": "1"}),
    ("enter_marks", {"round": "1", "entrant": 1, "marks": {1: "right", 2: "right"}}),
    ("enter_marks", {"round": "1", "entrant": 2, "marks": {1: "wrong", 2: "right"}}),
    ("enter_marks", {"round": "1", "entrant": 3, "marks": {1: "right", 2: "wrong"}}),
    ("open_puzzles", {"heat": "first"}),
    ("start", {"heat": "first"}),
    30_000,
    ("raise_hand", {"heat": "first", "competitor": 1}),
    ("decide_sheet", {"attempt": 1, "correct": False}),
    60_000,
    15_000,
    ("raise_hand", {"heat": "first", "competitor": 1}),
    ("decide_sheet", {"attempt": 2, "correct": True}),
    60_000,
    ("open_puzzles", {"heat": "final"}),
)
