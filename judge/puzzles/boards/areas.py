"""Connected areas of a board."""

from collections.abc import Collection, Iterable, Mapping

from judge.puzzles.boards.sites import Cell, Edge


def areas(cells: Collection[Cell], neighbours: Mapping[Cell, Iterable[Cell]]) -> list[list[Cell]]:
    """The connected parts of these cells, each starting at its first cell in reading order."""
    left = set(cells)
    found = []
    for start in sorted(left):
        if start not in left:
            continue
        left.remove(start)
        area = [start]
        for cell in area:
            for other in neighbours[cell]:
                if other in left:
                    left.remove(other)
                    area.append(other)
        found.append(area)
    return found


def joined_by(links: Iterable[Edge], cells: Iterable[Cell] = ()) -> dict[Cell, list[Cell]]:
    """Each cell's neighbours along these links."""
    neighbours: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
    for a, b in links:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    return neighbours


def distances(
    start: Cell,
    neighbours: Mapping[Cell, Iterable[Cell]],
    within: int,
    avoid: Collection[Cell] = (),
) -> dict[Cell, int]:
    """The cells at most `within` steps away, with the steps to each."""
    found = {start: 0}
    queue = [start]
    for cell in queue:
        if found[cell] < within:
            for other in neighbours[cell]:
                if other not in found and other not in avoid:
                    found[other] = found[cell] + 1
                    queue.append(other)
    return found


def walk(neighbours: Mapping[Cell, Collection[Cell]], start: Cell) -> list[Cell]:
    """The cells of an unbranched path from one end, or of a loop from any cell."""
    route = {start: None}
    cell = start
    while onward := [other for other in neighbours[cell] if other not in route]:
        cell = onward[0]
        route[cell] = None
    return list(route)
