"""Scanners that write slowly, add pages to a file, or use its name again."""

import io
import os

import numpy as np
import pytest
from PIL import Image

from scanner.pictures import Scan, load_picture
from scanner.station import watch
from scanner.station.watch import Watcher
from tests.hall.paper.stacks.paper import save_stack

BLANK = 250


def page(shade):
    """It is known by its shade. All but blank ones have grain, and so are larger."""
    grain = np.random.default_rng(shade).integers(-4, 5, (140, 100)) * (shade != BLANK)
    return Image.fromarray((shade + grain).astype(np.uint8))


def saved(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def stack(suffix, shades):
    if suffix == "tif":
        first, *rest = map(page, shades)
        return saved(first, "TIFF", save_all=True, append_images=rest)
    save_stack(file := io.BytesIO(), [saved(page(it)) for it in shades])
    return file.getvalue()


class Tray:
    def __init__(self, folder, monkeypatch, limit=1 << 20):
        self.folder, self.said, self.had, self.now = folder, [], set(), 0
        monkeypatch.setattr(watch.time, "monotonic", lambda: self.now)
        self.watcher = Watcher(folder, limit, self.said.append, self.had.__contains__)

    def write(self, name, content):
        (self.folder / name).write_bytes(content)
        os.utime(self.folder / name, (self.now, self.now))

    def arrivals(self, seconds=1):
        for _ in range(2):
            self.now += seconds / 2
            for arrival in self.watcher.arrivals():
                self.had.add(arrival.digest)
                yield arrival

    def shades(self, seconds=1):
        pictures = (load_picture(it.picture, side=100) for it in self.arrivals(seconds))
        return [round(np.median(it), -1) for it in pictures]


@pytest.fixture
def tray(tmp_path, monkeypatch):
    return Tray(tmp_path, monkeypatch)


def test_files_are_taken_once_and_in_the_scanners_order(tray):
    for name, shade in {"s-10.JPG": 30, "s-9.jpg": 20, "._s-9.jpg": 40, "b.txt": 50}.items():
        tray.write(name, saved(page(shade)))
    assert (tray.shades(), tray.shades(60), tray.said) == ([20, 30], [], [])
    tray.write("copy.jpg", saved(page(20)))
    assert (tray.shades(), tray.shades(60), len(tray.said)) == ([], [], 1)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "tiff", "pdf"])
@pytest.mark.parametrize("padded", [False, True])
def test_a_half_written_file_is_waited_for_however_long_it_rests(tray, suffix, padded):
    kinds = {"jpg": "JPEG", "png": "PNG", "tif": "TIFF", "tiff": "TIFF"}
    options = {"compression": "tiff_lzw"} if suffix == "tiff" else {}
    whole = saved(page(90), kinds[suffix], **options) if suffix in kinds else stack(suffix, [90])
    for share in (0.1, 0.5, 0.9):
        part = whole[: int(share * len(whole))]
        tray.write(f"scan.{suffix}", part.ljust(len(whole) * padded, b"\0"))
        assert tray.shades() + tray.shades(600) == []
    assert len(tray.said) == 3 and "NOT SENT YET" in tray.said[0]
    tray.write(f"scan.{suffix}", whole)
    assert tray.shades() == [90]


@pytest.mark.parametrize("suffix", ["tif", "pdf"])
def test_a_growing_file_gives_each_page_once_for_the_same_work(tray, suffix, monkeypatch):
    shades, looked, fingerprint = list(range(10, 210, 10)), [], Scan.fingerprint
    monkeypatch.setattr(Scan, "fingerprint", lambda *it: looked.append(it) or fingerprint(*it))
    for count, shade in enumerate(shades, 1):
        whole = stack(suffix, shades[:count])
        tray.write(f"scan.{suffix}", whole[:-2000])
        assert tray.shades() == []
        tray.write(f"scan.{suffix}", whole)
        assert tray.shades() == [shade]
    assert len(looked) <= 8 * len(shades)  # Going through it each time would make over 210.
    assert (tray.shades(600), tray.said) == ([], [])


def test_a_pdf_is_not_taken_while_an_update_is_being_added_to_its_end(tray):
    tray.write("scan.pdf", stack("pdf", [10]) + b"9 0 obj\n<</Length 5000>>stream\n")
    assert tray.shades() == []


@pytest.mark.parametrize("suffix", ["tif", "pdf"])
def test_a_name_that_is_used_again_loses_no_page(tray, suffix):
    name = f"scan.{suffix}"
    tray.write(name, stack(suffix, [BLANK, 10, 20, BLANK]))
    assert tray.shades() == [BLANK, 10, 20]
    tray.write(name, stack(suffix, [30]))
    assert tray.shades() == [30]
    tray.write(name, stack(suffix, [40, 50, 60, 70]))
    assert tray.shades() == [40, 50, 60, 70]
    for changed in range(3):  # As when one page is scanned again in the scanner's program.
        tray.write(name, stack(suffix, [*[80, 90, 100][: changed + 1], *[50, 60, 70][changed:]]))
        assert tray.shades() + tray.shades(60) == [80 + 10 * changed]


def test_a_file_that_changes_with_no_change_of_size_or_time_is_still_taken(tray):
    tray.write("scan.tif", stack("tif", [10]))
    assert tray.shades() == [10]
    tray.now, now = 0, tray.now
    tray.write("scan.tif", stack("tif", [20]))
    tray.now = now
    assert tray.shades(60) == [20]


def test_a_damaged_page_holds_up_no_other_and_the_server_hears_of_it(tray):
    save_stack(file := io.BytesIO(), jpegs := [saved(page(it)) for it in (10, 20, 30)])
    tray.write("scan.pdf", file.getvalue().replace(jpegs[1], bytes(len(jpegs[1]))))
    arrivals = [*tray.arrivals(), *tray.arrivals(60)]
    assert [(it.page, len(it.picture) < 100) for it in arrivals] == [
        (1, False),
        (2, True),
        (3, False),
    ]


def test_a_page_over_the_limit_is_named_once(tmp_path, monkeypatch):
    tray = Tray(tmp_path, monkeypatch, limit=100)
    tray.write("large.png", saved(page(10), "PNG"))
    assert tray.shades() + tray.shades(60) == []
    assert len(tray.said) == 1 and "large.png: NOT SENT" in tray.said[0]
