import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from judge.refusal import Refusal
from scanner import pictures
from scanner.pictures import Scan, load_picture


def sample(width=120, height=80):
    """White, with a black top left quarter."""
    page = np.full((height, width), 255, np.uint8)
    page[: height // 2, : width // 2] = 0
    return page


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def tiff(count):
    first, *rest = (Image.new("L", (300, 200), 10 * n) for n in range(count))
    return saved(first, "TIFF", save_all=True, append_images=rest)


def pdf(count, **options):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(100, 200), **options)
    for n in range(count):
        canvas.setFillGray(10 * n / 255)
        canvas.rect(0, 0, 100, 200, fill=1, stroke=0)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def differs(picture, expected):
    return np.abs(picture.astype(int) - expected).mean()


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", mode) for mode in ("L", "RGB", "CMYK")]
    + [("PNG", mode) for mode in ("1", "L", "P", "LA", "RGB", "RGBA")]
    + [("TIFF", mode) for mode in ("1", "L", "P", "RGB", "CMYK", "F")]
    + [("WEBP", "RGB"), ("BMP", "RGB")],
)
def test_every_kind_gives_the_same_page_whatever_its_name(kind, mode, tmp_path):
    path = tmp_path / "scan é.pdf"
    path.write_bytes(saved(Image.fromarray(sample()).convert(mode), kind))
    assert differs(load_picture(path), sample()) < 2
    assert differs(load_picture(path, colour=True), sample()[..., None]) < 2


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_and_not_clipped(kind):
    deep = np.array([[0, 16448, 65535]], np.uint16)
    assert differs(load_picture(saved(Image.fromarray(deep), kind)), [[0, 64, 255]]) < 1


def test_what_is_transparent_is_paper():
    layer = np.zeros((80, 120, 4), np.uint8)
    layer[..., 3] = 255 - sample()
    assert differs(load_picture(saved(Image.fromarray(layer), "PNG")), sample()) == 0


@pytest.mark.parametrize("kind", ["PNG", "PDF"])
def test_colours_come_in_opencvs_order(kind):
    red = load_picture(saved(Image.new("RGB", (40, 40), "red"), kind), colour=True, side=40)
    assert differs(red[20, 20], [0, 0, 255]) < 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_the_rotation_tag_is_applied_once(kind):
    tags = Image.Exif()
    tags[274] = 6
    file = saved(Image.fromarray(sample()), kind, exif=tags)
    assert differs(load_picture(file), np.rot90(sample(), -1)) < 2


def test_a_fax_page_gets_square_pixels():
    fax = saved(Image.new("1", (200, 100)), "TIFF", dpi=(200, 100), compression="group4")
    assert load_picture(fax).shape == (200, 200)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk_but_not_below_the_side(kind):
    file = saved(Image.fromarray(sample(4032, 3024)), kind)
    assert load_picture(file).shape == (1512, 2016)
    assert load_picture(file, side=3000).shape == (3024, 4032)


def test_a_phones_second_frame_is_not_a_page():
    photo = Image.fromarray(sample()).convert("RGB")
    with Scan(saved(photo, "MPO", save_all=True, append_images=[photo])) as scan:
        assert len(scan) == 1


@pytest.mark.parametrize("stack", [tiff, pdf])
def test_pages_come_in_order_or_singly(stack):
    with Scan(stack(25)) as scan:
        assert len(scan) == 25
        assert [page[50, 50] for page in scan.pages(side=200)] == list(range(0, 250, 10))
        assert scan.page(3)[50, 50] == 30
        with pytest.raises(Refusal, match="no page 26"):
            scan.page(25)


@pytest.mark.parametrize("kept", [0.02, 0.34, 0.5, 0.9])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "PDF"])
def test_a_truncated_file_is_refused(kind, kept):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (90, 90), np.uint8))
    file = {"TIFF": tiff(3), "PDF": pdf(3)}.get(kind) or saved(noise, kind)
    with (
        pytest.raises(Refusal, match=r"^desk 3: .*cut short"),
        Scan(file[: int(len(file) * kept)], "desk 3") as scan,
    ):
        list(scan.pages())


@pytest.mark.parametrize(
    ("file", "cause"),
    [(b"", "empty"), (b"name,points\n", "not a picture"), (pdf(1, encrypt="word"), "encrypted")],
    ids=["empty", "text", "encrypted"],
)
def test_a_bad_file_is_named_with_its_cause(file, cause, tmp_path):
    path = tmp_path / "scan.jpg"
    path.write_bytes(file)
    with pytest.raises(Refusal, match=rf"scan\.jpg: .*{cause}"):
        Scan(path)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path, tmp_path / "none.jpg"):
        with pytest.raises(Refusal, match="cannot be opened"):
            Scan(path)


@pytest.mark.parametrize("side", [9_000, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    file = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    file[16:24] = struct.pack(">II", side, side)
    file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    with pytest.raises(Refusal, match="80 megapixels"):
        Scan(bytes(file))


@pytest.mark.parametrize("stack", [tiff, pdf])
@pytest.mark.parametrize("limit", ["MAX_PAGES", "MAX_BYTES"])
def test_too_many_pages_or_bytes_are_refused(stack, limit, monkeypatch):
    monkeypatch.setattr(pictures, limit, 3)
    with pytest.raises(Refusal, match="over the limit"):
        Scan(stack(4))


def test_heic_is_read_and_turned_once():
    file = Path(__file__).with_name("turned.heic").read_bytes()  # The sample, tagged as turned.
    assert differs(load_picture(file), np.rot90(sample(), -1)) < 2
    with pytest.raises(Refusal, match="cut short"):
        load_picture(file[:-30])


def test_a_deep_tiff_whose_zero_is_white_is_no_negative():
    negative = Image.fromarray((255 - sample()).astype(np.uint16) * 257)
    assert differs(load_picture(saved(negative, "TIFF", tiffinfo={262: 0})), sample()) < 1


def test_a_deep_png_keeps_its_tags():
    tags = Image.Exif()
    tags[274] = 2
    mirrored = Image.fromarray(sample()[:, ::-1].astype(np.uint16) * 257)
    assert differs(load_picture(saved(mirrored, "PNG", exif=tags)), sample()) < 1


@pytest.mark.parametrize(
    ("stored", "dpi", "turn"),
    [(sample()[:, ::2], (100, 200), 1), (np.rot90(sample())[::2], (200, 100), 6)],
)
def test_oblong_pixels_are_made_square_whichever_way_they_lie(stored, dpi, turn):
    fax = saved(Image.fromarray(stored), "TIFF", dpi=dpi, tiffinfo={274: turn})
    assert differs(load_picture(fax), sample()) < 3


def test_a_pdf_page_whose_picture_is_damaged_is_not_blank():
    white = Image.new("L", (120, 80), 255)
    whole = saved(white, "PDF", save_all=True, append_images=[white])
    start = whole.index(b"\xff\xd8")
    with Scan(whole[:start] + bytes(200) + whole[start + 200 :]) as scan:
        with pytest.raises(Refusal, match="page 1: the file is cut short or damaged"):
            scan.page(0, side=100)
        assert scan.page(1, side=100).min() == 255


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("side", [2000, 70])
@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}])
def test_a_jpeg_that_has_lost_some_of_its_middle_is_refused(mode, side, options):
    photo = np.random.default_rng(0).integers(150, 255, (203, 301), np.uint8)
    photo[-60:, -60:] = 128  # The grey with which a decoder fills what is missing.
    whole = saved(Image.fromarray(photo).convert(mode), "JPEG", **options)
    middle = len(whole) // 2
    for colour in (False, True):
        assert np.all(
            load_picture(whole + b"\xff\xd3 trailer", side=side, colour=colour)[-1, -1] == 128
        )
        with pytest.raises(Refusal, match="damaged"):
            load_picture(whole[:middle] + whole[middle + 2800 :], side=side, colour=colour)
