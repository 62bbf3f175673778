"""Tables as other programs, and Excel in other countries, save them."""

import io
import zipfile
from datetime import date, timedelta

import openpyxl
import pytest

from hall.folder.tables.results import read_results
from hall.folder.tables.roster.cells import Ages
from hall.folder.tables.roster.reader import parse_roster
from hall.folder.tables.workbook import read_sheets
from judge.refusal import Refusal


def workbook(cell, *, recalculate=False, shown="General"):
    """With `cell` in B2: a value, or the XML of the whole cell."""
    book, plain, patched = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.calculation.fullCalcOnLoad = recalculate
    book.active.append(["name", "points"])
    book.active.append(["Finalist 1", 777 if isinstance(cell, bytes) else cell])
    book.active["B2"].number_format = shown
    book.save(plain)
    if not isinstance(cell, bytes):
        return plain.getvalue()
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(patched, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<c r="B2" t="n"><v>777</v></c>', cell))
    return patched.getvalue()


def b2(data):
    return [*read_sheets(data, "book")[0].rows[1][1], ""][1]


@pytest.mark.parametrize(
    "cell",
    [
        b'<c r="B2"><f>1+2</f><v>0</v></c>',
        b'<c r="B2"><f t="shared" si="0"/></c>',
        b'<c s="0" r="B2">\n <f>1+2</f>\n <v></v>\n</c>',
    ],
)
def test_a_formula_that_was_never_worked_out_is_neither_zero_nor_empty(cell):
    with pytest.raises(Refusal, match="the formula in Sheet!B2 has no value"):
        b2(workbook(cell, recalculate=True))


@pytest.mark.parametrize(
    ("cell", "recalculate", "text"),
    [
        (b'<c r="B2"><f>1-1</f><v>0</v></c>', False, "0"),
        (b'<c r="B2"><f>1+2</f><v>3</v></c><c r="C2"><f>1-1</f><v>0</v></c>', True, "3"),
        (b'<c r="B2" t="str"><f>""</f><v></v></c>', False, ""),
        (b'<c r="B2" t="inlineStr"><is><t>Team_x000D_\nA</t></is></c>', False, "Team\nA"),
        (b'<c r="B2" t="inlineStr"><is><t>a_xD800_</t></is></c>', False, "a_xD800_"),
    ],
)
def test_cells_are_read_as_they_are_shown(cell, recalculate, text):
    assert b2(workbook(cell, recalculate=recalculate)) == text


@pytest.mark.parametrize(
    ("value", "shown", "text"),
    [
        (date(2014, 8, 12), "yyyy-mm-dd", "2014-08-12"),
        (timedelta(minutes=90), "[h]:mm:ss", "1:30:00"),
        (0.00005, "General", "0.00005"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_dates_and_small_numbers_are_plain(value, shown, text):
    assert b2(workbook(value, shown=shown)) == text


def roster(data):
    found = parse_roster(data, "roster", Ages())
    found.refuse_if_faulty()
    return found


@pytest.mark.parametrize(
    "row", ["#REF!,A,", "Finalist 2,#N/A,", "#NV,A,", "Finalist 2,#NAME?,", "Finalist 2,Err:502,"]
)
def test_a_formulas_error_is_no_name_or_team(row):
    with pytest.raises(Refusal, match="is a spreadsheet's error") as refusal:
        roster(f"name,team,remarks\nFinalist 1,#1,#N/A\n{row}\n".encode())
    assert refusal.value.line == 3


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Jürgen Müller", "José Núñez", "François Lefèvre"], "windows-1252"),
        (["Přemysl Kovář", "Łukasz Dębiak", "Lőrinc Fűzi"], "windows-1250"),
        (["Gülşen Yıldız", "Çağrı Doğru"], "windows-1254"),
        (["Иван Петров", "Ольга Смирнова"], "windows-1251"),
        (["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου"], "windows-1253"),
        (["山田 太郎", "佐藤 花子", "遠藤 健"], "cp932"),
        (["王小明", "李华", "张伟"], "gb18030"),
        (["김민수", "이영희"], "cp949"),
        (["Jürgen Müller", "José Núñez"], "macroman"),
    ],
)
def test_a_code_page_is_read_and_said_to_be_a_guess(names, encoding):
    text = "\r\n".join(["name", *names])
    found = roster(text.encode(encoding))
    assert [it.name for it in found.entries] == names
    assert sum(f"{found.table.encoding} is a guess" in note for note in found.notes) == 1
    assert not roster(text.encode()).notes


@pytest.mark.parametrize(
    ("cell", "points"),
    [("1.205E+02", "120.5"), ("1,205E+02", "120.5"), ("5e-01", "0.5"), ("1E+03", "1000")],
)
def test_scientific_notation(cell, points):
    assert str(roster(f"name;points\nFinalist 1;{cell}\n".encode()).entries[0].points) == points


def test_an_empty_file_is_called_empty():
    with pytest.raises(Refusal, match="is empty"):
        roster(b"\r\n")


def test_the_shared_tables_in_code_pages(shared_data):
    cases = shared_data.parent / "cases" / "tables"
    assert roster((cases / "roster-1250.csv").read_bytes()).entries[1].name == "Győző Szűcs"
    assert read_results(cases / "results-1250.csv").entries[0].name == "Jiří Dvořák"
    turkish = read_results(cases / "results-1254.csv")
    assert turkish.entries[0].name == "Ayşe Yılmaz"
    assert "Encoding: windows-1254." in turkish.understood
