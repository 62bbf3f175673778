"""Printing, for `hall print` and the Setup page alike."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from hall.paper.booklets.contents import in_own_booklets
from hall.paper.printing import runs
from hall.paper.printing.orders import Order, Printed, stem_of
from hall.paper.printing.pools import pooled
from hall.paper.printing.sheets import save_pdf
from hall.paper.printing.wanted import Saved, Wanted
from judge.playoff.heat import Heat
from judge.playoff.plan import matches
from judge.refusal import Refusal
from judge.rounds.round import Round
from judge.setup.printing import RecordPrinting
from judge.setup.trial import withheld
from judge.state import State
from scanner.sheets import PAPERS


def print_papers(
    folder: Path, state: State, wanted: Wanted, tell: Callable[[str], None], target: Path | None
) -> Iterator[Saved]:
    """The caller logs the runs."""
    if wanted.what == "stale":
        if target:
            raise Refusal("each paper makes its own file, so --stale goes without -o")
        yield from _stale(Order(folder, state, PAPERS[wanted.paper], tell))
        return
    turn = [it for it in state.heats.values() if it.turn and it.turn == wanted.heat]
    heat = turn[0] if turn else None if wanted.heat is None else _heat(state, wanted.heat)
    round_ = None if wanted.round is None else _round(state, wanted.round)
    chosen = wanted.competitor, wanted.puzzle, wanted.copy_number, wanted.spares or 0
    order = Order(folder, state, PAPERS[wanted.paper], tell, heat, round_, *chosen)
    order = replace(order, layout=wanted.layout, url=wanted.url)
    order = replace(order, turn=turn[0].turn if turn[1:] else "")
    if wanted.what == "sheets" and wanted.layout and (cause := withheld(state, wanted.layout)):
        raise Refusal(
            f"{cause}; print the trial that way (--trial --layout {wanted.layout}), fill it in, "
            "and give its scan to `hall trial` or the Setup page"
        )
    sheets, narrowed = wanted.what == "sheets", chosen[:2] != (None, None)
    if target and sheets and len(order.rounds) + bool(order.heats) > 1:
        raise Refusal("each round makes its own file, so -o needs --round or --heat")
    if target and wanted.what == "returned" and wanted.competitor is None:
        raise Refusal("each entrant has a file, so -o needs --competitor")
    theirs = list(order.left_to_booklets()) if sheets else []
    for warning in superseded(folder, state) if theirs else ():
        tell(warning)
    saved = None
    for saved in _saved(order, wanted.what, target):
        yield saved
    if (
        sheets
        and not (heat or round_ or narrowed)
        and state.playoff.plan
        and not state.playoff.draw
    ):
        tell("The play-off is not drawn yet. Print its heats then, with --heat.")
    if sheets and not (heat or round_ or narrowed) and pooled(state):
        if saved is None and not theirs:
            raise Refusal("the play-off's puzzles are picked from a pool; print that with --pool")
        tell("Print the puzzles that players pick from with --pool.")
    if saved is None:
        nobody = "no round or heat has that competitor and that puzzle"
        raise Refusal(" ".join(theirs) or (nobody if narrowed else "nobody has a place in it yet"))
    for advice in theirs:
        tell(advice)


def _saved(order: Order, what: str, target: Path | None = None) -> Iterator[Saved]:
    for printed in getattr(order, what)():
        path = target or order.folder / f"{printed.stem}.pdf"
        save_pdf(path := path.with_stem(path.stem + printed.extra), printed.pdf)
        made = list(_runs(order, what, printed))
        yield Saved(path, printed.count, printed.of, printed.advice.strip(), made)


def _stale(whole: Order) -> Iterator[Saved]:
    """Just what has changed since it was printed, and the sheets of those who came later."""

    def of(played: runs.Played | None) -> Order:
        heat, round_ = (None, played) if isinstance(played, Round) else (played, None)
        return replace(whole, heat=heat, round=round_)

    state = whole.state
    sheets = runs.stale_sheets(whole.folder, state)
    orders = [("sheets", replace(of(played), lacking=short)) for played, short in sheets]
    orders += [(what, of(it)) for what, it in runs.stale_papers(state, *runs.to_come(state))]
    if not orders:
        whole.tell("Nothing that was printed is out of date.")
    for what, order in orders:
        yield from _saved(order, what)


def _heat(state: State, key: str) -> Heat:
    plan = state.playoff.plan
    named = (it for it in (matches(plan) if plan else ()) if key in (it.id, it.turn))
    if key not in state.heats and any(it.stage.picked_by for it in named):
        raise Refusal(f"{key!r} has no puzzle until one is picked; print the pool with --pool")
    return state.heat(key)


def _round(state: State, name: str) -> Round:
    """By the number on its booklets, or else by its id."""
    return next((it for it in state.rounds.values() if it.plan.label == name), None) or state.round(
        name
    )


def _runs(order: Order, what: str, printed: Printed) -> Iterator[RecordPrinting]:
    only = order.holders
    if what == runs.TRIAL:
        yield RecordPrinting(paper=what, title="the trial page", parts={}, holders={})
    if what == runs.POOL:
        yield runs.pool_printed(order.state, filter(order.prints, pooled(order.state)))
    if what in runs.PAPERS and not only:
        scope = order.heats if order.turn else [order.round or order.heat]
        yield from (runs.paper_printed(order.state, what, it) for it in scope)
    parts = [str(number) for number in order.state.puzzles if order.prints(number)]
    parts += [runs.COVER] * (printed.of == "booklet")
    if printed.own:
        parts, only = printed.own
    for played in printed.covers:
        yield runs.sheets_printed(order.state, played, parts, only, printed.layout)


def superseded(folder: Path, state: State) -> Iterator[str]:
    """Our PDFs of rounds that have since moved to the organiser's own booklet.

    None is deleted, since the organiser's own file may have its name.
    """
    theirs = in_own_booklets(folder, state)
    for round_ in state.rounds.values():
        path, moved = folder / f"{stem_of(round_)}.pdf", theirs.keys() & round_.plan.places
        if moved and path.exists() and runs.was_printed(state, round_):
            yield f"Do not print {path}: your own booklet takes its place."
