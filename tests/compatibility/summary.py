"""What a state amounts to, in the terms of the recorded histories."""

import json

from judge.playoff.ranking import standings
from judge.results.standings import results


def summary_of(state):
    tables = [_table(it) for it in (results(state), state.frozen)]
    found = {
        "tables": tables,
        "people": sorted(state.competitors) + sorted(state.teams),
        "disqualified": sorted(state.disqualified),
        "rounds": {key: _round(it, state.at) for key, it in state.rounds.items()},
        "heats": {key: _heat(it, state.at) for key, it in state.heats.items()},
        "draw": [state.playoff.draw is not None, sorted(state.playoff.withdrawn)],
        "podiums": {key: [it.place for it in its] for key, its in state.show.podiums.items()},
        "tokens": {key[:6]: it.number for key, it in state.tokens.items()},
        "queries": [[reply.stage for reply in it.steps] for it in state.queries.values()],
        "spares": state.spares,
        "strays": sorted(it.picture[:6] for it in state.strays.values()),
    }
    return json.loads(json.dumps(found, default=str))


def _table(found):
    rows = (*found.competitors, *found.teams) if found else ()
    return [[it.entrant, it.total, it.rank, it.official_rank, it.final_rank] for it in rows]


def _round(it, at):
    marked = {
        number: [
            {item: mark.outcome for item, mark in booklet.marks.items()},
            booklet.finished_ms,
            booklet.doubted,
            booklet.handed_ms,
            [note.conduct for note in booklet.notes.values()],
            booklet.absent,
            booklet.zeroed,
        ]
        for number, booklet in it.booklets.items()
    }
    runs = {
        team: [run.session, len(run.steps), run.stopwatch_ms] for team, run in it.floor.runs.items()
    }
    return {
        "clock": [it.phase, it.round_ms(at), it.extra_ms, it.outage is not None],
        "marking": [it.finalised, it.returned_at, it.rulings],
        "booklets": {number: facts for number, facts in marked.items() if any(facts)},
        "floor": [it.floor.started_at, sorted(it.floor.closed), runs],
    }


def _heat(it, at):
    lanes = {
        number: [lane.withdrawn, lane.credit_ms, lane.start_ms]
        + [
            [
                a.number,
                a.puzzle,
                a.correct,
                a.lost_ms,
                len(a.scans),
                a.decision and a.decision.correct,
            ]
            for a in lane.attempts
        ]
        for number, lane in it.lanes.items()
    }
    places = [[s.competitor, s.place, s.solved, s.finish_ms] for s in standings(it, at)]
    # Format 1 paused a heat for as long as its time down was not settled.
    phase = "outage" if it.outage else it.phase
    return {"clock": [phase, it.opened], "puzzles": it.puzzles, "lanes": lanes, "places": places}
