from xml.etree.ElementTree import fromstring

from display.race_chart import Race as Chart
from display.race_chart import race_chart
from judge.engine.clock import Pause, Resume
from tests.judge.race import Race


def finished():
    race = Race(starts=(0, 20_000), finishers=1)
    race.wait(30_000)
    race.solve(1, correct=False)
    race.direct(Pause)
    race.wait(500_000)
    race.direct(Resume)
    race.wait(10_000)
    race.solve(1)
    race.wait(45_000)
    race.solve(1)
    return race


def test_a_run_is_solving_and_minutes_in_race_time():
    race = finished()
    chart = Chart.of(race.state, race.heat)
    first, second = chart.runs
    assert [(it.kind, it.puzzle, it.from_ms, it.until_ms) for it in first.stretches] == [
        ("solving", 0, 0, 30_000),
        ("returned", 0, 30_000, 90_000),
        ("solving", 0, 90_000, 100_000),
        ("accepted", 0, 100_000, 160_000),
        ("solving", 1, 160_000, 205_000),
        ("accepted", 1, 205_000, 265_000),
    ]
    assert second.stretches == [("solving", 0, 20_000, 265_000)]
    assert chart.table("heat").rows() == [
        [1, "4:25.00", "Finalist 1", "", "0:40", "0:45"],
        [2, "0 of 2", "Finalist 2", "", "", ""],
    ]


def test_the_chart_is_to_scale_and_names_stay_text():
    race = finished()
    race.state.competitors[1] = race.state.competitors[1].model_copy(update={"name": "<b>&"})
    drawn = fromstring(race_chart(Chart.of(race.state, race.heat)))
    assert [it.text for it in drawn.findall("text[@class='name']")] == ["<b>&", "Finalist 2"]
    solving, minute, *_ = (float(it.get("width")) for it in drawn.iter("rect"))
    assert abs(minute - 2 * solving) < 0.3
    assert [it.text for it in drawn.findall("g/text")] == [*"1✗1✓2✓1"]
