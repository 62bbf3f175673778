"""Who enters and what they really solve. Totals are worked out here with none of our code."""

import random

import openpyxl

ROUNDS = {
    "1": {"akari": 10, "tapa": 20},
    "2": {"cave": 15, "yajilin": 45},
    "3": {"sudoku": 50, "slitherlink": 75},
}
POINTS = {genre: points for it in ROUNDS.values() for genre, points in it.items()}
BONUS = 15
EVERYONE = range(1, 61)
NAMES = {n: f"Competitor {n}" for n in EVERYONE} | {
    7: "Участник 7",
    23: "参加者 23",
    41: "Compétitrice 41",
}
GUEST, ABSENT = 12, 60
APPELLANT, DISPLACED = 33, 5
_LEADERS = {
    41: [],
    7: [],
    18: [],
    2: ["akari"],
    52: ["cave"],
    23: ["tapa"],
    9: ["akari", "cave"],
    47: ["akari", "tapa"],
    30: ["cave", "tapa"],
    APPELLANT: ["yajilin"],
    DISPLACED: ["sudoku"],
    GUEST: [],
}
SEEDS = list(_LEADERS)[:10]
MINUTES_LEFT = {"1": {41: 9, 7: 6, GUEST: 14}, "2": {18: 2, 41: 1}, "3": {7: 3}}


def _missed(number):
    if number in _LEADERS:
        return _LEADERS[number]
    dice = random.Random(number)
    costly = dice.choice([["slitherlink"], ["sudoku", "tapa"], ["yajilin", "cave"]])
    return costly + dice.sample(list(POINTS), number % 4)


def solves(number, genre):
    return number != ABSENT and genre not in _missed(number)


def total(number):
    bonus = BONUS * sum(it.get(number, 0) for it in MINUTES_LEFT.values())
    return bonus + sum(points for genre, points in POINTS.items() if solves(number, genre))


def team(number):
    return f"Club {(number + 3) // 4}"


def desk(number):
    return 61 - number


def save_entries(path, desks=desk):
    """As a secretary keeps it: notes first, a title, merged cells, gaps and stray spaces."""
    book = openpyxl.Workbook()
    book.active.append(["Remember the pencils"])
    sheet = book.create_sheet("Entries")
    header = ["No.", " Full Name", "TEAM", "Seat", "Age", "Unofficial", "Paid?"]
    for row in (["National Championship: entries"], [], header):
        sheet.append(row)
    for n in EVERYONE:
        number = f"{n} " if n % 7 == 0 else float(n)
        name = f" {NAMES[n]}\N{NO-BREAK SPACE}" if n % 3 == 0 else NAMES[n]
        sheet.append([number, name, team(n), desks(n), 10 + n, "x" * (n == GUEST), "yes"])
        if n % 4 == 0:
            sheet.merge_cells(f"C{sheet.max_row - 3}:C{sheet.max_row}")
        if n == 32:
            sheet.append([])
            sheet.append(header)
    sheet.append(["Total", 60])
    book.save(path)
