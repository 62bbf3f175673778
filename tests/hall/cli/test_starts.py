import csv
import json

import pytest
from click.testing import CliRunner

from hall.cli import main

WPC = [4120, 4060, 3970, 3735, 3623, 3530, 3456, 3423, 3371, 3350]


@pytest.fixture
def starts(tmp_path):
    def run(points, *flags, positions=None, rule="gp"):
        rows = [f"S{n},{it},{positions[n] if positions else ''}" for n, it in enumerate(points)]
        path = tmp_path / "scores.csv"
        path.write_text("\n".join(["name,points,position", *rows]), encoding="utf-8")
        result = CliRunner().invoke(main, ["starts", "--rule", rule, "--json", *flags, str(path)])
        found = [json.loads(line) for line in result.stdout.splitlines()]
        assert result.exit_code == ("error" in found[0])
        return found[0].get("error") or ([it["start_s"] for it in found] if rule == "gp" else found)

    return run


def test_the_published_starts_of_2018(shared_data):
    path = shared_data / "results" / "gp-2018-playoff.csv"
    result = CliRunner().invoke(main, ["starts", "--rule", "gp", "--tenth", "3644.5", str(path)])
    shown = [line.replace("│", " ").split()[-1] for line in result.stdout.splitlines()[3:-1]]
    assert shown == [row["start"] for row in csv.DictReader(path.read_text("utf-8").splitlines())]


def test_halves_round_up_exactly_and_rows_keep_their_order(starts):
    assert starts(["23.9", 24, "23.5", "23.7"], "--tenth", "0") == [1, 0, 3, 2]


def test_tenth_place_is_found_by_points_or_by_position(starts):
    assert starts(range(1, 13))[:3] == [147, 133, 120]
    assert starts([100, 40, 10], positions=[1, 10, 11]) == [0, 120, 180]
    assert starts([100, 40, 40, 10], positions=[1, 9, 9, 11]) == [0, 120, 120, 180]
    assert starts([70, 40], "--first", "100", positions=[2, 10]) == [60, 120]


def test_equal_scores_do_not_divide_by_zero(starts):
    assert starts([5] * 10) == [0] * 10
    assert "same points" in starts([5] * 10 + [4])


def test_what_cannot_be_known_is_asked_for(starts):
    assert "--tenth" in starts([3, 2, 1])
    assert "--first" in starts([3, 2], positions=[2, 10])
    assert "does not fit" in starts([30, 20, 10], "--tenth", "25", positions=[1, 9, 11])
    assert "is listed with 20" in starts([30, 20], "--tenth", "19", positions=[1, 10])
    assert "worse position" in starts([30, 10, 20], positions=[1, 10, 11])


def test_the_ladder(starts):
    rows = starts([3000, *WPC], rule="wpc")
    assert [row["name"] for row in rows] == [f"S{n}" for n in range(1, 11)]
    assert [row["heat"] for row in rows] == [3, 3, 3, 2, 2, 2, 1, 1, 1, 1]
    expected = [0, 46.75, 116.88, 0, 87.27, 159.74, 0, 25.71, 66.23, 82.60]
    assert [row["start_s"] for row in rows] == expected
    assert [row.get("winner_start_s") for row in rows] == [None] * 3 + [300] * 3 + [217.40] * 4


def test_the_ladder_needs_ten_and_no_tie_across_the_cut(starts):
    assert "needs 10" in starts(WPC[:9], rule="wpc")
    assert "tie for place 10" in starts([*WPC, 3350], rule="wpc")
    assert starts([*WPC, 3350], positions=[*range(1, 10), 11, 10], rule="wpc")[-1]["name"] == "S10"
