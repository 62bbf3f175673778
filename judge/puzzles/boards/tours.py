"""Finding a loop through given cells, for answers that earn credit without showing theirs."""

from collections.abc import Collection, Iterable, Mapping

from judge.puzzles.boards.sites import Cell, Edge, edge
from judge.refusal import Refusal

MOST_CONFLICTS = 20_000
_TOUR = """
    { go(A,B) : link(A,B) } = 1 :- cell(A).
    :- cell(B), not 1 { go(A,B) } 1.
    :- go(A,B), go(B,A).
    :- drawn(A,B), not go(A,B), not go(B,A).
    reached(B) :- go(0,B).
    reached(B) :- go(A,B), reached(A).
    :- cell(A), not reached(A).
    #show go/2.
"""


class Undecided(Refusal):
    """Giving up a search is no verdict."""


def close_tour(
    cells: Collection[Cell], neighbours: Mapping[Cell, Iterable[Cell]], begun: Iterable[Edge] = ()
) -> list[Edge] | None:
    """A loop on a square grid through just these cells with the links `begun`, if there is one."""
    import clingo  # Slow to load, and few answers need it.

    order, drawn = sorted(cells), set(begun)
    number = {cell: n for n, cell in enumerate(order)}
    links = [(a, b) for a in order for b in neighbours[a] if b in number]
    if not drawn <= set(links) or 2 * sum(sum(cell) % 2 for cell in order) != len(order):
        return None
    facts = [f"cell(0..{len(order) - 1})."]
    for name, pairs in (("link", links), ("drawn", drawn)):
        facts += (f"{name}({number[a]},{number[b]})." for a, b in pairs)
    control = clingo.Control([f"--solve-limit={MOST_CONFLICTS}", "--warn=none"])
    control.add("".join(facts) + _TOUR)
    control.ground([("base", [])])
    with control.solve(yield_=True) as search:
        for model in search:
            steps = (it.arguments for it in model.symbols(shown=True))
            return sorted(edge(order[a.number], order[b.number]) for a, b in steps)
        if search.get().unknown:
            raise Undecided("it could not be worked out whether a loop fits")
    return None
