"""A national championship, from an empty folder to the published results, as the manual has it."""

import csv
import json
import random
import time
from collections import Counter
from urllib.parse import urlsplit

import pytest

from hall.bundled import example_path
from tests.hall.paper.stacks.paper import save_stack
from tests.judge.puzzles.formats.penpa.setter import Setter
from tests.rehearsal import field, paper
from tests.rehearsal.field import ABSENT, APPELLANT, DISPLACED, EVERYONE, NAMES, ROUNDS, SEEDS
from tests.rehearsal.laptop import Laptop, Refused, until
from tests.scanner.booklets.setter import LAYOUT, SIZES, board, booklet

EVENT = "national"
HEATS = {"heat-1": ["masyu"], "heat-2": ["shikaku"], "final": ["lits", "slalom"]}
SCANNED = [41, 7, 23, 9, 47, 30, DISPLACED, 14, 26, 38, 49, 58]
JAMMED, FED_TWICE, COPIED = 23, 9, 30
PODIUM = [SEEDS[1], APPELLANT, SEEDS[0]]
SETTINGS = f"""
[ages]
under = [18]
over = [50]

[individual_rounds]
bonus_per_minute = {field.BONUS}
query_minutes = 30

[playoff]
format = "ladder"
qualifiers = 10
spread_s = 1
minute_s = 1.5
countdown_s = 0
late_tap_s = 5
outage_s = 600
"""


def test_a_national_championship(tmp_path):
    laptop = Laptop(tmp_path)
    set_up_the_event(laptop)
    import_the_entries(laptop)
    print_the_booklets(laptop)
    with laptop.serving(EVENT):
        for key in ROUNDS:
            sit(laptop, key)
            mark(laptop, key)
        hear_the_appeal(laptop)
        climb_the_ladder(laptop)
        crash_in_the_final(laptop)
        reveal_the_podium(laptop)
    publish(laptop)


def set_up_the_event(laptop):
    laptop.hall("new", EVENT, "--preset", "blank")
    linked = [*ROUNDS["1"], *ROUNDS["3"], *(it for heat in HEATS.values() for it in heat)]
    urls = laptop.hall("convert", *map(example_path, linked), "--to", "url").split()
    links = dict(
        zip(linked, [it for it in urls if it.startswith("https://puzz.link")], strict=True)
    )
    links |= {genre: Setter(board(genre).puzzle).link() for genre in ROUNDS["2"]}

    file = laptop.home / EVENT / "event.toml"
    text = file.read_text("utf-8").replace("New event", "National Championship") + SETTINGS
    for key, puzzles in ROUNDS.items():
        text += f'\n[rounds.{key}]\nname = "Part {key}"\nminutes = 30\npuzzles = [\n'
        for genre, points in puzzles.items():
            text += f'{{ source = "{links[genre]}", genre = "{genre}", points = {points} }},\n'
        text += "]\n"
    for (key, genres), seed in zip(HEATS.items(), (7, 4, 1), strict=True):
        text += f'\n[playoff.heats.{key}]\nname = "{key}"\nbest_seed = {seed}\n'
        text += f"puzzles = {[links[it] for it in genres]}\n"
    file.write_text(text + "finishers = 3\n", "utf-8")


def import_the_entries(laptop):
    entries, words = laptop.home / "entries.xlsx", ("import", EVENT, "entries.xlsx", "--new-teams")
    field.save_entries(entries, desks=lambda n: field.desk(3 if n == 50 else n))
    assert "desk 58" in laptop.hall(*words, status=1)
    field.save_entries(entries)
    assert "Paid?" in laptop.hall(*words)
    laptop.hall("validate", EVENT)


def print_the_booklets(laptop):
    layout = {genre: LAYOUT[genre] for genre in ROUNDS["3"]}
    (laptop.home / "part-3.pdf").write_bytes(booklet(layout=layout, sizes=SIZES[:2]))
    laptop.hall("print", EVENT)
    laptop.hall("booklet", "add", EVENT, "part-3.pdf", "--round", 3)
    laptop.hall("booklet", "print", EVENT)


def sit(laptop, key):
    laptop.do("director", "start", round=key)
    assert laptop.view()["round"]["name"] == f"Part {key}"
    laptop.do("director", "end", round=key)
    for number, minutes in field.MINUTES_LEFT[key].items():
        time_left = f"{minutes}m 40s"
        laptop.do(
            "judge", "enter_finish_time", round=key, entrant=number, time=time_left, left=True
        )


def handed_in(laptop, key):
    """A function that gives someone's cover, and their page of puzzles as they left it."""
    if key == "3":
        pdf = laptop.home / EVENT / "booklets" / "part-3" / "everyone.pdf"
        places = paper.places_in_theirs(laptop.home / "part-3.pdf", ROUNDS[key])
    else:
        pdf, places = laptop.home / EVENT / f"round-{key}.pdf", paper.places_in_ours(ROUNDS[key])
    assert paper.pages_in(pdf) == 2 * len(EVERYONE)

    def page(number, cover=False, abandoned=False):
        right = [it for it in places if field.solves(number, it) and not abandoned]
        index = 2 * field.desk(number) - 1 - cover
        return paper.pencilled(pdf, index, {} if cover else places, right, number + 100 * abandoned)

    return page


def mark(laptop, key):
    genres, page = list(ROUNDS[key]), handed_in(laptop, key)

    def true_mark(number, item):
        return "right" if field.solves(number, genres[item - 1]) else "wrong"

    def desk():
        return laptop.ask("judge", f"/api/marking?round={key}")

    def feed(name, scans):
        save_stack(laptop.home / name, scans)
        laptop.ask("judge", f"/api/stacks?name={name}", (laptop.home / name).read_bytes())

    def cells():
        until(lambda: all(it["done"] for it in desk()["stacks"]))
        return {it["number"]: it["cells"] for it in desk()["round"]["entrants"]}

    scans = [paper.scanned(page(n), n, upside_down=n % 2) for n in SCANNED if n != JAMMED]
    scans.append(paper.scanned(page(FED_TWICE), 101))
    scans.append(paper.scanned(page(COPIED, abandoned=True), 102))
    scans.append(paper.scanned(page(JAMMED, cover=True), 103))
    random.Random(key).shuffle(scans)
    feed(f"stack-{key}.pdf", scans)

    for number in set(EVERYONE) - {*SCANNED, ABSENT}:
        marks = {item: true_mark(number, item) for item in range(1, len(genres) + 1)}
        if (key, number) == ("1", APPELLANT):
            marks[1] = "wrong"  # The marker's slip, which costs a place in the play-off.
        laptop.do("judge", "enter_marks", round=key, entrant=number, marks=marks)

    read = cells()
    assert set(read[JAMMED]) == set(read[ABSENT]) == {"missing"}
    assert set(read[COPIED]) == {"doubled"} and "doubled" not in read[FED_TWICE]
    with pytest.raises(Refused, match="missing"):
        laptop.do("director", "finalise_round", round=key)
    feed(f"jammed-{key}.pdf", [paper.scanned(page(JAMMED), 104)])
    laptop.do("judge", "note_conduct", round=key, entrant=ABSENT, conduct="absent")

    read, tally = cells(), Counter()
    for number in set(SCANNED) - {COPIED}:
        for item, cell in enumerate(read[number], 1):
            assert cell in (true_mark(number, item), "doubtful"), (key, number, item)
            tally[cell] += 1
    assert tally["right"] + tally["wrong"] > tally["doubtful"], tally
    for it in desk()["round"]["queue"]:
        answer = {"round": key, "entrant": it["entrant"], "item": it["item"]}
        laptop.do("judge", "decide_mark", **answer, mark=true_mark(it["entrant"], it["item"]))
    laptop.do("director", "finalise_round", round=key)
    laptop.do("judge", "return_booklets", round=key)


def hear_the_appeal(laptop):
    def seeds():
        table = laptop.ask("director", "/api/playoffs")["table"]
        return [it["competitor"] for it in table if it["seed"]]

    with pytest.raises(Refused, match="quer"):
        laptop.do("director", "draw_playoff")
    laptop.do("director", "draw_playoff", despite_warnings=True)
    assert seeds() == [*SEEDS[:9], DISPLACED]

    teams = {it["name"]: it["team"] for it in laptop.ask("director", "/api/queries")["captains"]}
    captain = {"role": "captain", "label": "Captain", "team": teams[field.team(APPELLANT)]}
    link = laptop.ask("director", "/api/devices", captain)["link"]
    laptop.tokens["captain"] = urlsplit(link).fragment
    answer = {"round": "1", "entrant": APPELLANT, "item": 1}
    laptop.do("captain", "raise_query", **answer, text="Every cell is lit.")
    laptop.do("judge", "answer_query", query=1, agree=False, text="One bulb is faint.")
    laptop.do("captain", "appeal_query", query=1, text="It is there.")
    wish = {**answer, "remedy": "rejudge", "mark": "right"}
    preview = laptop.ask("director", "/api/corrections", wish)
    moves = {it["entrant"]: it["official"] for it in preview["moves"]}
    assert (moves[APPELLANT], moves[DISPLACED]) == ([11, 10], [10, 11])
    laptop.ask("director", "/api/confirm", {"preview": preview["id"], "reason": "Lit."})
    laptop.do("director", "decide_query", query=1, uphold=True, text="The bulb counts.")

    assert (
        f"{NAMES[DISPLACED]} no longer plays." in laptop.ask("director", "/api/playoffs")["changes"]
    )
    with pytest.raises(Refused, match="draw"):
        laptop.do("director", "start", heat="heat-1")
    laptop.do("director", "draw_playoff", despite_warnings=True)
    assert seeds() == SEEDS


class Heat:
    def __init__(self, laptop, key, seats):
        self.laptop, self.key, self.seats, self.hands = laptop, key, seats, 0
        self.pdf = laptop.home / f"{key}.pdf"
        laptop.hall("print", EVENT, "--heat", key, "-o", self.pdf)
        laptop.do("director", "open_puzzles", heat=key)
        laptop.do("director", "start", heat=key)
        assert {it["name"] for it in self.lanes()} == {NAMES[it] for it in seats}
        time.sleep(1)  # The whole stagger.

    def lanes(self):
        return self.laptop.view()["heat"]["lanes"]

    def hand_in(self, number, puzzle=0, right=True):
        genres, self.hands = HEATS[self.key], self.hands + 1
        index = self.seats.index(number) * len(genres) + puzzle
        places = paper.places_in_ours([genres[puzzle]])
        sheet = paper.pencilled(self.pdf, index, places, places if right else (), number)
        self.tap = {"heat": self.key, "competitor": number, "key": f"{self.key}-{self.hands}"}
        self.laptop.do("proctor", "raise_hand", **self.tap)
        answer = self.laptop.ask("station", "/api/scans", paper.scanned(sheet, self.hands))
        assert answer["readable"] and answer["competitor"] == number, answer

    def judge(self, wrong=()):
        """A judge decides only what the scanner leaves. Gives how many each has then solved."""

        def released():
            for sheet in self.laptop.view("judge")["sheets"]:
                if sheet["needs_judge"]:
                    correct = sheet["competitor"] not in wrong
                    attempt = sheet["submission"]
                    self.laptop.do("judge", "decide_sheet", attempt=attempt, correct=correct)
            return all(it["status"] != "judging" for it in self.lanes())

        until(released)
        solved = {it["name"]: it["solved"] for it in self.lanes()}
        return [solved[NAMES[it]] for it in self.seats]


def climb_the_ladder(laptop):
    first = Heat(laptop, "heat-1", SEEDS[6:])
    first.hand_in(SEEDS[6], right=False)
    first.hand_in(APPELLANT)
    assert first.judge(wrong=[SEEDS[6]]) == [0, 0, 0, 1]
    second = Heat(laptop, "heat-2", [*SEEDS[3:6], APPELLANT])
    second.hand_in(APPELLANT)
    assert second.judge() == [0, 0, 0, 1]


def crash_in_the_final(laptop):
    final = Heat(laptop, "final", [*SEEDS[:3], APPELLANT])
    for number in PODIUM:
        final.hand_in(number)
    assert final.judge() == [1, 1, 0, 1]
    final.hand_in(PODIUM[0], 1)
    laptop.kill()
    laptop.start()
    assert laptop.view()["heat"]["phase"] == "running"
    laptop.do("proctor", "raise_hand", **final.tap)  # The phone, unsure, sends its tap again.
    for number in PODIUM[1:]:
        final.hand_in(number, 1)
    assert final.judge() == [2, 2, 0, 2]
    assert laptop.view()["heat"]["phase"] == "ended"


def reveal_the_podium(laptop):
    def shown():
        [table] = [it for it in laptop.view("public")["show"]["tables"] if it["key"] == "official"]
        return {it["place"]: [who["id"] for who in it["winners"]] for it in table["steps"]}

    laptop.do("director", "cue_scene", scene="podium", table="official")
    for place in (3, 2, 1):
        laptop.do("director", "reveal_place", table="official", place=place)
        until(lambda place=place: place in shown())
        assert shown() == {n: [PODIUM[n - 1]] for n in range(place, 4)}


def publish(laptop):
    laptop.hall("export", EVENT)
    results = laptop.home / EVENT / "results"
    published = json.loads((results / "standings.json").read_text("utf-8"))
    tables = {
        table["key"]: [dict(zip(table["headings"], row, strict=True)) for row in table["rows"]]
        for table in published["tables"]
    }

    def ranked(key):
        return {row["Name"]: (row["Rank"], row["Total"]) for row in tables[key]}

    def expected(totals):
        return {name: (1 + sum(n > it for n in totals.values()), it) for name, it in totals.items()}

    def among(numbers):
        return expected({NAMES[n]: field.total(n) for n in numbers})

    clubs = Counter()
    for number in EVERYONE:
        clubs[field.team(number)] += field.total(number)
    assert ranked("overall") == among(EVERYONE)
    assert ranked("category:under 18") == among(range(1, 8))
    assert ranked("teams") == expected(clubs)
    official = among(set(EVERYONE) - {field.GUEST})
    assert ranked("official") == official
    ladder = enumerate([*PODIUM, *SEEDS[2:9]], 1)
    assert ranked("final") == official | {NAMES[n]: (at, field.total(n)) for at, n in ladder}

    with (results / "csv" / "final.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Name"] for row in csv.DictReader(file)] == list(ranked("final"))
    assert NAMES[PODIUM[0]] in (results / "site" / "index.html").read_text("utf-8")
    laptop.hall("verify", EVENT, "--head", published["head"])
