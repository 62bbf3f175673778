from playwright.sync_api import expect

from tests.display.pages.sudokus import easy
from tests.display.pages.venue import button, region


def test_the_director_gives_out_a_spare_and_takes_it_back(venue):
    director = venue([easy("Only")]).sign_in("director")
    for competitor, told in (("2", "was given to Finalist 2"), ("", "was taken back")):
        button(director, "Spare booklets").click()
        director.get_by_label("The spare's number").fill("4")
        director.get_by_label("The competitor's number").fill(competitor)
        button(director.get_by_role("dialog"), "Record").click()
        expect(region(director, "History")).to_contain_text(f"Spare booklet 4 {told}")
