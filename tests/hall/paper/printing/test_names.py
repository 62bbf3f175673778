from dataclasses import replace

import pytest

from hall.paper.printing.desks import heat_cards
from judge.playoff.heat import Lane
from scanner.sheets import A4
from scanner.sheets.lists import print_tables
from tests.hall.paper.printing.paper import contest, order, texts
from tests.judge.race import Race

NAMES = ["Łódź Één", "Финалист 2", 'O\'Three "3"', "<b>Four</b> &amp;", "=SUM(A1) (5) \\"]


@pytest.mark.parametrize("kind", ["labels", "seating", "cards", "heat"])
def test_names_stay_text_on_every_list(kind):
    state = contest().state
    for number, name in enumerate(NAMES, 1):
        state.competitors[number] = state.competitors[number].model_copy(update={"name": name})
    if kind == "heat":
        heat = replace(Race().heat, lanes={n: Lane(n, n, n, 0) for n in range(1, 6)})
        pdf = print_tables(state.name, list(heat_cards(state, heat)), A4)
    else:
        pdf = next(getattr(order(state, "1"), kind)()).pdf
    said = " ".join(texts(pdf))
    assert [name for name in NAMES if name not in said] == []
