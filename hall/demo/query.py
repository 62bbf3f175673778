"""A captain asks for the points of a puzzle with a minor mistake, and takes it to the director."""

from hall.demo.floor import Floor
from hall.demo.staff import Staff
from judge.engine.actors import Role
from judge.marking.queries import (
    AnswerQuery,
    AppealQuery,
    DecideQuery,
    QueryStage,
    RaiseQuery,
    queries_of,
)
from judge.rounds.booklet import Outcome
from judge.rounds.round import Round


async def query_minor_mistake(floor: Floor, staff: Staff, round_: Round) -> None:
    for entrant, booklet in round_.booklets.items():
        for item, mark in booklet.marks.items():
            if mark.outcome is Outcome.MINOR:
                await _query(floor, staff, round_.plan.id, entrant, item)
                return


async def _query(floor: Floor, staff: Staff, key: str, entrant: int, item: int) -> None:
    state, name = floor.state, floor.state.name_of(entrant)
    captain = await staff.device(Role.CAPTAIN, team=state.competitors[entrant].team)
    if not queries_of(state, key, entrant):
        text = "Only one mark is out. Should the puzzle not score?"
        await captain.require(RaiseQuery(round=key, entrant=entrant, item=item, text=text))
        floor.say(f"{name}'s captain queries puzzle {item}.")
    query = queries_of(state, key, entrant)[0]
    if query.steps[-1].stage is QueryStage.RAISED:
        text = "The scan shows the mistake, and a puzzle scores all or nothing."
        await staff.judge.send(AnswerQuery(query=query.number, agree=False, text=text))
    if query.steps[-1].stage is QueryStage.REJECTED:
        await captain.send(AppealQuery(query=query.number, text="Please ask the director."))
    if query.steps[-1].stage is QueryStage.APPEALED:
        text = "A minor mistake keeps part of the bonus, and none of the puzzle's points."
        await staff.director.send(DecideQuery(query=query.number, uphold=False, text=text))
        floor.say("The judge rejects the query, and on appeal so does the director.")
