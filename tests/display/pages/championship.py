"""A championship of 250 with teams, a schedule and a play-off, for the screens to show."""

from tests.display.pages.sudokus import easy

ODD_NAMES = {
    2: "<b>Competitor</b> 2",
    3: "決勝進出者 3",
    4: "Участник 4 с очень длинной двойной фамилией и отчеством",
    5: "Compétitrice Øł 5",
    6: "المتسابق 6",
}
LADDER = ("ladder", 10, {"First heat": 7, "Second heat": 4, "Final": 1})
BRACKET = ("bracket", 14, dict.fromkeys(("Last 16", "Quarter-final", "Semi-final", "Final")))
_WORTH = [2**n for n in range(8)]


def name(number):
    return ODD_NAMES.get(number, f"Competitor {number}")


def write_championship(folder, people=250, playoff=LADDER):
    rows = [
        f"{n},{name(n)},Country {(n + 3) // 4},Team {(n + 3) // 4},{'' if n % 5 else 'U18'}\n"
        for n in range(1, people + 1)
    ]
    roster = "number,name,country,team,category\n" + "".join(rows)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    files = []

    def puzzle():
        files.append(f"{len(files)}.toml")
        (folder / files[-1]).write_text(easy(f"Sudoku {len(files)}"), encoding="utf-8")
        return files[-1]

    text = 'format = 1\nname = "World Test Championship"\nroster = "roster.csv"\n'
    for key, title, starts, worth in (
        (1, "Welcome", "2030-08-14 09:10", _WORTH),
        (2, "Classics and their variations", "2030-08-14 10:00", [500]),
        (3, "Sprint", "2030-08-15 09:00", [50]),
    ):
        items = ", ".join(f'{{ source = "{puzzle()}", points = {it} }}' for it in worth)
        text += f'[rounds.{key}]\nname = "{title}"\nstarts = {starts}:00\nminutes = 30\n'
        text += f"puzzles = [{items}]\n"
    kind, qualifiers, stages = playoff
    text += f'[playoff]\nformat = "{kind}"\nqualifiers = {qualifiers}\nspread_s = 120\n'
    text += "minute_s = 60\ncountdown_s = 0\nlate_tap_s = 5\noutage_s = 60\n"
    for key, (title, best_seed) in enumerate(stages.items(), 1):
        text += f'[playoff.heats.heat{key}]\nname = "{title}"\npuzzles = ["{puzzle()}"]\n'
        text += f"best_seed = {best_seed}\n" if best_seed else ""
    (folder / "event.toml").write_text(text, encoding="utf-8")


def mark_first_round(venue):
    """Competitor n scores 256 - n."""
    for number in list(venue.state.competitors):
        total = 256 - number
        marks = {n: "right" if total & it else "wrong" for n, it in enumerate(_WORTH, 1)}
        venue.command("enter_marks", round="1", entrant=number, marks=marks)
    venue.skip(1)
