"""What must hold of all the competitors and teams together."""

from collections.abc import Iterable, Iterator

from judge.people.competitor import Competitor
from judge.people.team import Team


def clashes(competitors: Iterable[Competitor], teams: Iterable[Team]) -> Iterator[tuple[int, str]]:
    """Each fault, with the number of the later entrant that it concerns."""
    names: dict[str, Team] = {}
    tables: dict[int, Team] = {}
    numbers = set()
    for team in teams:
        numbers.add(team.number)
        if names.setdefault(team.name.casefold(), team) is not team:
            yield team.number, f"there are two teams called {team.name}"
        if team.desk and (other := tables.setdefault(team.desk, team)) is not team:
            yield team.number, f"{other.name} and {team.name} would share table {team.desk}"
    desks: dict[int, Competitor] = {}
    for person in competitors:
        if person.team is not None and person.team not in numbers:
            yield person.number, f"{person.name} would be in a team that does not exist"
        if person.desk and (first := desks.setdefault(person.desk, person)) is not person:
            yield person.number, f"{first.name} and {person.name} would share desk {person.desk}"
