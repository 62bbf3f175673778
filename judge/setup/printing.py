"""What was printed, as digests of all that is on the paper. What is stale follows from these."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from judge.engine.actors import SERVERS
from judge.engine.journal import Edit
from judge.engine.messages import Action
from judge.setup.trial import IN_WORDS, Layout, withheld

if TYPE_CHECKING:
    from judge.state import State


class RecordPrinting(Action):
    """Each of the holders has a copy of each of the parts."""

    kind = "record_printing"
    roles = SERVERS
    irreversible = "the paper exists"
    paper: str
    """Such as `sheets rounds.1` or `labels`."""
    title: str
    parts: dict[str, str]
    holders: dict[str, str]
    layout: Layout = "one-side"
    """As it was asked for. A round with worked examples has two sides even so."""

    def in_effect(self, state: State) -> bool:
        runs = state.printed.get(self.paper, ())
        return self in runs and runs[-1].layout == self.layout

    def told(self, state: State) -> str:
        return f"Printed: {self.title}" + f", {IN_WORDS[self.layout]}" * (self.layout != "one-side")

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.printed, self.paper, (*state.printed.get(self.paper, ()), self))


class Lacking(NamedTuple):
    parts: list[str]
    holders: list[str]


def lacking(
    state: State, paper: str, parts: Mapping[str, str], holders: Mapping[str, Collection[str]]
) -> Lacking:
    """What has not been printed as it now stands. A holder may have any of several digests.

    A part goes by its digest, since a page of an own booklet may have moved.
    A run counts for nothing once a trial has shown that its layout will not do.
    """
    runs = [
        (
            {*run.parts.values()},
            {it for it, digests in holders.items() if not printed.isdisjoint(digests)},
        )
        for run in state.printed.get(paper, ())
        if not withheld(state, run.layout)
        for printed in [set(run.holders.values())]
    ]
    short = {
        part: set(holders).difference(*(have for its, have in runs if digest in its))
        for part, digest in parts.items()
    }
    without = set[str]().union(*short.values())
    return Lacking([it for it in parts if short[it]], [it for it in holders if it in without])
