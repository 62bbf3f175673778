import pypdfium2
import pytest

from hall.paper.booklets import recipients
from hall.paper.printing.rounds import RoundBooklet
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.rounds.plan import Item
from tests.hall.paper.printing.paper import GENRES, contest, order, stamps, text_of, texts
from tests.judge.contest import TEAMS

EXAMPLES = {"2": {"examples": tuple((n, text_of(GENRES[n - 1])) for n in range(4, 8))}}


def test_each_booklet_has_its_own_cover_and_codes_in_the_order_of_the_desks():
    state = contest().state
    state.competitors[1] = state.competitors[1].model_copy(update={"desk": 40})
    state.disqualified[3] = "Cheating"
    [printed] = order(state, "1").sheets()
    pages = texts(printed.pdf)
    each = len(pages) // 11
    assert [it.split("Name ")[1].split(" Team")[0] for it in pages[::each]] == [
        f"Competitor {n}" for n in (2, *range(4, 13), 1)
    ]
    for words in ("Team Team 1", "Number 1", "Desk 40", "100 points", "Finish time", " 50"):
        assert words in pages[-each]
    codes = [it.code for page in range(-each, 0) for it in stamps(printed.pdf, len(pages) + page)]
    assert codes == [
        SheetCode(state.code, 1, copy=1),
        *(state.sheet_code(1, puzzle) for puzzle in (1, 2, 3)),
    ]


def test_the_last_booklet_looks_as_it_does_when_printed_alone():
    state = contest().state
    [everyone], [alone] = order(state, "2").sheets(), order(state, "2", competitor=12).sheets()
    many, few = pypdfium2.PdfDocument(everyone.pdf), pypdfium2.PdfDocument(alone.pdf)
    for number, page in enumerate(few, len(many) - len(few)):
        assert page.render().to_pil().tobytes() == many[number].render().to_pil().tobytes()
    assert len(everyone.pdf) < 4 * len(alone.pdf)
    assert alone.stem == "round-2-competitor-12"


def test_worked_examples_face_their_puzzles_and_nothing_names_the_rules():
    told = []
    state = contest(EXAMPLES).state
    [printed] = order(state, "2", tell=told.append, competitor=1).sheets()
    pages = texts(printed.pdf)
    assert len(pages) == 10
    assert all("EXAMPLE" in it and "SOLUTION" in it for it in pages[1:9:2])
    assert all(f"Puzzle {n}" in it for n, it in enumerate(pages[2::2], 1))
    assert "both sides" in printed.advice
    assert told == ["In round 2, a worked example gives away puzzle 1, 2, 3, 4."]
    [book] = order(state, "2").instructions()
    said = " ".join(pages + texts(book.pdf)).casefold()
    assert "10, 20, 30, 40 points" in said
    for word in (*GENRES[3:7], "shade", "loop", "cell"):
        assert word not in said


def test_a_puzzle_with_neither_rules_nor_example_is_refused():
    state = contest({"2": {"examples": EXAMPLES["2"]["examples"][:3]}}).state
    with pytest.raises(Refusal, match=r"7\.toml.*no worked example"):
        RoundBooklet(state, state.round("2"))


def test_a_team_round_is_large_with_its_materials_and_its_final_apart():
    items = (
        Item(puzzle=8, points=240),
        Item(puzzle=8, part=1, points=260),
        Item(puzzle=9, points=300, phase=2),
    )
    state = contest({"3": {"items": items}}).state
    booklets, materials, final = order(state, "3").sheets()
    assert (booklets.count, materials.extra, final.extra) == (3, "-materials", "-final")
    assert round(pypdfium2.PdfDocument(booklets.pdf)[0].get_width() / 72 * 25.4) == 297
    cover, first, second = texts(booklets.pdf)[:3]
    assert "cannot return" in cover
    assert "240 + 260 points" in first
    assert "Phase 2" in second
    assert stamps(booklets.pdf, 2)[0].code == state.sheet_code(TEAMS[0], 9)


def test_spares_have_no_name_and_a_number_that_no_other_round_uses(tmp_path):
    game = contest()
    [first] = order(game.state, "1", tmp_path, spare_count=2).sheets()
    [second] = order(game.state, "3", tmp_path, spare_count=1).sheets()
    assert (first.stem, second.stem) == ("round-1-spares-1-to-2", "round-3-spares-3-to-3")
    assert "competitor" not in " ".join(texts(first.pdf)).casefold()
    code = stamps(second.pdf, 1)[0].code
    assert game.state.owner_of(code) is None
    game.send("give_spare", spare=3, competitor=TEAMS[1])
    assert game.state.owner_of(code) == TEAMS[1]


def test_instructions_and_solutions_have_the_points_of_the_round():
    state = contest().state
    for book in (*order(state, "1").instructions(), *order(state, "1").solutions()):
        said = " ".join(texts(book.pdf))
        assert "Round 1" in said
        assert said.index("20 points") < said.index("30 points") < said.index("50 points")


def test_an_own_booklet_goes_to_the_entrants_of_its_round():
    state = contest().state
    people, teams = recipients.competitors(state, [2]), recipients.competitors(state, [9])
    assert people[4].name == "Competitor 5 · number 5 · Team 2 · desk 5"
    assert [it.code.competitor for it in people + teams] == [*range(1, 13), *TEAMS]
