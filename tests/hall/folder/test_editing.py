import tomllib

import pytest
from hall.folder.editing import EDITS, Append, edited, free_name

from hall.folder.event_file import EventFile
from hall.folder.new import PRESETS, start_if_empty
from judge.refusal import Refusal

WPC = (PRESETS / "wpc-2014" / "event.toml").read_text("utf-8")
BLANK = (PRESETS / "blank" / "event.toml").read_text("utf-8")
GP = (PRESETS / "gp-2018" / "event.toml").read_text("utf-8")


def after(text, renumber=False, **edit):
    new = edited(text, EDITS.validate_python(edit), renumber)
    return new, tomllib.loads(new)


def comments(text):
    return sorted(line.partition("#")[2] for line in text.splitlines() if "#" in line)


@pytest.mark.parametrize("renumber", [False, True])
def test_any_round_moves_whole_and_no_comment_is_lost(renumber):
    before = tomllib.loads(WPC)
    keys = list(before["rounds"])
    for place in (0, len(keys) - 2):
        text, data = after(WPC, renumber, do="move", at=f"rounds.{keys[place]}", step=1)
        order = [*keys[:place], keys[place + 1], keys[place], *keys[place + 2 :]]
        assert list(data["rounds"].values()) == [before["rounds"][key] for key in order]
        assert list(data["rounds"]) == (keys if renumber else order)
        assert data | {"rounds": 0} == before | {"rounds": 0}
        assert comments(text) == comments(WPC)


def test_a_removed_round_leaves_no_gap_in_the_numbers():
    _, data = after(WPC, True, do="move", at="rounds.1")
    assert data["rounds"]["1"]["name"] == "The Great Outdoors"


def test_settings_change_in_place():
    stagger = {"reference_place": 10, "spread_s": 90}
    settings = {"finishers": 2, "time_limit_s": 1800, "stagger": stagger}
    text, data = after(GP, do="change", at="heats.playoff", settings=settings)
    assert data["heats"]["playoff"]["stagger"] == stagger | {"reference_points": 3644.5}
    assert data["heats"]["playoff"]["time_limit_s"] == 1800
    assert comments(text) == comments(GP)


@pytest.mark.parametrize(
    "typed",
    [
        '[rounds.a]\nname = "A"\npuzzles = ["x", { source = "y", points = 5 }]\n',
        '[rounds.a]\nname = "A"\n[[rounds.a.puzzles]]\nsource = "x"\n'
        '[[rounds.a.puzzles]]\nsource = "y"\npoints = 5\n',
        '[rounds.a]\nname = "A"\npuzzles = ["x", { source = "y", points = 5 }]\n'
        '[heats.h]\nname = "H"\n[rounds.z]\nname = "Z"\n',
    ],
)
def test_each_way_of_typing_a_round_can_be_edited(typed):
    text = edited(typed, Append(at="rounds.a", entry={"source": "z", "points": [7]}))
    text, _ = after(text, do="move", at="rounds.a", puzzle="y", step=1)
    text, _ = after(text, do="move", at="rounds.a", puzzle="x")
    text, _ = after(text, do="add", kind="rounds", settings={"name": "B", "minutes": 5})
    _, data = after(text, do="move", at="rounds.a", step=1)
    assert list(data["rounds"]).index("a") == 1
    assert data["rounds"]["a"] == {
        "name": "A",
        "puzzles": [{"source": "z", "points": 7}, {"source": "y", "points": 5}],
    }
    assert {"name": "B", "minutes": 5, "puzzles": []} in data["rounds"].values()


@pytest.mark.parametrize(
    "typed",
    [
        'rounds.a.name = "A"\nrounds.a.minutes = 5\nrounds.b.name = "B"\n',
        'rounds = { a = { name = "A", minutes = 5 }, b = { name = "B" } }\n',
    ],
)
def test_an_unusual_layout_is_edited_rightly_or_not_at_all(typed):
    try:
        _, data = after(typed, do="move", at="rounds.a", step=1)
    except Refusal as refusal:
        assert "laid out" in refusal.cause
    else:
        assert [*data["rounds"].items()] == [*tomllib.loads(typed)["rounds"].items()][::-1]


@pytest.mark.parametrize("format_", ["ladder", "bracket", "heat"])
def test_a_play_off_of_any_size_is_laid_out_so_that_it_can_be_read(format_):
    text = BLANK
    for qualifiers in (2, 3, 10, 64, 5, 2):
        settings = {"format": format_, "qualifiers": qualifiers, "rungs": min(3, qualifiers - 1)}
        text, data = after(text, do="playoff", settings=settings)
        names = [it.name for it in EventFile.model_validate(data).playoff.heats.values()]
        heats = {"ladder": settings["rungs"], "bracket": (qualifiers - 1).bit_length(), "heat": 1}
        assert (len(set(names)), names[-1]) == (heats[format_], "Final")
    assert after(text, do="playoff", settings=None)[1] == tomllib.loads(BLANK)


def test_a_ladder_of_ten_is_that_of_the_world_championship():
    settings = {"format": "ladder", "qualifiers": 10, "rungs": 3}
    heats = after(BLANK, do="playoff", settings=settings)[1]["playoff"]["heats"]
    assert [it.get("best_seed", 1) for it in heats.values()] == [7, 4, 1]


def test_a_play_offs_new_shape_drops_no_puzzle():
    before = tomllib.loads(WPC)["playoff"]["heats"]
    text, data = after(WPC, do="playoff", settings={"format": "bracket", "qualifiers": 16})
    heats = data["playoff"]["heats"]
    assert {key: heats[key]["puzzles"] for key in before} == {
        key: it["puzzles"] for key, it in before.items()
    }
    assert (list(heats)[-1], comments(text)) == (list(before)[-1], comments(WPC))
    with pytest.raises(Refusal, match="remove its puzzles first"):
        after(WPC, do="playoff", settings={"format": "heat"})


def test_an_edit_from_a_stale_page_is_refused():
    with pytest.raises(Refusal, match="no longer in the list"):
        after(GP, do="move", at="heats.playoff", puzzle="puzzles/gone.toml")
    with pytest.raises(Refusal, match="no longer in the event"):
        after(GP, do="move", at="rounds.1")


@pytest.mark.parametrize("name", ["../../event.toml", "C:\\a\\b.txt", "CON.txt", "..", "数独 1"])
def test_an_uploaded_file_lands_among_the_puzzles(tmp_path, name):
    path = (tmp_path / free_name(tmp_path, name)).resolve()
    assert path.parent == tmp_path / "puzzles"
    assert path.stem != "CON"


def test_only_an_empty_folder_becomes_a_blank_event(tmp_path):
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "photos").mkdir()
    assert not start_if_empty(tmp_path)
    (tmp_path / "photos").rmdir()
    assert start_if_empty(tmp_path)
    assert not start_if_empty(tmp_path)
