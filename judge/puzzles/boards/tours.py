"""Finding a loop through given cells, for answers that earn credit without showing theirs."""

from collections.abc import Collection, Iterable, Mapping

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.sites import Cell, Edge, edge

MOST_GUESSES = 2000


def close_tour(
    cells: Collection[Cell], neighbours: Mapping[Cell, Iterable[Cell]], begun: Iterable[Edge] = ()
) -> list[Edge] | None:
    """A loop on a square grid through just these cells that has the links `begun`.

    None if there is none, or if it takes more guesses than a puzzle with one solution leaves.
    """
    inside, drawn = set(cells), set(begun)
    possible = {edge(a, b) for a in inside for b in neighbours[a] if b in inside}
    if not drawn <= possible or 2 * sum(sum(cell) % 2 for cell in inside) != len(inside):
        return None
    at = {a: [edge(a, b) for b in others] for a, others in joined_by(possible, inside).items()}
    stack = [(drawn, possible, list(inside))]
    for _ in range(MOST_GUESSES):
        if not stack:
            break
        drawn, possible, changed = stack.pop()
        if not _settle(at, drawn, possible, changed):
            continue
        # A loop that closes early is cut off from the other cells.
        if len(areas(inside, joined_by(possible, inside))) != 1:
            continue
        if drawn == possible:
            return sorted(drawn)
        link = min(possible - drawn)
        stack.append((set(drawn), possible - {link}, list(link)))
        stack.append((drawn | {link}, possible, list(link)))
    return None


def _settle(
    at: Mapping[Cell, list[Edge]], drawn: set[Edge], possible: set[Edge], changed: list[Cell]
) -> bool:
    """Draw and strike out what two links at each cell call for. False if a cell cannot have two."""
    while changed:
        links = [link for link in at[changed.pop()] if link in possible]
        undecided = [link for link in links if link not in drawn]
        if len(links) < 2 or len(links) - len(undecided) > 2:
            return False
        if len(links) == 2:
            drawn.update(undecided)
        elif len(links) - len(undecided) == 2:
            possible.difference_update(undecided)
        else:
            continue
        changed += (cell for link in undecided for cell in link)
    return True
