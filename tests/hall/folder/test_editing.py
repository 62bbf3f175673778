"""Changes on the Setup page and edits to the files, and how they merge."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hall.folder.event import open_event
from hall.folder.merging import merged_order
from hall.folder.new import start_if_empty
from hall.folder.proofs import Proofs
from hall.folder.uploads import Description, Offered, described, uploaded
from judge.catalogue import parse_command
from judge.refusal import Refusal
from tests.hall.folder.championship import write_championship
from tests.hall.folder.test_event import edit, tapa
from tests.hall.folder.test_numbering import A, B, C
from tests.judge.race import DIRECTOR

HEAT = '[heats.h]\nname = "Race"\nfinishers = 1\npuzzles = ["{}"]\n'
LADDER = f"""[playoff]
format = "ladder"
qualifiers = 3
[playoff.heats.first]
name = "Heat 1"
best_seed = 2
puzzles = ["{A}"]
[playoff.heats.final]
name = "Final"
puzzles = ["{B}"]
"""


class Organiser:
    """Each step opens the event afresh, as a restart does."""

    def __init__(self, folder):
        self.folder, self.file = folder, folder / "event.toml"

    def _give(self, make):
        with open_event(self.folder) as ledger:
            ledger.execute(make(ledger.state, Proofs(self.folder, provers=1)), DIRECTOR)
            return ledger.state

    def do(self, kind, **fields):
        return self._give(lambda *_: parse_command({"kind": kind, **fields}))

    def upload(self, at, link):
        return self._give(lambda *it: uploaded(*it, Offered(at=at, points=5), link.encode()))

    def describe(self, number, **fields):
        asked = Description(**{"title": None, "author": None, "points": [], **fields})
        return self._give(lambda *it: described(*it, number, asked))

    def append(self, text):
        self.file.write_text(self.file.read_text("utf-8") + text, "utf-8")

    def open(self, *notices):
        """A second opening must find nothing more to do."""
        with open_event(self.folder) as ledger:
            assert len(ledger.notices) == len(notices), ledger.notices
            assert all(part in it for part, it in zip(notices, ledger.notices, strict=True))
        with open_event(self.folder) as again:
            assert again.state.journal.counts == ledger.state.journal.counts
        return ledger.state


@pytest.fixture
def host(tmp_path):
    return Organiser(write_championship(tmp_path))


def schedule(state):
    return [(it.id, it.label, it.name) for it in state.programme.rounds.values()]


def test_each_setting_is_kept_until_that_very_one_is_edited(host):
    host.do("name_event", name="Renamed")
    host.do("set_round", round="1", settings={"minutes": 40, "bonus_per_minute": 7})
    edit(host.file, '"First"', '"Opening"')
    edit(host.file, "bonus_per_minute = 15", "bonus_per_minute = 20")
    edit(host.file, "starts = 2014-08-14 09:10:00\n", "")
    state = host.open()
    plan = state.rounds["1"].plan
    assert (state.name, plan.name, plan.starts) == ("Renamed", "Opening", "")
    assert (plan.length_ms, plan.bonus.per_minute) == (40 * 60_000, 20)


def test_a_puzzles_title_and_points_outlast_a_correction_of_its_file(host):
    host.describe(2, title="Corner", points=[45])
    with (host.folder / "puzzles/other.toml").open("a") as file:
        file.write("# A comment\n")
    assert host.open().puzzles[2].title == "Corner"
    host.describe(1, title="Opener", author="Ann", points=[25])
    tapa(host.folder, ". 3\n. .")
    puzzle = host.open("becomes revision 2").puzzles[1]
    assert (puzzle.title, puzzle.points, "Ann" in puzzle.text) == ("Opener", (25,), True)
    edit(host.file, "points = 30", "points = 35")
    state = host.open()
    assert (state.puzzles[2].title, state.rounds["2"].plan.items[0].points) == ("Corner", 35)


def test_a_link_corrected_on_the_page_outlasts_an_edit_of_its_title(host):
    host.append(HEAT.format(A))
    corrected = host.describe(3, link=B).puzzles[3]
    edit(host.file, f'"{A}"', f'{{ source = "{A}", title = "Islands" }}')
    puzzle = host.open().puzzles[3]
    assert (puzzle.title, puzzle.revision) == ("Islands", 2)
    assert puzzle.fingerprint == corrected.fingerprint


def test_a_list_keeps_what_the_page_added_moved_and_removed(host):
    edit(host.file, "points = 30 }", f'points = 30 }}, {{ source = "{A}", points = 1 }}')
    host.upload("rounds.2", B)
    host.do("move_puzzle", at="rounds.2", puzzle=4, place=0)
    host.do("move_puzzle", at="rounds.2", puzzle=2)
    edit(host.file, "points = 1 }", f'points = 1 }}, {{ source = "{C}", points = 2, phase = 2 }}')
    items = host.open().rounds["2"].plan.items
    assert [(it.puzzle, it.phase) for it in items] == [(4, 1), (3, 1), (5, 2)]


def test_the_schedule_keeps_the_pages_rounds_and_order(host):
    host.do("set_round", settings={"name": "Third", "minutes": 5})
    moved = host.do("move_list", at="rounds.3", place=0)
    assert schedule(moved) == [("3", "1", "Third"), ("1", "2", "First"), ("2", "3", "Second")]
    assert moved.programme.rounds["3"].bonus.per_minute == 15
    host.append('[rounds.3]\nname = "Other"\nminutes = 9\npuzzles = []\n')
    assert schedule(host.open("rounds.3 is Third, from the Setup page")) == schedule(moved)
    edit(host.file, "rounds.3", "rounds.4")
    assert schedule(host.open()) == [*schedule(moved), ("4", "4", "Other")]


def test_a_round_that_is_mended_takes_its_place_in_the_schedule(host):
    host.open()
    edit(host.file, "[rounds.2]", '[rounds.x]\nname = "Between"\npuzzles = []\n[rounds.2]')
    assert [*host.open("minutes is missing").programme.rounds] == ["1", "2"]
    edit(host.file, '"Between"', '"Between"\nminutes = 3')
    assert [*host.open().programme.rounds] == ["1", "x", "2"]


def test_a_round_removed_on_the_page_stays_out_and_leaves_no_gap(host):
    host.do("move_list", at="rounds.1")
    edit(host.file, "minutes = 7.5", "minutes = 8")
    assert schedule(host.open()) == [("2", "1", "Second")]
    with pytest.raises(Refusal, match="no longer in the event"):
        host.do("move_list", at="rounds.1", place=0)
    with pytest.raises(Refusal, match="no longer in the list"):
        host.do("move_puzzle", at="rounds.2", puzzle=1)


def test_an_undone_edit_of_a_file_stays_undone(host):
    host.open()
    edit(host.file, "minutes = 7.5", "minutes = 8")
    host.do("undo", step=next(host.open().journal.latest()).id)
    assert host.open().rounds["2"].plan.length_ms == 450_000


def test_a_play_offs_new_shape_drops_no_puzzle_and_outlasts_an_edit(host):
    host.append(LADDER)
    with pytest.raises(Refusal, match="remove its puzzles first"):
        host.do("set_playoff", settings={"format": "heat"})
    (host.folder / "roster.csv").write_text("\n".join(["name", *"ABCDEFGH"]), "utf-8")
    host.do("set_playoff", settings={"format": "bracket", "qualifiers": 8})
    edit(host.file, "[playoff]", "[playoff]\nspread_s = 30")
    plan = host.open().programme.playoff
    assert (plan.format, plan.spread_s) == ("bracket", 30)
    assert [(it.name, it.puzzles) for it in plan.stages] == [
        ("Quarter-final", (3,)),
        ("Semi-final", ()),
        ("Final", (4,)),
    ]


@pytest.mark.parametrize("format_", ["ladder", "bracket", "heat"])
def test_a_play_off_of_any_size_is_laid_out(tmp_path, format_):
    start_if_empty(tmp_path)
    host = Organiser(tmp_path)
    for qualifiers in (2, 3, 10, 64, 5, 2):
        rungs, settings = min(3, qualifiers - 1), {"format": format_, "qualifiers": qualifiers}
        stages = host.do("set_playoff", settings=settings, rungs=rungs).programme.playoff.stages
        heats = {"ladder": rungs, "bracket": (qualifiers - 1).bit_length(), "heat": 1}
        assert (len({it.name for it in stages}), stages[-1].name) == (heats[format_], "Final")
        if (format_, qualifiers) == ("ladder", 10):  # That of the world championship.
            assert [it.best_seed for it in stages] == [7, 4, 1]
    host.do("remove_playoff")
    assert host.open().programme.playoff is None


def test_an_edit_that_comes_too_late_holds_up_no_other(host):
    host.do("start", round="1")
    edit(host.file, "minutes = 30", "minutes = 31")
    edit(host.file, "minutes = 7.5", "minutes = 8")
    rounds = host.open("First has started").rounds.values()
    assert [it.plan.length_ms // 60_000 for it in rounds] == [30, 8]


@pytest.mark.parametrize("started", [False, True])
def test_a_late_entrant_with_no_points_holds_up_only_the_start_of_a_staggered_heat(host, started):
    roster = host.folder / "roster.csv"
    roster.write_text("number,name,points\n1,Ann,30\n2,Bob,20\n", "utf-8")
    host.append(HEAT.format(A) + "stagger = { reference_place = 2, spread_s = 60 }\n")
    if started:
        host.do("start", heat="h")
    host.do("change_people", competitors=[{"number": 3, "name": "Late", "desk": 3}])
    edit(roster, "Bob,20", "Bobby,20")
    state = host.open()
    assert [it.name for it in state.competitors.values()] == ["Ann", "Bobby", "Late"]
    assert ("Late has none" in state.heats["h"].obstacle) != started
    edit(roster, "Bobby,20\n", "Bobby,20\n3,Other,10\n")
    assert host.open("which Late already has").name_of(3) == "Late"


@pytest.mark.parametrize("name", ["event.toml", "roster.csv", "puzzles/tapa.toml", "proofs.json"])
def test_no_damage_to_a_file_keeps_a_logged_event_from_opening(host, name):
    host.do("change_people", competitors=[{"number": 9, "name": "Late", "desk": 9}])
    before, path = host.do("start", round="1"), host.folder / name
    whole = path.read_bytes()
    cuts = (whole[:end] for end in range(0, len(whole), len(whole) // 7))
    for content in (*cuts, b"\xff\xfe\x00\x01", b"[" * 5000, b"[1]", whole * 2, None):
        if content is None:
            path.unlink()
            path.mkdir()
        else:
            path.write_bytes(content)
        with open_event(host.folder) as ledger:
            assert ledger.state.rounds["1"].plan.items == before.rounds["1"].plan.items
            assert ledger.state.name_of(9) == "Late"
            assert not any("could not be read" in it for it in ledger.notices)
    path.rmdir()
    path.write_bytes(whole)
    after = host.open()
    assert [*after.programme.rounds] == ["1", "2"]
    assert after.competitors.keys() == before.competitors.keys()


ORDERS = st.lists(st.integers(0, 7), unique=True)


@given(ORDERS, ORDERS, ORDERS)
def test_a_merged_order_has_each_sides_changes(before, filed, logged):
    merged = merged_order(before, filed, logged)
    assert sorted(merged) == sorted({*filed, *logged} - ({*before} - ({*filed} & {*logged})))
    assert merged_order(before, before, logged) == logged
    assert merged_order(before, filed, before) == filed


def test_only_an_empty_folder_becomes_a_blank_event(tmp_path):
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "photos").mkdir()
    assert not start_if_empty(tmp_path)
    (tmp_path / "photos").rmdir()
    assert start_if_empty(tmp_path)
    assert not start_if_empty(tmp_path)


def test_one_puzzle_from_two_hosts_is_refused_in_the_file_and_on_the_page(host):
    mirror = A.replace("https://puzz.link/p", "http://pzv.jp/p.html")
    host.append(HEAT.format(f'{A}", "{mirror}'))
    with pytest.raises(Refusal, match="has the same clues as"):
        host.open()
    edit(host.file, mirror, B)
    with pytest.raises(Refusal, match="is already in Race"):
        host.upload("rounds.1", mirror)
    with pytest.raises(Refusal, match="is already in Race"):
        host.describe(host.open().heats["h"].puzzles[1], link=mirror)


def test_the_server_starts_after_someone_in_an_empty_heat_is_removed(host):
    host.do("set_heat", settings={"name": "Race", "finishers": 1, "competitors": [2, 3]})
    host.do("change_people", remove=[3])
    host.upload("heats.heat-1", A)
    assert [*host.open().heats["heat-1"].lanes] == [2]
    host.do("move_list", at="heats.heat-1")
    assert not host.open().heats


def test_a_key_is_confirmed_or_mended_or_that_is_undone_even_after_the_start(host):
    key = host.folder / "puzzles/tapa.toml"
    text = 'genre = "answer-key"\nsize = "1x2"\n[options]\nmarks = "shade"\n'
    key.write_text(text + '[[solution]]\nshade = "# ."', "utf-8")
    puzzle = host.do("start", round="1").puzzles[1]
    with pytest.raises(Refusal, match="has changed meanwhile"):
        host.do("confirm_key", puzzle=1, digest="another")
    state = host.do("confirm_key", puzzle=1, digest=puzzle.text_digest)
    assert puzzle.unconfirmed and not host.open().puzzles[1].unconfirmed
    assert host.do("undo", step=next(state.journal.latest()).id).puzzles[1] == puzzle
    edit(key, "[options]", "[options]\nconfirmed = true")
    assert not host.open().puzzles[1].unconfirmed
    edit(key, "# .", ". #")
    mended = host.open().puzzles[1]
    assert mended.stated["solution"] != puzzle.stated["solution"]
    both = {"shade": {"r1c1": 1, "r1c2": 1}}
    host.do("add_answer", round="1", puzzle=1, digest=mended.text_digest, answer=both)
    edit(key, ". #", "# .")
    assert len(host.open("changed while it was marked").puzzles[1].stated["solution"]) == 2
