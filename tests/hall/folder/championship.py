"""A folder with two small rounds, two teams and tiny puzzles."""

from tests.hall.folder.test_event import tapa

EVENT = """format = 1
name = "Test Cup"
roster = "roster.csv"
ages = { under = [18] }
[individual_rounds]
bonus_per_minute = 15
minor_puzzles = 1
[rounds.1]
name = "First"
starts = 2014-08-14 09:10:00
minutes = 30
total = 20
puzzles = [{ source = "puzzles/tapa.toml", points = 20 }]
[rounds.2]
name = "Second"
minutes = 7.5
minor_puzzles = 2
puzzles = [{ source = "puzzles/other.toml", points = 30 }]
"""
ROSTER = """number,name,country,team,category
1,Competitor 1,NED,A,newcomer
2,Competitor 2,NED,A,
3,Competitor 3,NED,B,
"""


def write_championship(folder):
    (folder / "puzzles").mkdir(parents=True)
    tapa(folder, "3 .\n. .")
    (folder / "puzzles/other.toml").write_bytes((folder / "puzzles/tapa.toml").read_bytes())
    (folder / "event.toml").write_text(EVENT, encoding="utf-8")
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
    return folder
