from decimal import Decimal

import pytest

from hall.folder.tables.people import read_people
from judge.refusal import Refusal

CLEAN = "name,points\nZoë,4522.5\n=<b>,980\n"


def read(tmp_path, data):
    path = tmp_path / "scores.csv"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_people(path, ("position",), ("points",))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "sep=;\nName;POINTS\nZoë;4.522,5\n=<b>;980\n",
        'Grand Prix, 2018\n\n,\n Points ,Name,\n"4,522.5",Zoë,\n\n980,=<b>,\n,,\n',
        "name\tscore\tnote\nZoë\t4\u00a0522,5\ta, b\n=<b>\t980\n",
        CLEAN + "Total,5502.5\n",
        CLEAN.replace("=<b>", "name,points\n=<b>"),
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(tmp_path, data):
    found = [(it.name, it.points) for it in read(tmp_path, data)]
    assert found == [("Zoë", Decimal("4522.5")), ("=<b>", 980)]


@pytest.mark.parametrize("last", ["Total,2,5", "TOTAL:,2 entries,5", ",Total,5", "Sum,,5"])
def test_a_closing_total_is_passed_over_wherever_its_label_stands(tmp_path, last):
    found = read(tmp_path, f"rank,name,points\n1,Finalist 1,3\n2,Finalist 2,2\n{last}\n")
    assert [it.name for it in found] == ["Finalist 1", "Finalist 2"]


def test_a_quoted_comma_between_commas_is_thousands(tmp_path):
    assert read(tmp_path, 'name,points\nA,"4,522"\nB,980\n')[0].points == 4522


def test_positions_as_people_write_them(tmp_path):
    rows = "".join(f"A{text},1,{text}\n" for text in ["1st", "2.", "3=", "T3", "5.0", "", "-"])
    found = [it.position for it in read(tmp_path, "name,points,Rank\n" + rows)]
    assert found == [1, 2, 3, 3, 5, None, None]


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        ("name;points\nA;980\nB;4,522\n", 3, "could be 4522 or 4.522"),
        ("name,points\nA,1.020\nB,980\n", 2, "could be 1020 or 1.020"),
        ("name;points\nA;1,5\nB;2.5\n", 3, "another decimal mark"),
        ("name,points\nA,4522,5\n", 2, "more cells than the header"),
        ("name,points\nA,1\nB,many\n", 3, "not a number"),
        ("name,points\nA,NaN\n", 2, "not a number"),
        ("name,points\nA,1e999999\n", 2, "not a number"),
        ("name,points\nA,1\n\nB,\n", 4, "nothing is entered under points"),
        ('name,points\n"A,1\nB,2\nC",3\n', 2, "quotation mark"),
        ("name,points,Points\nA,1,2\n", 1, "could both be"),
        ("name,points,position\nA,1,first\n", 2, "whole number"),
        ("name,round\nA,1\n", 1, "column called 'points'"),
        ("name,points\n", 1, "no rows"),
        (b"PK\x03\x04rest", None, "workbook"),
        pytest.param("name,points\n" + "A,1\n" * 20_001, 20_002, "limit", id="too many rows"),
    ],
)
def test_a_doubt_is_refused_with_its_line(tmp_path, data, line, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read(tmp_path, data)
    assert (refused.value.source, refused.value.line) == (str(tmp_path / "scores.csv"), line)
