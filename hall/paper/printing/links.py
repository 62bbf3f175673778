"""Each competitor's link on their score slip, and what the slip says of it."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from hall.folder.slip_links import KEY_FILE, PAGE, SlipLinks
from judge.state import State
from scanner.sheets.lists import Code, Slip

_USE = (
    "Once the booklets have gone back, scan this on the hall's Wi-Fi to see your own marked pages. "
    "It is the same in every round. Keep it to yourself, and tell the director if you lose it."
)
_WARNING = (
    "\nYour browser may warn that the connection is not private, because the hall's computer made "
    "its own certificate: choose Advanced and Proceed, or Show Details and visit this website."
)


def with_links(
    folder: Path, state: State, piles: list[list[Slip]], url: str, tell: Callable[[str], None]
) -> list[list[Slip]]:
    if not url:
        tell("The slips have no links, since the event's address is not known. Serve it first.")
        return piles
    if urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost"):
        tell(f"The slips' links start with {url}, which no phone can reach.")
    links = SlipLinks(folder, state)
    if links.lost():
        tell(f"{KEY_FILE} was lost or changed, so these links replace those on earlier slips.")
    words = _USE + _WARNING * url.startswith("https")
    codes = {number: Code(f"{url}{PAGE}#{it}", words) for number, it in links.tokens().items()}
    return [[slip._replace(code=codes.get(slip.entrant)) for slip in pile] for pile in piles]
