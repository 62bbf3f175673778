"""Who sits where: desk labels, seating lists and proctors' cards."""

from collections.abc import Iterator

from hall.paper.printing.wording import by_desk, desk_of, facts_of, seated, team_of, title_of
from judge.engine.clock import exact_face
from judge.people.entrants import Competitor, Team
from judge.playoff.heat import Heat
from judge.rounds.round import Round
from judge.state import State
from scanner.sheets.lists import Label, Table

Seated = Competitor | Team
DESKS_ON_A_CARD = 20
_WRITING_ROW = 10.0
_HANDS_ON_A_CARD = 20


def in_the_hall(state: State, round_: Round | None) -> list[Seated]:
    """A round's entrants, or everyone and then every team."""
    if round_:
        return seated(state, round_)
    everyone = by_desk(state.competitors.values()) + by_desk(state.teams.values())
    return [it for it in everyone if it.number not in state.disqualified]


def in_the_heat(state: State, heat: Heat) -> list[Seated]:
    """At their desks in the heat, which are not their desks in the rounds."""
    return by_desk(
        who.model_copy(update={"desk": it.desk})
        for it in heat.lanes.values()
        if (who := state.entrant(it.competitor))
    )


def labels(state: State, entrants: list[Seated]) -> Iterator[Label]:
    for it in entrants:
        seat, group = (
            ("Table", it.country) if isinstance(it, Team) else ("Desk", team_of(state, it))
        )
        detail = " · ".join(filter(None, (group, f"number {it.number}")))
        yield Label(f"{seat} {desk_of(it) or '____'}", it.name, detail)


def seating(state: State, entrants: list[Seated]) -> Iterator[Table]:
    """By team for the door, and by desk for the hall."""
    people = [it for it in entrants if isinstance(it, Competitor)]
    columns = (("Desk", 1), ("Number", 1.2), ("Name", 5), ("Team", 4))
    rows = [(desk_of(it), str(it.number), it.name, team_of(state, it)) for it in people]
    by_team = sorted(rows, key=lambda row: (not row[3], row[3].casefold(), row[2].casefold()))
    yield Table("Seating, by team", "", columns, by_team)
    yield Table("Seating, by desk", "", columns, rows)
    teams = [it for it in entrants if isinstance(it, Team)]
    yield Table(
        "Tables for team rounds",
        "",
        (("Table", 1), ("Number", 1.2), ("Team", 5), ("Captain", 4)),
        [(desk_of(it), str(it.number), it.name, it.captain) for it in teams],
    )


def round_cards(state: State, round_: Round) -> Iterator[Table]:
    plan, entrants = round_.plan, seated(state, round_)
    note = (
        f'{facts_of(plan)}\nAt "finished", write the time left on the hall clock, as minutes and '
        "seconds, here and on the cover. Then take the booklet. They may leave only with more "
        f"than {exact_face(plan.leave_ms)} left. Whoever leaves early cannot come back."
    )
    phases = sorted({item.phase for item in plan.items})[:-1]
    if phases:
        note += " Take in each phase, and tick it, before you hand out the next."
    columns = (
        ("Table" if plan.teams else "Desk", 1),
        ("Number", 1.3),
        ("Name", 4),
        *((f"P{phase}", 0.6) for phase in phases),
        ("Time left", 1.7),
        ("Collected", 1.5),
        ("Late, left, warned", 3),
    )
    for first in range(0, len(entrants), DESKS_ON_A_CARD):
        rows = [
            (desk_of(it), str(it.number), it.name, *[""] * (len(columns) - 3))
            for it in entrants[first : first + DESKS_ON_A_CARD]
        ]
        title = f"{title_of(plan)}, card {first // DESKS_ON_A_CARD + 1}"
        yield Table(title, note, columns, rows, _WRITING_ROW)


def heat_cards(state: State, heat: Heat) -> Iterator[Table]:
    """The starts, then a card for each desk, to go on by stopwatch if the network fails."""
    settings, lanes = heat.settings, sorted(heat.lanes.values(), key=lambda it: it.start_ms)
    ending = f"The heat ends with {settings.finishers} finisher{'s' * (settings.finishers > 1)}"
    if settings.time_limit_ms:
        ending += f", or at {exact_face(settings.time_limit_ms)}"
    yield Table(
        f"{heat.name}: starts",
        f"Start every stopwatch together, at the first start, and stop them in a pause. {ending}. "
        'Afterwards the director types in the desks\' cards, under "Stopwatch times".',
        (("Start", 1.5), ("Desk", 1), ("Seed", 1), ("Name", 5), ("Finished at", 2)),
        [
            (exact_face(it.start_ms), str(it.desk), str(it.seed), state.name_of(it.competitor), "")
            for it in lanes
        ],
        _WRITING_ROW,
    )
    minute = exact_face(settings.minute_ms)
    heads = ("Puzzle", "Hand raised at", f"Verdict at (+{minute})", "Right or wrong", "Initials")
    for lane in sorted(lanes, key=lambda it: it.desk):
        yield Table(
            f"Desk {lane.desk}: {state.name_of(lane.competitor)} "
            f"starts at {exact_face(lane.start_ms)}",
            f"{heat.name}, {len(heat.puzzles)} puzzles in order. If the network fails, go on by "
            "stopwatch. Write a line for each raised hand, and take the sheet to a judge. Give "
            f"the verdict {minute} after the hand, and no sooner: if right, the next puzzle; if "
            "wrong, the same one back. Never say where a mistake is.",
            [(head, 1) for head in heads],
            [[""] * len(heads)] * max(_HANDS_ON_A_CARD, 2 * len(heat.puzzles)),
            _WRITING_ROW,
        )
