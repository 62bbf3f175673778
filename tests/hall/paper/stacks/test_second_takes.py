import pytest

from hall.paper.stacks.takes import says_no_more
from hall.workers.orders import PuzzleSeen
from judge.verdicts.findings import Finding
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Look, Triage
from judge.verdicts.verdict import Verdict


@pytest.mark.parametrize(
    ("filed", "taken", "look", "dropped"),
    [
        ("correct", "correct", Look.NOTHING, True),
        ("correct", "review", Look.NOTHING, True),
        ("review", "correct", Look.NOTHING, False),
        ("incorrect", "review", Look.NOTHING, False),
        ("incorrect", "review", Look.FAR, True),
        ("incorrect", "review", None, True),  # Something lay on it.
    ],
)
def test_a_second_take_is_kept_if_it_may_overturn_a_zero(filed, taken, look, dropped):
    scan = Scan(1, "", 1, 0, "", 1, verdicts=(Verdict(filed),))
    triage = () if look is None else (Triage(look),)
    take = PuzzleSeen(finding=Finding(verdict=taken), triage=triage)
    assert says_no_more(take, scan) == dropped
