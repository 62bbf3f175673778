"""The rankings for which prizes are given."""

from judge.scoring.ranks import Results, Row, shared_ranks

OFFICIAL, OVERALL, TEAMS, CATEGORY = "official", "overall", "teams", "category:"


def awards(results: Results) -> dict[str, str]:
    """Titles, by the keys that the tables of the standings have."""
    categories = sorted({name for row in results.competitors for name in row.categories})
    found = {OFFICIAL: "Individual", OVERALL: "Overall"}
    found |= {TEAMS: "Teams"} if results.teams else {}
    return found | {CATEGORY + name: name[:1].upper() + name[1:] for name in categories}


def placed(results: Results, award: str) -> list[tuple[int, Row]]:
    """Those who can win it, with their places, best first. A play-off orders `OFFICIAL` alone."""
    rows = results.teams if award == TEAMS else results.competitors
    if award in (OFFICIAL, TEAMS):
        ranks = {it.entrant: it.final_rank or it.official_rank for it in rows}
    else:
        category = award.removeprefix(CATEGORY)
        ranks = {
            it.entrant: it.rank for it in rows if award == OVERALL or category in it.categories
        }
    places = shared_ranks({entrant: -rank for entrant, rank in ranks.items() if rank})
    found = [(places[it.entrant], it) for it in rows if it.entrant in places]
    return sorted(found, key=lambda it: it[0])
