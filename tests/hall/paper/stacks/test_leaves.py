"""Unfolded scans of folded booklets go through `hall mark EVENT_DIR --record`."""

from collections import Counter

import cv2

from hall.log.ledger import read_state
from judge.marking.finalising import expected, unknown
from tests.hall.paper.stacks.leaves import event_of, faces, scans
from tests.hall.paper.stacks.paper import save_stack
from tests.hall.paper.stacks.test_filing import record
from tests.hall.paper.trial.paper import printed, scanned

GENRES = "sudoku", "masyu", "nurikabe", "slitherlink", "tapa"


def test_ink_on_a_blank_page_questions_only_the_page_that_it_faces_in_its_own_booklet(tmp_path):
    state = event_of(folder := tmp_path / "event", GENRES)
    first, second = faces(state, "folded", 1, {3}), faces(state, "folded", 2, set())
    assert len(second) == 4  # Pages 8 and 1, 2 and 7, 6 and 3, 4 and 5.
    cv2.rectangle(second[1], (400, 900), (900, 1400), 120, 3)
    trial = scanned(printed("one-side", 1, event=state.code))
    save_stack(tmp_path / "stack.pdf", [*scans(first + second, "folded"), trial])
    rows = record(folder, tmp_path / "stack.pdf")

    statuses = Counter(row["status"] for row in rows)
    assert statuses == {"read": 10, "blank": 9, "cover": 4, "unknown": 1}
    state = read_state(folder)
    round_ = state.rounds["1"]
    stands = {(who, item): how for who, item, how in expected(state, round_)}
    assert [stands[1, it] for it in range(1, 6)] == ["wrong", "wrong", "right", "wrong", "wrong"]
    assert [stands[2, it] for it in range(1, 6)] == ["doubtful"] * 4 + ["wrong"]
    assert len(unknown(state, round_)) == 1
