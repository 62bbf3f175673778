"""A judge's replies about many crops or thumbnails at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from judge.engine.actors import JUDGES, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Model, Number
from judge.engine.undo import check_own
from judge.marking.marks import being_marked
from judge.marking.pages import booklet_scan
from judge.marking.replies import could_earn_bonus
from judge.marking.settling import settle_puzzle
from judge.marking.tiles import Tile
from judge.refusal import Refusal
from judge.rounds.round import Attention, OnRound, Round
from judge.verdicts.triage import MOST_ASKED, WHOLE, Look, Replied, Reply

if TYPE_CHECKING:
    from judge.state import State

MOST_TILES = 40


class Looked(Model):
    scan: Number
    part: Annotated[int, Field(ge=0, le=500, strict=True)]
    crop: Annotated[int, Field(ge=0, le=MOST_ASKED, strict=True)]
    reply: Reply
    edition: Annotated[int, Field(ge=0, strict=True)] = 0
    """How often the scan had been marked again when it was dealt."""
    minor_offered: Flag = True
    """A finish time may be typed while the screenful is being looked at."""


def _tile(state: State, round_: Round, looked: Looked) -> Tile:
    scan = booklet_scan(state, looked.scan)
    items = round_.plan.places.get(scan.puzzle, ())
    item = next((it for it in items if round_.plan.items[it - 1].part == looked.part), 0)
    triaged = looked.part < min(len(scan.verdicts), len(scan.triage))
    if not (item and scan.entrant and triaged) or looked.crop > len(scan.triage[looked.part].asks):
        raise Refusal(f"scan {scan.number} has been filed anew, or has no such crop")
    return Tile(scan, item, looked.part, looked.crop)


class _Screenful(OnRound):
    replies: Annotated[tuple[Looked, ...], Field(max_length=MOST_TILES)]

    def authorise(self, state: State, actor: Actor) -> None:
        for it in self.replies:
            if entrant := booklet_scan(state, it.scan).entrant:
                actor.check_covers(state.desk_of(entrant))


class JudgeScreenful(_Screenful, Command):
    """A crop with a known answer is always shown as something that it is not.

    A judge who confirms one has not looked, so nothing on that screenful counts.
    """

    kind = "judge_screenful"
    roles = JUDGES

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        fresh = [it for it in self.replies if it.edition == len(state.scans[it.scan].earlier)]
        if self.replies and not fresh:
            raise Refusal("those sheets have been marked again, since their key has changed")
        tiles = {_tile(state, round_, it): it for it in fresh}
        for tile in tiles:
            being_marked(state, self.round, tile.scan.entrant)
        checks = [it.reply for tile, it in tiles.items() if tile.known]
        if missed := checks.count(Reply.RIGHT):
            return [ScreenfulMissed(round=self.round, checks=len(checks), missed=missed)]
        replies = tuple(
            it.model_copy(update={"reply": self._counted(round_, tile, it.reply)})
            for tile, it in tiles.items()
            if not tile.known
        )
        if not replies:
            raise Refusal("nothing on that screenful was marked")
        return [ScreenfulJudged(round=self.round, replies=replies, checks=len(checks))]

    def _counted(self, round_: Round, tile: Tile, reply: Reply) -> Reply:
        booklet = round_.booklets[tile.scan.entrant]
        if reply is Reply.MINOR and not could_earn_bonus(round_, booklet, tile.item):
            reply = Reply.WRONG
        earlier = tile.scan.reply(tile.part, tile.crop) or reply
        disputed = earlier is Reply.UNSURE or (earlier is Reply.RIGHT) != (reply is Reply.RIGHT)
        # A thumbnail is too small to pass an answer that the scanner found fault with.
        unchecked = tile.crop == WHOLE and reply is Reply.RIGHT and tile.look is not Look.BY_EYE
        if disputed or unchecked:
            return Reply.UNSURE
        return earlier if earlier is Reply.MINOR and reply is Reply.WRONG else reply


def _note_attention(edit: Edit, round_: Round, checks: int, missed: int) -> None:
    """It outlives an undo."""
    before = round_.attention.get(edit.actor, Attention())
    after = Attention(before.checks + checks, before.missed + missed)
    if checks:
        edit.lasting.put(round_.attention, edit.actor, after)


class ScreenfulJudged(_Screenful, Event):
    kind = "screenful_judged"
    undoers = JUDGES
    checks: int = 0

    def told(self, state: State) -> str:
        count, noun = len(self.replies), "thumbnail" if self.replies[0].crop == WHOLE else "crop"
        return f"{self.round_name(state)}: {count} {noun}{'s were' if count > 1 else ' was'} judged"

    def apply(self, state: State, edit: Edit) -> None:
        round_ = state.rounds[self.round]
        tiles = {_tile(state, round_, it): it for it in self.replies}
        for (scan, item, part, crop), looked in tiles.items():
            for_bonus = could_earn_bonus(round_, round_.booklets[scan.entrant], item)
            edit.put(
                scan.replies,
                (part, crop),
                Replied(looked.reply, for_bonus and looked.minor_offered),
            )
        for entrant, puzzle in dict.fromkeys((it.scan.entrant, it.scan.puzzle) for it in tiles):
            edit.derive(settle_puzzle, round_, round_.booklets[entrant], puzzle)
        _note_attention(edit, round_, self.checks, 0)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        for it in self.replies:
            scan = state.scans[it.scan]
            if scan.seq > step.seq or not scan.entrant:
                raise Refusal(f"scan {it.scan} has been filed anew since; judge that sheet instead")
            being_marked(state, self.round, scan.entrant)
        check_own(step, actor)


class ScreenfulMissed(OnRound, Event):
    kind = "screenful_missed"
    irreversible = "it changed no mark"
    checks: int
    missed: int

    def told(self, state: State) -> str:
        return f"{self.round_name(state)}: a check was missed, so a screenful did not count"

    def apply(self, state: State, edit: Edit) -> None:
        _note_attention(edit, state.rounds[self.round], self.checks, self.missed)
