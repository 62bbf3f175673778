"""A list of heats in plain words, a line for each, as the Setup page takes it.

    Semi-final 1: seeds 1, 4, 5, 8
    Semi-final 2: seeds 2, 3, 6, 7
    Final: top 2 of Semi-final 1, top 2 of Semi-final 2

Whoever goes on to no later heat is ranked by how late they went out, and then by their place.
A line may end with other final places for them, as in "; for places 3, 4".
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from judge.playoff.pairings import MOST_QUALIFIERS, Pairing, heat_id
from judge.playoff.plan import Entry, Match, Outcome, PlayoffPlan, matches
from judge.refusal import Refusal

_LINE = re.compile(r"([^:]{1,200}):([^;]+)(?:; ?(?:for )?(?:places? )?([^;]+))?", re.IGNORECASE)
_REMATCH = "; if the first has lost"
_SEEDS = re.compile(r"(?:seeds? )?([0-9]{1,3})(?: ?(?:to|-|\N{EN DASH}) ?([0-9]{1,3}))?")
_PLACE = re.compile(r"(?:the )?(?:(winner|loser)|top ([0-9]{1,2})|([0-9]{1,2})\w\w) (?:of|in) (.+)")
_NUMBERED = re.compile(r"(.+?)(?:, match)? ([0-9]+)")
_COMMA = re.compile(r",(?! match )(?: and )?| and (?=seed|the |winner|loser|top |[0-9])")


class _Line(NamedTuple):
    number: int
    name: str
    entries: list[Entry]
    """Their heats go by name."""
    places: list[str]
    rematch: bool


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def title(match: Match) -> str:
    """Of all its games together."""
    return match.name.removesuffix(f", game {match.game}" * (match.stage.best_of > 1))


def name_of_turn(match: Match) -> str:
    return match.stage.name + f", game {match.game}" * (match.stage.best_of > 1)


def holder(source: Match, place: int) -> str:
    if place == 1 or len(source.entries) == 2:
        return f"{'winner' if place == 1 else 'loser'} of {title(source)}"
    return f"{ordinal(place)} of {title(source)}"


def entering(match: Match, every: Sequence[Match]) -> list[str]:
    known = {it.id: it for it in every}
    return [
        holder(known[it.heat], it.place) if it.heat else f"seed {it.seed}" for it in match.entries
    ]


def write(plan: PlayoffPlan) -> str:
    every = [it for it in matches(plan) if it.game == 1]
    lines = [f"{title(it)}: {', '.join(entering(it, every))}" for it in every]
    stages = [[it for it in every if it.stage.id == stage.id] for stage in plan.stages]
    leaving = [
        [(it.id, n) for it in own for n, to in enumerate(it.outcomes, 1) if to.best]
        for own in stages
    ]
    usual = _usual_places(leaving)
    for index, match in enumerate(every):
        given = {(match.id, n): _span(it) for n, it in enumerate(match.outcomes, 1) if it.best}
        if any(usual[key] != it for key, it in given.items()):
            lines[index] += f"; for places {', '.join(given.values())}"
        lines[index] += _REMATCH * match.pairing.rematch
    return "\n".join(lines)


def _span(outcome: Outcome) -> str:
    return f"{outcome.best}" + f"-{outcome.worst}" * (outcome.worst > outcome.best)


def _usual_places(leaving: Sequence[Sequence[tuple[str, int]]]) -> dict[tuple[str, int], str]:
    found: dict[tuple[str, int], str] = {}
    for stage in reversed(leaving):
        for place in sorted({place for _, place in stage}):
            level = [it for it in stage if it[1] == place]
            shared = Outcome(best=len(found) + 1, worst=len(found) + len(level))
            found |= dict.fromkeys(level, _span(shared))
    return found


class Written:
    """Heats that are numbered in turn, as "Semi-final 1" and "Semi-final 2", make one round."""

    def __init__(self, text: str) -> None:
        self._rounds: list[list[_Line]] = []
        for line in _lines(text):
            if self._rounds and _joins(line, self._rounds[-1]):
                self._rounds[-1].append(line)
            else:
                self._rounds.append([line])
        if not 1 <= len(self._rounds) <= MOST_QUALIFIERS:
            raise Refusal(f"list from 1 to {MOST_QUALIFIERS} rounds, as in “Final: seeds 1 to 4”")

    @property
    def names(self) -> list[str]:
        return [_numbered(it[0].name)[0] if it[1:] else it[0].name for it in self._rounds]

    def pairings(self, keys: Sequence[str]) -> list[tuple[Pairing, ...]]:
        """For each round, given their ids."""
        ids = {
            line.name: heat_id(key, n, len(own))
            for key, own in zip(keys, self._rounds, strict=True)
            for n, line in enumerate(own)
        }
        lines = [line for own in self._rounds for line in own]
        goes = {(it.heat, it.place): ids[line.name] for line in lines for it in line.entries}

        def leaving(line: _Line) -> list[tuple[str, int]]:
            places = ((line.name, n + 1) for n in range(len(line.entries)))
            return [it for it in places if it not in goes]

        final = _usual_places(
            [[it for line in own for it in leaving(line)] for own in self._rounds]
        )

        def pairing(line: _Line) -> Pairing:
            out = leaving(line)
            if line.places and len(line.places) != len(out):
                cause = f"{len(out)} go out in {line.name}, so give as many places"
                raise Refusal(f"line {line.number}: {cause}")
            own = final | dict(zip(out, line.places, strict=False)) | goes
            enters = (it.seed or f"{ids[it.heat]}:{it.place}" for it in line.entries)
            places = (own[line.name, n + 1] for n in range(len(line.entries)))
            try:
                return Pairing(enters=tuple(enters), places=tuple(places), rematch=line.rematch)
            except ValidationError:
                cause = f"a heat has at most {MOST_QUALIFIERS} seeds and places"
                raise Refusal(f"line {line.number}: {cause}") from None

        return [tuple(map(pairing, own)) for own in self._rounds]


def _numbered(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def _joins(line: _Line, others: list[_Line]) -> bool:
    stem, first = _numbered(others[0].name)
    fed = {it.heat for it in line.entries} & {it.name for it in others}
    return first == 1 and _numbered(line.name) == (stem, len(others) + 1) and not fed


def _lines(text: str) -> Iterator[_Line]:
    earlier: dict[str, _Line] = {}
    for number, typed in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        if not (tidy := " ".join(typed.split()).rstrip(".,")):
            continue
        try:
            if not (found := _LINE.fullmatch(tidy.removesuffix(_REMATCH))):
                raise Refusal("write a name, a colon and who plays, as in “Final: seeds 1 to 4”")
            name = found[1].strip()
            if name.casefold() in earlier:
                raise Refusal(f"two heats are called {name}")
            said = _COMMA.split(found[2].casefold())
            entries = [it for words in said for it in _entries(words.strip(), earlier)]
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal.cause}") from None
        places = [it.strip() for it in _COMMA.split(found[3])] if found[3] else []
        earlier[name.casefold()] = line = _Line(
            number, name, entries, places, tidy.endswith(_REMATCH)
        )
        yield line


def _entries(words: str, earlier: dict[str, _Line]) -> list[Entry]:
    if (seeds := _SEEDS.fullmatch(words)) and 0 < int(seeds[1]) <= int(seeds[2] or seeds[1]):
        return [Entry(seed=it) for it in range(int(seeds[1]), int(seeds[2] or seeds[1]) + 1)]
    if not (found := _PLACE.fullmatch(words)):
        raise Refusal(f"“{words}” is not like “seed 3”, “winner of Heat 1” or “3rd of Heat 1”")
    role, top, place, name = found.groups()
    if not (source := earlier.get(name)):
        raise Refusal(f"no earlier line has a heat called “{name}”")
    size = len(source.entries)
    last = {"winner": 1, "loser": size}[role] if role else int(top or place)
    if not 1 <= last <= size:
        raise Refusal(f"{source.name} has no place {last}")
    return [Entry(heat=source.name, place=it) for it in range(1 if top else last, last + 1)]
