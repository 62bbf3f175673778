import re

from playwright.sync_api import expect

from hall.paper.printing.orders import Order
from scanner.sheets import A4
from tests.display.pages.audit import audit
from tests.display.pages.venue import button, region
from tests.hall.paper.printing.paper import texts

NAMES = ("Finalist 1", '=<b>"Финалист" 2', "Finaliste n° 3 à l'écart")


def test_a_final_with_no_network_goes_from_the_printed_cards_to_the_places(venue, tmp_path):
    hall = venue(names=NAMES, finishers=2, spread_s=120)
    hall.devices.expect_errors("409")
    [cards] = Order(tmp_path, hall.state, A4, print).cards()
    paper = " ".join(texts(cards.pdf))
    starts = {
        name: int(minutes) * 60 + int(seconds)
        for name, minutes, seconds in re.findall(r"Desk \d: (.+?) starts at (\d+):(\d\d)", paper)
    }
    assert starts == dict(zip(NAMES, (0, 60, 120), strict=True))
    assert "Stopwatch times" in paper

    def card(name, *tries):
        """As its proctor fills it in: so many seconds of solving, and then the minute."""
        at, lines = starts[name], []
        for solving, verdict in tries:
            at += solving
            lines.append(f"{at // 60}:{at % 60:02} {verdict}")
            at += 60
        return "\n".join(lines)

    director, screen = hall.sign_in("director"), hall.screen()
    button(director, "Stopwatch times…").click()
    dialog = director.get_by_role("dialog")
    dialog.get_by_label("Desk 3").fill(card(NAMES[2], (100, "R"), (110, "right")))
    dialog.get_by_label("Desk 1").fill(card(NAMES[0], (150, "right"), (200, "wrong")))
    dialog.get_by_label("Desk 2").fill("3.20 right")
    button(dialog, "Preview").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Desk 2: write “3.20 right” like")
    dialog.get_by_label("Desk 2").fill("0:20 right")
    button(dialog, "Preview").click()
    expect(dialog.get_by_role("alert")).to_contain_text("is before their start, at 1:00")
    audit(director, "director-stopwatch")

    director.reload()
    button(director, "Stopwatch times…").click()
    dialog.get_by_label("Desk 2").fill(card(NAMES[1], (90, "w"), (20, "right"), (130, "right")))
    button(dialog, "Preview").click()
    expect(dialog).to_contain_text(f"{NAMES[2]}: place 1, finished at 7:30")
    audit(director, "director-stopwatch-preview")
    assert hall.heat.started_at is None
    button(dialog, "Confirm").click()
    expect(region(director, "The heat")).to_contain_text("has ended")
    expect(screen.locator(".podium .name")).to_have_text([NAMES[2], NAMES[1]])

    button(director, "Stopwatch times…").click()
    expect(dialog.get_by_label("Desk 3")).to_have_value("3:40 right\n6:30 right\n")
    dialog.get_by_label("Desk 3").fill("3:40 right\n7:00.5 right")
    button(dialog, "Preview").click()
    expect(dialog).to_contain_text("place 2, finished at 8:00.50 (was place 1")
    button(dialog, "Confirm").click()
    expect(screen.locator(".podium .name")).to_have_text([NAMES[1], NAMES[2]])
