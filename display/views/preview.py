"""What a command would change: in the heats, the marks, the people and the standings."""

import hashlib
from collections.abc import Container, Iterator
from typing import NamedTuple

from typing_extensions import TypedDict

from judge.engine.actors import Actor
from judge.engine.clock import exact_face, face
from judge.engine.fold import preview
from judge.engine.messages import Command
from judge.marking.queries import stage_of
from judge.playoff.heat import Heat
from judge.playoff.ranking import standings
from judge.results.adjusting import named
from judge.results.ranks import Results, exact
from judge.results.standings import results
from judge.rounds.booklet import Booklet
from judge.rounds.round import Round
from judge.state import State

_MOST_THROUGH = 64
_Facts = dict[tuple[object, ...], tuple[str, str]]
"""By a key of its own, what each is about and what is so."""


class Move(TypedDict):
    """Each list holds the figure before and the figure after."""

    entrant: int
    name: str
    total: list[str]
    gain: str
    rank: list[int | None]
    official: list[int | None]


class Effects(TypedDict):
    told: list[str]
    changes: list[str]
    moves: list[Move]
    warnings: list[str]
    decisive: bool
    """Whether points or places change, or anything that they will rest on."""


class Outlook(NamedTuple):
    facts: _Facts
    results: Results


def outlook(state: State, now: int, touched: Container[int]) -> Outlook:
    facts: _Facts = {}
    for heat in state.heats.values():
        facts |= _of_heat(state, heat, now)
    for key, round_ in state.rounds.items():
        for entrant, booklet in round_.booklets.items():
            for item, mark in booklet.marks.items() if id(booklet.marks) in touched else ():
                about = f"{state.name_of(entrant)}, {round_.plan.name}, puzzle {item}"
                facts["mark", key, entrant, item] = about, str(mark)
            if any(id(it) in touched for it in (booklet, booklet.notes, booklet.hints)):
                facts |= _of_booklet(state, round_, booklet)
    for query in state.queries.values():
        facts["query", query.number] = f"Query {query.number}", stage_of(state, query)
    for number in state.disqualified:
        facts["disqualified", number] = state.name_of(number), "disqualified"
    for seq, it in state.adjustments.items():
        facts["adjusted", seq] = named(state, it.entrants), f"adjusted by {it.points:+f}"
    for key, through in state.cuts.items():
        names = named(state, tuple(sorted(through)), _MOST_THROUGH)
        facts["cut", key] = state.programme.rounds[key].name, f"played by {names}"
    for table in (state.competitors, state.teams):
        for number, who in table.items() if id(table) in touched else ():
            said = (f"{key} {value}" for key, value in who if value not in (None, "", ()))
            facts["entrant", number] = who.name, ", ".join(said)
    return Outlook(facts, results(state))


def _of_booklet(state: State, round_: Round, booklet: Booklet) -> _Facts:
    about = f"{state.name_of(booklet.entrant)}, {round_.plan.name}"
    facts = {
        "time": booklet.finished_ms is not None and f"finished at {face(booklet.finished_ms)}",
        "doubt": booklet.doubted and f"{face(booklet.doubted.ms)} in question",
        "typed": booklet.typed and f"{booklet.typed.points:f} typed for the puzzles",
        "hints": bool(booklet.hints) and f"hints: {len(booklet.hints)}",
        "zero": booklet.zeroed and "given zero",
        "absent": booklet.absent and "absent",
    }
    return {(key, round_.plan.id, booklet.entrant): (about, it) for key, it in facts.items() if it}


def _of_heat(state: State, heat: Heat, now: int) -> _Facts:
    facts: _Facts = {}
    if heat.started_at is not None:
        facts["heat", heat.id] = heat.name, heat.phase
    for row in sorted(standings(heat, now), key=lambda it: heat.lanes[it.competitor].seed):
        lane, name = heat.lanes[row.competitor], state.name_of(row.competitor)
        words = [f"place {row.place}"]
        if heat.started_at is None:
            words = [f"playing in {heat.name}"]
        elif row.finish_ms is not None:
            words.append(f"finished at {exact_face(row.finish_ms)}")
        elif puzzle := heat.puzzle_of(lane):
            words.append(f"{row.solved} solved")
            words += [f"on {state.puzzles[puzzle].title}"] * (heat.ended_at is None)
        words += ["withdrawn"] * lane.withdrawn
        if lane.credit_ms:
            words.append(f"with a credit of {lane.credit_ms / 1000:g} s")
        if lane.penalty_ms:
            words.append(f"with a penalty of {lane.penalty_ms / 1000:g} s")
        facts["lane", heat.id, row.competitor] = name, ", ".join(words)
        if heat.started_at is not None:
            facts["hands", heat.id, row.competitor] = (
                f"{name}'s hands that count",
                str(len(lane.attempts)),
            )
    return facts


def preview_view(state: State, command: Command, actor: Actor, now: int) -> tuple[Effects, str]:
    """With a digest, which differs once the command would do something else."""
    told, before, after = preview(state, command, actor, now, lambda it: outlook(state, now, it))
    changes, moves = list(_changes(before.facts, after.facts)), list(_moves(before, after))
    # Ranks and totals move whenever another round is marked, which makes no preview stale.
    gains = sorted((it["entrant"], it["gain"]) for it in moves if it["gain"] != "0")
    seal = hashlib.sha256(repr((told, changes, gains)).encode()).hexdigest()[:16]
    warnings = list(_warnings(state)) if moves else []
    return Effects(
        told=told,
        changes=changes,
        moves=moves,
        warnings=warnings,
        decisive=_decisive(before, after, bool(moves)),
    ), seal


def _decisive(before: Outlook, after: Outlook, moved: bool) -> bool:
    """Until something has been played, no rank and no lane is a result."""
    known = before.facts | after.facts
    changed = (key for key in known if before.facts.get(key) != after.facts.get(key))
    if moved and (before.results.rounds or after.results.rounds):
        return True
    return any(
        ("hands", *about) in known if kind == "lane" else kind not in ("entrant", "query", "heat")
        for kind, *about in changed
    )


def _changes(before: _Facts, after: _Facts) -> Iterator[str]:
    for key, (about, _) in (before | after).items():
        was, now = (it[key][1] if key in it else None for it in (before, after))
        if now is None:
            yield f"{about}: no longer {was}."
        elif was != now:
            yield f"{about}: {now}" + (f" (was {was})." if was else ".")


def _moves(before: Outlook, after: Outlook) -> Iterator[Move]:
    """Everyone whose points or rank differ, competitors first."""
    was = {row.entrant: row for row in (*before.results.competitors, *before.results.teams)}
    for new in (*after.results.competitors, *after.results.teams):
        old = was.get(new.entrant, new)
        ranks = [it.rank for it in (old, new)]
        official = [it.final_rank or it.official_rank for it in (old, new)]
        if old.total != new.total or len(set(ranks)) > 1 or len(set(official)) > 1:
            yield {
                "entrant": new.entrant,
                "name": new.name,
                "total": [f"{exact(it.total):f}" for it in (old, new)],
                "gain": f"{exact(new.total - old.total):f}",
                "rank": ranks,
                "official": official,
            }


def _warnings(state: State) -> Iterator[str]:
    if state.playoff.draw:
        yield "A play-off has been drawn. Look at its seeding on the Play-offs page afterwards."
    for round_ in (it for it in state.rounds.values() if it.floor.runs):
        yield f"The final of {round_.plan.name} has been drawn. Check who qualifies afterwards."
    if state.frozen:
        yield "The standings are frozen, so the public will see this only when they are revealed."
