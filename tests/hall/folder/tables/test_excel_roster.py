from decimal import Decimal

import pytest

from judge.refusal import Refusal
from tests.hall.folder.tables.test_roster import read, workbook

CLEAN = 'name,country,points\nSolver Één,NED,4522.5\n"Solver “Two”, Jr",NED,4022\n'
SEMICOLONS = "Name;Country;Points\r\nSolver Één;NED;4.522,5\r\nSolver “Two”, Jr;NED;4.022\r\n"
COMMAS = 'Name,Country,Points\r\nSolver Één,NED,"4,522.5"\r\n"Solver “Two”, Jr",NED,"4,022"\r\n'
SAVED = {
    "semicolons and a BOM": SEMICOLONS.encode("utf-8-sig"),
    "Windows-1252": SEMICOLONS.encode("cp1252"),
    "a title row": f"Entries, 2027;;\r\n;;\r\n{SEMICOLONS};;\r\n".encode("cp1252"),
    "thousands in quotes": COMMAS.encode("utf-8-sig"),
    "Unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "a workbook": workbook(
        Entries=[
            ["Entries, 2027"],
            ["Name", "Country", "Points"],
            ["Solver Één", "NED", 4522.5],
            ["Solver “Two”, Jr", "NED", 4022],
        ]
    ),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_roster_from_excel_reads_like_the_clean_one(saved):
    for data in (CLEAN, SAVED[saved]):
        assert [(it.name, it.country, it.points) for it in read(data).entries] == [
            ("Solver Één", "NED", Decimal("4522.5")),
            ("Solver “Two”, Jr", "NED", 4022),
        ]


def test_points_that_could_be_thousands_or_decimals_are_refused():
    with pytest.raises(Refusal, match=r"line 2: .*4,522"):
        read("Name;Points\r\nSolver One;4,522\r\n")
