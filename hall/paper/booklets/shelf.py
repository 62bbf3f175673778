"""Taking a booklet into an event folder, and checking it against the event's puzzles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hall.folder.puzzles import told_as
from hall.folder.templates import BOOKLETS, PRINTED, kept_at
from hall.paper.booklets.contents import PLACES, found_in_booklets
from hall.paper.booklets.places import Places, places_text
from judge.files.writing import write_whole
from judge.puzzles.formats import parse
from judge.puzzles.reading import Template
from judge.refusal import Refusal
from judge.state import State
from scanner.booklets.document import Booklet
from scanner.booklets.finding import SMALLEST_CELL, snap
from scanner.booklets.placing import place
from scanner.booklets.preview import Shown, preview
from scanner.booklets.proofreading import Proof, proofread
from scanner.booklets.stamping import Grid

SOURCE = "booklet.pdf"
_UNSTORABLE = re.compile(  # On Windows, to which an event's folder may be copied.
    r'[/\\:*?"<>|\x00-\x1f]|^$|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)', re.IGNORECASE
)


@dataclass(frozen=True)
class Checked:
    booklet: Booklet
    grids: list[Grid]
    """In the order of the pages."""
    proofs: dict[int, Proof]


def home_of(folder: Path, state: State, name: str | None) -> Path:
    """The folder of a booklet. It needs no name if it is the only one."""
    homes = {it.parent.name: it.parent for it in sorted((folder / BOOKLETS).glob(f"*/{SOURCE}"))}
    homes |= {it: folder / BOOKLETS / it for it in state.booklets}
    if not homes:
        raise Refusal("has no booklet; run `hall booklet add` first", str(folder))
    if name is None and len(homes) == 1:
        return next(iter(homes.values()))
    if name not in homes:
        raise Refusal(f"name one of its booklets: {', '.join(homes)}", str(folder))
    return homes[name]


def check_name(name: str) -> None:
    if _UNSTORABLE.search(name) or name.lower() == PRINTED.name:
        raise Refusal(f"a booklet cannot be called {name!r}; choose another with --name")


def add_booklet(
    folder: Path, state: State, source: Path, name: str, puzzles: Sequence[int]
) -> tuple[Path, list[int]]:
    """Keep the PDF and write its places. Gives its folder, and the puzzles that were not found."""
    check_name(name)
    if name in state.booklets:
        raise Refusal(f"another booklet is called {name!r}; choose a name with --name")
    booklet, home = Booklet(source), folder / BOOKLETS / name
    titles = {
        it: f"{state.puzzles[it].title} {Path(state.puzzles[it].file).stem}" for it in puzzles
    }
    found = place(booklet, {number: _template(state, number) for number in puzzles}, titles)
    missing = [number for number in puzzles if number not in found]
    order = sorted(found, key=lambda it: (found[it].page, found[it].box.top)) + missing
    text = places_text({state.puzzles[it].file: found.get(it) for it in order}).encode()
    if (home / PLACES).exists() and (old := (home / PLACES).read_bytes()) != text:
        count = len(list(home.glob("places-before-*.toml")))
        write_whole(home / f"places-before-{count + 1}.toml", old)  # It may hold corrections.
    write_whole(home / SOURCE, source.read_bytes())
    write_whole(home / PLACES, text)
    if not found:
        _previews(home, booklet, [])
    return home, missing


def check_booklet(home: Path, state: State) -> Checked:
    """Proofread the grids at their places, and draw the previews."""
    booklet = Booklet(home / SOURCE)
    places = Places(home / PLACES, state, booklet)
    grids, proofs = [], {}
    shown: list[Shown] = []
    for number, given in sorted(places.spots.items(), key=lambda it: (it[1].page, it[1].box.top)):
        template = _template(state, number)
        if min(given.cell(template.drawing)) < SMALLEST_CELL:
            places.refuse(number, f"its cells would be under {SMALLEST_CELL:g} mm")
        spot = given if number in places.exact else snap(booklet, template, given)
        if spot is None:
            _previews(home, booklet, [*shown, Shown("No such grid here", template, given, ())])
            places.refuse(
                number,
                f"no grid of its shape is at that place; see page-{given.page + 1}.png, "
                "and correct the place or, if it is right, add `exact = true`",
            )
        grids.append(Grid(number, state.puzzles[number].revision, template, spot))
        proofs[number] = proofread(booklet, template, spot)
        label = f"{number}: {state.puzzles[number].genre}"
        shown.append(Shown(label, template, spot, proofs[number].differences))
    _previews(home, booklet, shown)
    return Checked(booklet, grids, proofs)


def unplaced(folder: Path, state: State, checked: Checked) -> list[str]:
    """The other puzzles of a booklet's heats and rounds that no booklet has been printed with."""
    sets = [it.puzzles for it in state.heats.values()]
    sets += [tuple(it.plan.places) for it in state.rounds.values()]
    sets = [it for it in sets if checked.proofs.keys() & set(it)]
    others = {n: state.puzzles[n] for it in sets for n in it if n not in checked.proofs}
    others = {n: it for n, it in others.items() if n not in found_in_booklets(state)}
    return [told_as(it) for it in others.values() if not kept_at(folder, it.fingerprint).exists()]


def _template(state: State, number: int) -> Template:
    return parse(state.puzzles[number].text, state.puzzles[number].file).puzzle.template()


def _previews(home: Path, booklet: Booklet, shown: Sequence[Shown]) -> None:
    for stale in home.glob("page-*.png"):
        stale.unlink()
    for page in range(len(booklet)):
        picture = preview(booklet, page, [it for it in shown if it.spot.page == page])
        (home / f"page-{page + 1}.png").write_bytes(picture)
