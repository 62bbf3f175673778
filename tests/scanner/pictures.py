"""Short ways to a reading, for tests that look inside one."""

from judge.puzzles.reading import Unreadable
from judge.refusal import Refusal
from scanner.pictures import in_grey, load_picture
from scanner.reading import colours, quality
from scanner.reading.corner_marks import find_pages
from scanner.reading.sheet import read_found


def read_picture(data, template):
    """Read the first page of a picture file."""
    try:
        return read_page(load_picture(data, colour=colours.needs_colour(template)), template)
    except Refusal as refusal:
        return Unreadable(refusal.cause)


def read_code(data):
    """Whose sheet the first page is, if its code can be read."""
    try:
        pages = find_pages(load_picture(data))
    except Refusal:
        return None
    return pages[0].stamps[0].code if len(pages) == 1 and pages[0].stamps else None


def read_page(picture, template):
    """Read this puzzle, on whichever page of the picture has it."""
    pages = find_pages(in_grey(picture))
    named = [it for it in pages if template.fingerprint in (s.fingerprint for s in it.stamps)]
    possible = named or [page for page in pages if page.spoilt_codes] or pages[:1]
    if len(possible) > 1:
        return Unreadable(quality.SEVERAL)
    return read_found(picture, template, possible[0] if possible else None)
