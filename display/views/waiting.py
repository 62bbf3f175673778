"""What waits on other pages than the director's, each with the page that deals with it."""

from collections import Counter
from collections.abc import Iterator
from urllib.parse import urlencode

from typing_extensions import TypedDict

from display.views.agreement import changed_since_finalised, key_questions
from judge.marking.finalising import expected, obstacles, unknown
from judge.marking.queries import QueryStage, open_queries, queries_close, stage_of
from judge.marking.settling import Gap
from judge.marking.trust import unreviewed
from judge.rounds.booklet import Outcome
from judge.rounds.round import Round
from judge.state import State

_MARKING: dict[Outcome | Gap, tuple[str, str, str]] = {
    Outcome.MINOR_PROPOSED: ("minor mistake", "for you to decide", "/marking"),
    Gap.DOUBTFUL: ("doubtful answer", "for a judge", "/marking"),
    Gap.DOUBLED: ("answer", "with two different sheets", "/marking"),
    Gap.MISSING: ("answer", "with no page yet", "/marking"),
    Gap.ENTERED_ONCE: ("mark", "waiting for a second entry", "/entry"),
}


class Task(TypedDict):
    about: str
    text: str
    link: str
    overdue: bool


def waiting(state: State, now: int) -> list[Task]:
    """What is overdue comes first, and then the order is the schedule's."""
    found = [item for round_ in state.rounds.values() for item in _round(state, round_, now)]
    return sorted(found, key=lambda item: not item["overdue"])


def _round(state: State, round_: Round, now: int) -> Iterator[Task]:
    def item(text: str, page: str, overdue: bool = False) -> Task:
        link = f"{page}?{urlencode({'round': round_.plan.id})}"
        return {"about": round_.plan.name, "text": text, "link": link, "overdue": overdue}

    if doubted := sum(1 for it in round_.booklets.values() if it.doubted):
        yield item(f"{counted(doubted, 'finish time')} in question", "/rounds")
    stages = Counter(
        stage_of(state, it) for it in open_queries(state) if it.round == round_.plan.id
    )
    closes = queries_close(round_)
    raised = stages[QueryStage.RAISED]
    for count, whom in ((stages.total() - raised, "you to decide"), (raised, "a judge")):
        if count:
            text = f"{count} {'query' if count == 1 else 'queries'} for {whom}"
            yield item(text, "/queries", closes is not None and now > closes)
    for number in changed_since_finalised(state, round_) if round_.finalised else ():
        text = f"the key of puzzle {number} has changed: rejudge its readings, or reopen the round"
        yield item(text, "/queries")
    for question in key_questions(state, round_) if round_.sat else ():
        yield item(question["text"], "/marking", question["case"] == "against")
    entered_later = round_.started_at is None and round_.sat
    if round_.finalised or not (round_.ended_at is not None or entered_later):
        return
    if not any(it.scans or it.marks or it.entries for it in round_.booklets.values()):
        yield item("ended, and nothing is scanned or entered yet", "/marking")
        return
    yield from (item(text, "/marking") for text in _warnings(state, round_))
    counts = Counter(how for _, _, how in expected(state, round_))
    marking = [
        item(f"{counted(counts[how], noun)} {words}", page)
        for how, (noun, words, page) in _MARKING.items()
        if counts[how]
    ]
    if strays := len(unknown(state, round_)):
        marking.append(item(f"{counted(strays, 'page')} to identify", "/marking"))
    if not marking and not doubted:
        rest = obstacles(state, round_)
        marking = [item(rest[0] if rest else "marked, and ready to be finalised", "/marking")]
    yield from marking


def _warnings(state: State, round_: Round) -> Iterator[str]:
    """One missed check is a slip of the eye."""
    for judge, (checks, missed) in round_.attention.items():
        if missed > 1:
            yield (
                f"{judge.name} confirmed {missed} of {checks} crops that were known to be wrong; "
                "History can undo their other screenfuls"
            )
    overturned = Counter(it.item for it in unreviewed(state, round_) if it.overturned)
    for item, count in sorted(overturned.items()):
        if round_.plan.items[item - 1].puzzle not in round_.distrusted:
            yield f"judges overturned {counted(count, 'verdict')} of the scanner on puzzle {item}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
