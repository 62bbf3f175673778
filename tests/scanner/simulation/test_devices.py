import cv2
import numpy as np
import pytest
import zxingcpp

from judge.puzzles.boards.layers import Kind
from scanner.pictures import load_picture
from scanner.sheets import Heading, Sheet
from scanner.sheets.layout import MARK_DICTIONARY
from scanner.simulation import DEVICES, FAULTY, Camera, photograph, print_page, simulate
from tests.scanner.simulation.boards import board

TEMPLATE = board(Kind.SHADE)


@pytest.fixture(scope="module")
def page():
    return print_page(Sheet(TEMPLATE, Heading("Test")))


@pytest.mark.parametrize("device", [name for name in DEVICES if name not in FAULTY])
def test_the_whole_sheet_is_in_the_picture(page, device):
    picture = load_picture(photograph(page, 1, device).encoded())
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(MARK_DICTIONARY))
    assert sorted(detector.detectMarkers(picture)[1].ravel()) == [20, 21, 22, 23]
    assert len(zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)) == 1


@pytest.mark.parametrize("device", ["phone", *FAULTY])
def test_the_seed_alone_decides_the_picture(page, device):
    answer = {"marks": {(1, 2): 1}}
    first, again, other = (simulate(page, TEMPLATE, answer, s, device=device) for s in (1, 1, 2))
    assert first == again != other


def test_size_and_orientation(page):
    camera = Camera(megapixels=12, quarter_turns=1)
    assert photograph(page, 1, camera).pixels.shape == (3000, 4000, 3)


def test_a_bilevel_scan_has_two_levels(page):
    scan = load_picture(photograph(page, 1, "office-bilevel").encoded())
    assert list(np.unique(scan)) == [0, 255]
