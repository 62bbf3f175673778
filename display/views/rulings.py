"""What the director may rule on in a heat, and what a ruling would change."""

from collections.abc import Iterator

from display.feed import View
from display.views.race import race_time, verdict_word
from judge.championship.state import State
from judge.playoff.heat import Heat
from judge.playoff.ranking import standings


def rulings_view(state: State, heat: Heat) -> View:
    return {
        "sheets": [
            {
                "submission": it.number,
                "competitor": it.competitor,
                "title": state.puzzles[it.puzzle].title,
                "handed_in": race_time(heat.race_ms(it.hand_at)),
                "verdict": verdict_word(it.correct),
            }
            for lane in heat.lanes.values()
            for it in lane.attempts
            if not it.open
        ],
        "cards": [
            {
                "competitor": lane.competitor,
                "hands": [
                    {"hand_ms": heat.race_ms(it.claimed_at or it.hand_at), "correct": it.correct}
                    for it in lane.attempts
                ],
            }
            for lane in heat.lanes.values()
        ],
        "puzzles": list(heat.puzzles),
        "reserves": [state.puzzles[number].title for number in heat.unused_reserves],
    }


def consequences(state: State, trial: State, now: int) -> Iterator[str]:
    """How the heats differ after a ruling, in sentences."""
    for key, old in state.heats.items():
        if (new := trial.heats.get(key)) is None:
            yield f"{old.name} is no longer played."
            continue
        for was, puzzle in zip(old.puzzles, new.puzzles, strict=True):
            if was != puzzle:
                yield f"{state.puzzles[puzzle].title} replaces {state.puzzles[was].title}."
        before, after = _positions(state, old, now), _positions(trial, new, now)
        for number in after | before:
            name = state.name_of(number)
            if number not in after:
                yield f"{name} no longer plays in {new.name}."
            elif number not in before:
                yield f"{name} goes into {new.name}."
            elif old.started_at is None:
                if new.started_at is not None:
                    yield f"{name}: {after[number]}."
            else:
                if before[number] != after[number]:
                    yield f"{name}: {after[number]} (was {before[number]})."
                hands = old.lanes[number].attempts
                if void := sum(trial.attempts[it.number].void for it in hands):
                    yield f"{void} of {name}'s hands will no longer count."
        if old.ended_at is not None and new.ended_at is None:
            yield f"{old.name} reopens, paused."
        elif old.ended_at is None and new.ended_at is not None:
            yield f"{old.name} ends."


def _positions(state: State, heat: Heat, now: int) -> dict[int, str]:
    told = {}
    for row in standings(heat, now):
        lane = heat.lanes[row.competitor]
        words = [f"place {row.place}"]
        if row.finish_ms is not None:
            words.append(f"finished at {race_time(row.finish_ms)}")
        elif puzzle := heat.puzzle_of(lane):
            words.append(f"{row.solved} solved, on {state.puzzles[puzzle].title}")
        if lane.penalty_ms:
            words.append(f"with a penalty of {lane.penalty_ms / 1000:g} s")
        told[row.competitor] = ", ".join(words)
    return told
