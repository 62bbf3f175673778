import json
import shutil
import urllib.request
from zipfile import ZipFile

from playwright.sync_api import expect

from hall.bundled import example_path
from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.states import LONG_NAME, by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.venue import Venue, button

EVENT = """
format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "Welcome"
minutes = 30
puzzles = [{ source = "tapa.toml", points = 20 }, { source = "slitherlink.toml", points = 30 }]
[rounds.2]
name = "Semi-final"
minutes = 30
puzzles = [{ source = "masyu.toml", points = 20 }]
[totals]
cuts = { 2 = 2 }
"""
ROSTER = f"number,name,country,desk\n1,<b>One</b>,NED,1\n2,山田,JPN,2\n3,{LONG_NAME},USA,3\n"


def published(venue):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    urls = (f"{venue.server.url}/api/standings?table={key}" for key in ("official", "round:1"))
    return [json.loads(direct.open(url).read()) for url in urls]


def exported(director):
    with director.expect_download(timeout=120_000) as download:
        button(director, "Download the results").click()
    with ZipFile(download.value.path()) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_director_freezes_and_reveals_what_the_public_sees(browser, tmp_path):
    for genre in ("tapa", "slitherlink", "masyu"):
        shutil.copy(example_path(genre), tmp_path / f"{genre}.toml")
    (tmp_path / "event.toml").write_text(EVENT, encoding="utf-8")
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    devices = Devices(browser)
    with Venue(tmp_path, devices) as venue:
        phone = on_wifi(venue, "/standings", device=PHONE)
        expect(phone.get_by_role("heading", name="Test Cup")).to_be_visible()
        survey(phone, "standings-empty")
        director = on_wifi(venue, "/people", "director")
        director.get_by_role("link", name="Standings").click()
        devices.expect_errors("409")
        button(director, "Download the results").click()
        expect(director.get_by_text("The event has no results: no round")).to_be_visible()
        venue.command("start", round="1")
        venue.skip(31 * 60_000)
        venue.command("enter_marks", round="1", entrant=1, marks={1: "right", 2: "wrong"})
        leader = phone.locator("tbody tr").first
        expect(leader).to_contain_text("<b>One</b>")
        expect(phone.get_by_text("Provisional: the marking of R1")).to_be_visible()

        by_keyboard(button(director, "Freeze"))
        expect(phone.get_by_text("frozen until the ceremony")).to_be_visible()
        before = published(venue)
        venue.command("enter_marks", round="1", entrant=2, marks={1: "right", 2: "right"})
        expect(director.locator("tbody tr").first).to_contain_text("山田")
        assert published(venue) == before
        files = exported(director)
        assert {"standings.pdf", "standings.xlsx", "site/index.html"} < files.keys()
        held = json.loads(files["standings.json"])
        assert held["frozen"] and before[0]["table"] in held["tables"]
        survey(director, "standings-busy")

        button(director, "Tie-breaks").click()
        director.get_by_label("First").select_option("best_round")
        survey(director, "standings-dialog")
        button(director, "Save").click()
        expect(director.get_by_text("Ties go to: the better best round")).to_be_visible()
        button(director, "Reveal").click()
        button(director.get_by_role("dialog"), "Reveal").click()
        expect(leader).to_contain_text("山田")
        survey(phone, "standings-finished")

        button(director, "Adjust totals").click()
        director.get_by_label("Find by name").fill("one")
        director.get_by_label("<b>One</b> (1)").check()
        expect(director.get_by_label("山田 (2)")).to_be_hidden()
        director.get_by_label("Points each").fill("40")
        director.get_by_label("Reason").fill("A faint print")
        survey(director, "standings-adjusting")
        button(director, "Adjust").click()
        button(director.get_by_role("dialog"), "Confirm").click()
        expect(leader).to_contain_text("<b>One</b>")
        button(director, "Make the cut").click()
        button(director, "Go on").click()
        button(director.get_by_role("dialog"), "Confirm").click()
        expect(director.get_by_text("The cut before Semi-final: 2 play on.")).to_be_visible()
        setup = on_wifi(venue, "/setup", "director")
        button(setup, "Set the totals").click()
        setup.get_by_label("Scale each round").fill("100")
        expect(setup.get_by_text("Where the best is 700, 450 counts 64.29.")).to_be_visible()
        button(setup, "Save").click()
        button(setup.get_by_role("dialog"), "Confirm").click()
        director.get_by_label("Table").select_option("working")
        expect(director.get_by_text("R1 40 (scored 20) + 40 (A faint print) = 80.")).to_be_visible()
        setup.close()
        lose_the_server(venue, standings=phone)
        venue.run(venue.wifi.mend())
        expect(phone.locator(".offline")).to_be_hidden()

        button(director, "Freeze").click()
        director.goto(director.url.partition("?")[0])  # As on a projector, with the token at hand.
        expect(director.get_by_text("frozen until the ceremony")).to_be_visible()
        errors = devices.errors
        devices.close()
    assert errors == []
