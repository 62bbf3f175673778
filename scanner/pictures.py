"""Opens a scan: a photo, or a file of many pages, told by its content and not by its name."""

import hashlib
import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Self

import cv2
import numpy as np
import pi_heif
import pypdfium2
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from judge.refusal import Refusal
from scanner.jpeg import has_gap

Picture = NDArray[np.uint8]
"""Rows by columns of grey (0 is black), or by three colours in OpenCV's order: blue, green, red."""

MAX_BYTES = 4 * 2**30
MAX_PIXELS = 80_000_000
MAX_PAGES = 5_000
SIDE = 2_000
"""The pixels that a page keeps along its longer side, at least. It halves a 12-megapixel photo."""

_FORMATS = ("JPEG", "PNG", "TIFF", "HEIF", "WEBP", "BMP")
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_DAMAGED = "the file is cut short or damaged; copy or scan it again"
_TOO_MANY_PIXELS = f"the picture is over the limit of {MAX_PIXELS // 10**6} megapixels"
_TOO_MANY_PAGES = f"the file is over the limit of {MAX_PAGES:,} pages; split it"
_PHOTOMETRIC, _ORIENTATION = 262, 274
_PIECES = (273, 279), (324, 325)
"""The tags that say where a TIFF's strips, or its tiles, begin and how long they are."""
PDFIUM = threading.RLock()
"""PDFium may be entered by one thread at a time, even for different documents."""

pi_heif.register_heif_opener()


class Scan:
    """An open file of pages. A page is decoded when asked for, and none is kept.

    Pages count from 0. A damaged page raises `Refusal` and leaves the others readable.
    """

    def __init__(self, source: Path | str | bytes, name: str | None = None) -> None:
        self.name = name if name or isinstance(source, bytes) else str(source)
        try:
            self._file: BinaryIO = (
                io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")  # noqa: SIM115
            )
        except OSError as error:
            raise Refusal(f"cannot be opened: {error.strerror}", self.name) from error
        try:
            with self._refusing():
                self._pages = _open(self._file)
        except Refusal:
            self._file.close()
            raise

    def __len__(self) -> int:
        return self._pages.count

    def page(self, index: int = 0, *, colour: bool | None = False, side: int = SIDE) -> Picture:
        """One page, upright as its tags say, shrunk by a whole factor to no less than `side`.

        If `colour` is None, it is in colour only if it has any.
        """
        if not 0 <= index < len(self):
            raise Refusal(f"there is no page {index + 1}; the last is {len(self)}", self.name)
        with self._refusing(f"page {index + 1}: " if len(self) > 1 else ""):
            plain = self._pages.is_grey(index) if colour is None else not colour
            pixels = np.array(self._pages.decode(index, "L" if plain else "RGB", side), order="C")
            if plain:
                return pixels
            if colour is None:
                red, *others = cv2.split(pixels)
                if all(np.array_equal(red, it) for it in others):
                    return np.asarray(red, np.uint8)
            return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), np.uint8)

    def pages(self, *, colour: bool = False, side: int = SIDE) -> Iterator[Picture]:
        for index in range(len(self)):
            yield self.page(index, colour=colour, side=side)

    def fingerprint(self, index: int) -> str:
        """Of one page. It outlasts the file's being saved again with more pages."""
        with self._refusing():
            return hashlib.sha256(self._pages.stored(index)).hexdigest()

    def alone(self, index: int) -> bytes:
        """A file of just this page, which gives the same pixels."""
        with self._refusing():
            if isinstance(self._pages, _Pdf) and (pdf := self._pages.alone(index)):
                return pdf
        picture = self.page(index, colour=True)
        blue, *others = cv2.split(picture)
        is_grey = all(np.array_equal(blue, it) for it in others)
        return cv2.imencode(".png", blue if is_grey else picture)[1].tobytes()

    def close(self) -> None:
        self._pages.close()
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _refusing(self, place: str = "") -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # Pillow warns of odd tags, which are harmless.
                yield
        except Refusal as refusal:
            raise Refusal(place + refusal.cause, self.name) from refusal
        except Image.DecompressionBombError as error:
            raise Refusal(place + _TOO_MANY_PIXELS, self.name) from error
        except Exception as error:  # Decoders raise nearly every built-in error on bad bytes.
            raise Refusal(place + _DAMAGED, self.name) from error


def load_picture(
    source: Path | str | bytes,
    index: int = 0,
    *,
    name: str | None = None,
    colour: bool = False,
    side: int = SIDE,
) -> Picture:
    """One page of a scan; by default the first, which is all that a photo has."""
    with Scan(source, name) as scan:
        return scan.page(index, colour=colour, side=side)


def in_grey(picture: Picture) -> Picture:
    if picture.ndim == 2:
        return picture
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)


def _open(file: BinaryIO) -> "_Raster | _Pdf":
    size = file.seek(0, io.SEEK_END)
    if size == 0:
        raise Refusal("the file is empty")
    if size > MAX_BYTES:
        raise Refusal(f"the file is over the limit of {MAX_BYTES // 2**30} GB; split it")
    file.seek(0)
    head = file.read(1024)
    is_picture = head.startswith(_SIGNATURES) or head[4:12] in (b"ftypheic", b"ftypmif1")
    if not is_picture and b"%PDF-" in head:
        return _Pdf(file, size)
    try:
        return _Raster(file)
    except UnidentifiedImageError as error:
        cause = _DAMAGED if is_picture else "not a picture: use JPEG, PNG, HEIC, TIFF or PDF"
        raise Refusal(cause) from error


class _Raster:
    """A file of pixels. Only TIFF has pages: a phone's further frames are previews and depth."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        image = self._reopen()
        self._tiff = image if image.format == "TIFF" else None
        self._frames = _tiff_pages(image) if self._tiff else [0]
        self.count = len(self._frames)

    def _reopen(self) -> Image.Image:
        self._file.seek(0)
        image = Image.open(self._file, formats=_FORMATS)
        _check_pixels(*image.size)
        return image

    def is_grey(self, index: int) -> bool:
        """Whether the header says so."""
        if self._tiff:
            self._tiff.seek(self._frames[index])
        return (self._tiff or self._reopen()).mode in ("1", "L")

    def decode(self, index: int, mode: str, side: int) -> Image.Image:
        if self._tiff:
            return _tiff_page(self._tiff, self._frames[index], mode, side)
        image = self._reopen()
        if image.format == "PNG":  # One that is being copied may end in zeros, which decode.
            image.verify()
            image = self._reopen()
        start = self._file.tell()
        factor = max(1, max(image.size) // side)
        image.draft(mode, (max(1, image.width // factor), max(1, image.height // factor)))
        image.load()
        if image.format in ("JPEG", "MPO") and has_gap(self._file, start, image):
            raise Refusal(_DAMAGED)
        plain = _reduced(_on_white_paper(image, mode), side)
        try:
            return ImageOps.exif_transpose(plain)
        except Exception:  # Broken tags do not spoil the pixels.
            return plain

    def stored(self, index: int) -> bytes:
        """A page's bytes as they lie in the file."""
        if not self._tiff:
            self._file.seek(0)
            return self._file.read()
        tiff: Any = self._tiff
        tiff.seek(self._frames[index])
        starts, lengths = next(map(tiff.tag_v2.get, it) for it in _PIECES if it[0] in tiff.tag_v2)
        pieces = []
        for start, length in zip(starts, lengths, strict=True):
            self._file.seek(start)
            pieces.append(self._file.read(length))
            if not 0 < length == len(pieces[-1]):
                raise Refusal(_DAMAGED)
        stored = b"".join(pieces)
        zero_is_white = tiff.tag_v2.get(_PHOTOMETRIC) == 0 or tiff.mode in ("1", "P")
        if not zero_is_white and stored.endswith(bytes(max(256, len(stored) // 30))):
            raise Refusal(_DAMAGED)  # The room for it was made before it was written.
        return stored

    def close(self) -> None:
        self._tiff = None


def _tiff_pages(tiff: Any) -> list[int]:
    pages: list[int] = []
    for frame in range(2 * MAX_PAGES + 1):
        try:
            tiff.seek(frame)
        except EOFError:
            if tiff.tag_v2.next:  # Pillow takes a broken chain of pages for a finished one.
                raise Refusal(_DAMAGED) from None
            return pages or [0]
        if not tiff.tag_v2.get(254, 0) & 1:  # NewSubfileType marks thumbnails.
            pages.append(frame)
        if len(pages) > MAX_PAGES:
            break
    raise Refusal(_TOO_MANY_PAGES)


def _tiff_page(tiff: Any, frame: int, mode: str, side: int) -> Image.Image:
    tiff.seek(frame)
    _check_pixels(*tiff.size)
    across, down = map(float, tiff.info.get("dpi", (1, 1)))
    if tiff.tag_v2.get(_ORIENTATION) in (5, 6, 7, 8):  # Pillow turns it upright, but not its dpi.
        across, down = down, across
    tiff.load()
    plain = _reduced(_on_white_paper(tiff, mode), side)
    if tiff.mode.startswith("I;16") and tiff.tag_v2.get(_PHOTOMETRIC) == 0:
        plain = ImageOps.invert(plain)  # Zero is white, which Pillow heeds only up to 8 bits.
    return _with_square_pixels(plain, across, down)


def _reduced(image: Image.Image, side: int) -> Image.Image:
    return image.reduce(max(1, max(image.size) // side))


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Refusal(f"{_TOO_MANY_PIXELS}: it is {width} by {height}")


def _on_white_paper(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips these at 255.
        deep = np.asarray(image)
        top = float(deep.max())
        white = next((level for level in (1, 255, 4095, 65535) if top <= level), top)
        shallow = Image.fromarray((deep.clip(0) * np.float32(255 / white)).astype(np.uint8))
        shallow.info, image = image.info, shallow
        image.info.pop("transparency", None)  # The transparent shade is a 16-bit value.
    elif image.has_transparency_data:
        layer = image.convert("RGBA")
        paper = Image.new(mode, image.size, "white")
        paper.paste(layer.convert(mode), mask=layer.getchannel("A"))
        paper.info = image.info
        return paper
    return image if image.mode == mode else image.convert(mode)


def _with_square_pixels(image: Image.Image, across: float, down: float) -> Image.Image:
    """Fax modes scan at 204 by 98 dots an inch."""
    if down > 0 and 1.2 < across / down <= 4:
        return image.resize((image.width, round(image.height * across / down)))
    if across > 0 and 1.2 < down / across <= 4:
        return image.resize((round(image.width * down / across), image.height))
    return image


class _Pdf:
    _PAGES_PER_OPENING = 20  # PDFium keeps what it has parsed until the document is closed.

    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file, self._size, self._shared = file, size, False
        file.seek(max(0, size - 65_536))
        _, end, after = file.read().rpartition(b"%%EOF")
        if not end or b" obj" in after:  # PDFium would mend it, and lose pages in silence.
            raise Refusal(_DAMAGED)
        with PDFIUM:
            self._reopen()
            self.count = len(self._document)
        if self.count > MAX_PAGES:
            self.close()
            raise Refusal(_TOO_MANY_PAGES)

    def _reopen(self) -> None:
        self._decoded = 0
        try:
            self._document = pypdfium2.PdfDocument(self._file)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise Refusal("the PDF is encrypted; save it without a password") from error
            raise

    def is_grey(self, index: int) -> bool:
        """Only its pixels can tell."""
        return False

    def _page(self, index: int) -> Any:
        if self._decoded == self._PAGES_PER_OPENING:
            self.close()
            self._reopen()
        self._decoded += 1
        return self._document[index]

    def stored(self, index: int) -> bytes:
        """The bytes of a page's pictures, or its pixels if anything else is on it."""
        with PDFIUM, closing(self._page(index)) as page:
            things = list(page.get_objects())
            if things and all(it.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for it in things):
                return b"".join(bytes(it.get_data()) for it in things)
        return self.decode(index, "L", SIDE // 2).tobytes()

    def alone(self, index: int) -> bytes:
        """Empty where pages share one list of pictures, and each would take all of them along."""
        if self._shared:
            return b""
        written = io.BytesIO()
        with PDFIUM, pypdfium2.PdfDocument.new() as one:
            one.import_pages(self._document, [index])
            one.save(written)
        self._shared = self.count > 2 and written.tell() > max(1 << 20, self._size * 0.9)
        return b"" if self._shared else written.getvalue()

    def decode(self, index: int, mode: str, side: int) -> Image.Image:
        with PDFIUM:
            page = self._page(index)
            try:
                embedded = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
                for picture in embedded:
                    _check_pixels(*picture.get_px_size())
                bitmap = page.render(scale=side / max(page.get_size()), grayscale=mode == "L")
                image: Image.Image = bitmap.to_pil().convert(mode)
                bitmap.close()
                # PDFium leaves out a picture that it cannot decode, so the page would seem blank.
                if embedded and (np.asarray(image)[::4, ::4] == 255).mean() > 0.99:
                    for picture in embedded:
                        picture.get_bitmap().close()
                return image
            finally:
                page.close()

    def close(self) -> None:
        with PDFIUM:
            self._document.close()
