import cv2
import numpy as np
import pytest

from hall.paper.trial.report import report
from judge.refusal import Refusal
from scanner.simulation import Faults, OfficeScanner, Printer
from scanner.simulation.other_page import other_page
from tests.hall.paper.trial.paper import faded, filled, one_side, printed, scanned, two_sides

A3_SCANNER = OfficeScanner(dpi=283, show_through=0)


def of(*scans):
    return report([(f"scan-{n}.jpg", it) for n, it in enumerate(scans, 1)])


def said(trial, subject):
    return " ".join(it.words for it in trial.remarks if it.subject == subject)


@pytest.mark.parametrize("device", ["office-grey", "phone"])
def test_sound_devices_pass_with_nothing_to_change(device):
    trial = of(one_side(device))
    assert (trial.passed, trial.remarks) == (True, ())


def test_faults_that_the_reader_mends_are_named_and_pass():
    printer, faults = Printer(paleness=0.5, banding=0.5), Faults(streaks=2, slip=6)
    trial = of(one_side(OfficeScanner(faults=faults, printer=printer), seed=3, erasure=0.7))
    assert trial.passed
    assert all(it in said(trial, "printer") for it in ("comes out pale", "bands"))
    assert all(it in said(trial, "scanner") for it in ("streak", "feeder slips"))
    assert "rubbed out" in said(trial, "pens")


@pytest.mark.parametrize(
    ("device", "tool", "subject", "words"),
    [
        ("whitening", "faint-pencil", "scanner", "whitens"),
        ("office-bilevel", "faint-pencil", "scanner", "black and white"),
        ("inkjet-on-letter", "pencil", "printer", "cut off"),
    ],
)
def test_a_fault_that_loses_marks_is_blamed_on_its_cause_alone(device, tool, subject, words):
    trial = of(one_side(device, tool=tool))
    assert trial.failed == [subject]
    assert words in said(trial, subject)


def test_a_shrunken_page_and_a_coarse_scan_are_named():
    image = filled(printed("one-side", 1), 1)
    height, width = image.shape[:2]
    smaller = cv2.getRotationMatrix2D((width / 2, height / 2), 0, 0.92)
    image = cv2.warpAffine(image, smaller, (width, height), borderValue=(255, 255, 255))
    trial = of(scanned(image, OfficeScanner(dpi=96)))
    assert "92% of its size" in said(trial, "printer")
    assert "200 dpi" in said(trial, "scanner")


def test_a_pencil_that_is_too_light_will_not_do():
    clean = printed("one-side", 1)
    trial = of(scanned(faded(clean, filled(clean, 1), 0.13)))
    assert trial.failed == ["pens"]
    assert "softer pencils" in said(trial, "pens")


def test_what_allows_no_judgement_is_refused_with_its_cause():
    for scan, cause in [
        (scanned(printed("one-side", 1)), "the trial page is not filled in"),
        (one_side(skip=[(1, 1)]), "second grid for the shading is not filled in"),
        (scanned(filled(printed("both-sides", 1), 1)), "only side 1 was found"),
        (scanned(other_page(1322, 1870, np.random.default_rng(1))), "a puzzle's sheet"),
        (b"Dear volunteer", "scan-1.jpg: not a picture"),
    ]:
        with pytest.raises(Refusal, match=cause):
            of(scan)


def test_a_folded_leaf_is_read_unfolded():
    trial = of(*two_sides("folded", device=A3_SCANNER))
    assert (trial.layout, trial.passed, trial.remarks) == ("folded", True, ())


def test_thin_paper_and_sides_that_nobody_vouched_for_rule_out_both_sides():
    trial = of(*two_sides(level=0.16, pledge=False))
    assert trial.failed == ["printer", "paper"]
    assert "long edge" in said(trial, "printer")
    assert "shows through" in said(trial, "paper")


def test_black_and_white_hides_show_through_and_so_does_not_pass_both_sides():
    trial = of(*two_sides(level=0.16, device=OfficeScanner("bilevel")))
    assert (trial.passed, trial.standing("paper")) == (False, "not judged")
