"""The event that is played again and again: a heat with short minutes, and a round to mark."""

import io
import shutil

from PIL import Image

from hall.bundled import example_path
from hall.folder.event import open_event
from hall.paper.printing.rounds import RoundBooklet
from hall.server.access.devices import hand_out
from judge.engine.actors import SERVER, Actor, Role
from judge.engine.clock import End, Start
from judge.playoff.decisions import OpenPuzzles
from scanner.simulation import print_page
from tests.hall.paper.stacks.paper import scanned
from tests.hall.server.hall import photo

HEAT, ROUND = "final", "1"
DESKS = range(1, 9)
PUZZLES = 4
MINUTE_MS = 3000

_EVENT = f"""
format = 1
name = "Crash Cup"
roster = "roster.csv"
[individual_rounds]
bonus_per_minute = 15
minor_puzzles = 1
[rounds.{ROUND}]
name = "First"
minutes = 30
puzzles = [{{ source = "sudoku.toml", points = 20 }}]
[heats.{HEAT}]
name = "Final"
puzzles = {[f"tapa-{n}.toml" for n in range(PUZZLES)]}
finishers = 3
minute_s = {MINUTE_MS // 1000}
countdown_s = 0
late_tap_s = 5
outage_s = 60
[heats.{HEAT}.stagger]
reference_place = {len(DESKS)}
spread_s = 0
"""


class Event:
    """A folder to copy, its tokens, and pictures that are each like no other."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        shutil.copy(example_path("sudoku"), folder)
        for n in range(PUZZLES):
            shutil.copy(example_path("tapa"), folder / f"tapa-{n}.toml")
        rows = "".join(f"{n},{n},Finalist {n},NED,{n},{100 - n}\n" for n in DESKS)
        roster = f"number,desk,name,country,position,points\n{rows}"
        (folder / "roster.csv").write_text(roster, "utf-8")
        (folder / "event.toml").write_text(_EVENT, "utf-8")
        with open_event(folder) as ledger:
            state = ledger.state
            for command in (Start(round=ROUND), End(round=ROUND), OpenPuzzles(heat=HEAT)):
                ledger.execute(command, Actor(Role.DIRECTOR))
            self.tokens = {
                role: hand_out(state, lambda it: ledger.execute(it, SERVER), "", role, role).token
                for role in (Role.DIRECTOR, Role.JUDGE, Role.PROCTOR, Role.STATION)
            }
            self.prepared = state.seq
            sheet = RoundBooklet(state, state.rounds[ROUND]).sheets(1)[0]
        self._page = Image.open(io.BytesIO(scanned(print_page(sheet)))).convert("L")
        self._photos = {right: photo(right=right) for right in (True, False)}
        self._blur = _jpeg(Image.effect_noise((16, 12), 20))

    def picture(self, right, dice):
        """Most are small and unreadable, which costs a worker little and the log as much."""
        return (self._photos[right] if dice.random() < 0.02 else self._blur) + dice.randbytes(12)

    def page(self, dice):
        """A stack's pages are told apart by their pixels."""
        page = self._page.copy()
        page.paste(Image.frombytes("L", (16, 16), dice.randbytes(256)))
        return _jpeg(page)


def _jpeg(image):
    image.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
