"""A heat's entrants, seeded and staggered."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from hall.folder.event_file import StaggerSection
from hall.folder.roster import Seat
from judge.playoff.seeding import Qualifier, points_of_place, seed_order
from judge.playoff.settings import Entrant
from judge.playoff.stagger import start_s
from judge.refusal import Refusal


def entrants(
    playing: Sequence[Seat], roster: Sequence[Seat], stagger: StaggerSection | None
) -> tuple[Entrant, ...]:
    qualifiers = _qualifiers(playing)
    starts = [0] * len(playing)
    if stagger:
        everyone = _qualifiers(roster)
        place, given = stagger.reference_place, stagger.reference_points
        if given is not None and len(roster) >= place and not any(q.position for q in everyone):
            raise Refusal(
                f"reference_points says that place {place} is not in the roster; "
                "give the roster a position column, or remove reference_points"
            )
        first = Fraction(points_of_place(everyone, 1, stagger.first_points, "first_points"))
        reference = Fraction(points_of_place(everyone, place, given, "reference_points"))
        if given is not None and any(
            not q.position and q.points < given for q in everyone if len(roster) < place
        ):
            raise Refusal(f"reference_points is {given}, more than someone placed above {place}")
        starts = [
            start_s(Fraction(q.points), first, reference, stagger.spread_s) for q in qualifiers
        ]
    scored = all(seat.competitor.points is not None for seat in playing)
    order = seed_order(
        qualifiers if scored else [q._replace(points=Decimal(0)) for q in qualifiers]
    )
    return tuple(
        Entrant(
            competitor=playing[index].competitor.number,
            seed=seed,
            desk=playing[index].desk,
            start_ms=starts[index] * 1000,
        )
        for seed, index in enumerate(order, 1)
    )


def _qualifiers(seats: Sequence[Seat]) -> list[Qualifier]:
    return [Qualifier(it.name, it.points or Decimal(0), it.position) for it, _ in seats]
