"""Setting up in a hurry: two devices at once, lost answers, and changes that come late."""

from playwright.sync_api import expect

from tests.display.pages.audit import audit
from tests.display.pages.test_setup import NURIKABE, blank, downloaded, save  # noqa: F401
from tests.display.pages.venue import button, region
from tests.hall.paper.printing.paper import texts
from tests.judge.puzzles.formats.penpa.packed import cell, link, solution

PEOPLE = [{"number": n, "name": f"Finalist {n}", "desk": n} for n in range(1, 5)]


def setup_page(hall):
    page = hall.sign_in("director")
    page.get_by_role("link", name="Setup").click()
    return page


def confirm(page, label):
    button(page.get_by_role("dialog"), label).click()


def paste(card, *lines):
    card.get_by_role("textbox").fill("\n".join(lines))
    button(card, "Add the links").click()


def test_actions_follow_their_round_count_once_and_can_be_undone(blank):  # noqa: F811
    def names():
        return [it.name for it in blank.state.programme.rounds.values()]

    for name in ("Alpha", "Beta"):
        blank.command("set_round", settings={"name": name, "minutes": 5})
    page = setup_page(blank)
    blank.devices.expect_errors("net::ERR")
    page.route(
        "**/api/commands",
        lambda route: (route.fetch(url=blank.server.url + "/api/commands"), route.abort()),
        times=1,
    )
    button(page, "Add a round").click()
    save(page, Name="Gamma")
    gamma = region(page, "Gamma")
    gamma.get_by_role("textbox").fill(f"{NURIKABE} 20 pts")
    assert names() == ["Alpha", "Beta", "Gamma"]

    button(page, "Move Gamma earlier").click()
    expect(button(page, "Move Beta later")).to_be_disabled()
    button(gamma, "Add the links").click()
    expect(gamma).to_contain_text("20 points · 1 puzzle")

    button(page, "Remove Beta").click()
    blank.command("move_list", at="rounds.1")  # From another device, while the question is open.
    confirm(page, "Remove")
    expect(region(page, "Beta")).to_have_count(0)
    assert names() == ["Gamma"]
    button(page, "Remove Gamma").click()
    confirm(page, "Remove")
    expect(gamma).to_have_count(0)
    blank.command("undo", step=next(blank.state.journal.latest()).id)
    expect(gamma).to_contain_text("1 puzzle")


def test_a_heat_takes_a_late_entrant_a_key_and_a_reserve(blank, tmp_path):  # noqa: F811
    blank.command("change_people", competitors=PEOPLE)
    page = setup_page(blank)
    button(page, "Add a heat").click()
    save(page)
    final = region(page, "Final")
    keyed = link({}, solution(shade=[cell(0, 2), cell(1, 1)]))
    paste(final, keyed[:-9], f"<{keyed}>", keyed[:-40])
    expect(final.locator("code")).to_have_count(2)
    assert len({*final.locator("code").all_inner_texts()}) == 2
    expect(final).to_contain_text("Line 2 of the box")
    expect(final).to_contain_text("no reserve")
    button(final, "Edit 1. Rain, then sun").click()
    expect(page.get_by_label("Rules")).to_have_value("Shade well.")
    page.get_by_label("Rules").fill("Shade two cells.")
    audit(page, "setup-rules")
    save(page)
    expect(page.locator("body")).to_contain_text("has changed: print its sheets again")
    assert len(downloaded(page, "Sheets for Final", tmp_path / "all.pdf")) == 4

    blank.command("change_people", competitors=[{"number": 5, "name": "Latecomer", "desk": 5}])
    expect(final).to_contain_text("Heat for 5")
    assert len(blank.heat.lanes) == 5
    audit(page, "setup-stale")
    page.get_by_role("link", name="Play-offs").click()
    expect(page.locator("main")).to_contain_text("No draw is needed for Final")
    page.get_by_role("link", name="Director").click()
    check = region(page, "Before Final")
    for words in ("For Latecomer", "There is no reserve", "until the key is confirmed"):
        expect(check).to_contain_text(words)
    audit(page, "director-cautions")
    with page.expect_download(timeout=120_000) as download:
        check.get_by_role("link", name="Print just those.").click()
    [sheet] = texts(download.value.path())
    assert "Latecomer" in sheet and "Shade two cells." in sheet

    blank.start()
    final.get_by_role("button", name="Final").first.click()
    expect(final).to_contain_text("started, so fixed")
    button(final, "Check the key of 1. Rain, then sun").click()
    expect(page.get_by_role("img", name="A solution of Rain, then sun")).to_be_visible()
    audit(page, "setup-key")
    confirm(page, "Confirm the key")
    expect(button(final, "Check the key of 1. Rain, then sun")).to_have_count(0)
    expect(region(page, "Print")).to_contain_text("Final printed")
    paste(final, NURIKABE)
    expect(final).to_contain_text("1 reserve")
    assert blank.heat.unused_reserves == (2,) and not blank.state.puzzles[1].unconfirmed


def test_a_proctor_is_given_desks_for_the_rounds(blank):  # noqa: F811
    blank.command("change_people", competitors=[PEOPLE[0], PEOPLE[3]])
    page = blank.sign_in("director")
    button(page, "Add a proctor").click()
    page.get_by_label("Its desks").fill("3 - 1")
    confirm(page, "Make the link")
    expect(page.get_by_role("dialog")).to_contain_text("Write the desks like 1-20, 25")
    page.get_by_label("Its desks").fill("1 to 2, 4")
    confirm(page, "Make the link")
    expect(region(page, "Devices")).to_contain_text("proctor for desks 1-2, 4")
    assert [*blank.state.grants.values()][-1].desks == (1, 2, 4)
