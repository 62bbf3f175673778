"""`hall station`"""

import asyncio
import contextlib
import sys
import threading
import time
from pathlib import Path

import click
from filelock import FileLock, Timeout

from judge.refusal import Refusal
from scanner.station.sender import PICTURE_BYTES, Link, Sender
from scanner.station.spool import Spool
from scanner.station.watch import Watcher
from scanner.station.webcam import Webcam

_LOOK_S = 0.5


@click.command()
@click.argument("link", envvar="HALL_LINK")
@click.option(
    "--watch",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Send each picture that appears in this folder.",
)
@click.option("--camera", metavar="N", help="Photograph with this webcam (0 is the first).")
@click.option(
    "--competitor",
    type=click.IntRange(min=1),
    help="Whose sheets these are. Without it, each sheet's code says.",
)
@click.option(
    "--spool",
    "spool_path",
    type=click.Path(file_okay=False, path_type=Path),
    default="hall-spool",
    show_default=True,
    help="Where scans wait until the server has them.",
)
def command(
    link: str, watch: Path | None, camera: str | None, competitor: int | None, spool_path: Path
) -> None:
    """Send scans from a webcam or a watched folder.

    LINK is the station's link from `hall serve` or the director's page, in quotes.
    """
    if (watch is None) == (camera is None):
        raise click.UsageError("Give either --watch FOLDER or --camera N.")
    spool = Spool(spool_path)
    sender = Sender(Link.parse(link), spool, click.echo)

    async def run() -> None:
        source = (
            _watch(watch, spool, competitor)
            if watch
            else _photograph(camera or "0", spool, competitor)
        )
        await asyncio.gather(sender.run(), source)

    try:
        with FileLock(spool_path / "lock", timeout=0), contextlib.suppress(KeyboardInterrupt):
            asyncio.run(run())
    except Timeout:
        raise Refusal("another station is using it; give --spool", str(spool_path)) from None
    if waiting := len(spool.waiting()):
        click.echo(f"Scans still waiting in {spool_path}: {waiting}. Start again to send them.")


async def _watch(folder: Path, spool: Spool, competitor: int | None) -> None:
    started = time.time()
    watcher = Watcher(folder, PICTURE_BYTES, click.echo)
    click.echo(f"Watching {folder}. Ctrl-C stops.")

    def look() -> None:
        for picture, name, taken_at in watcher.arrivals():
            if not spool.add(picture, name, taken_at, competitor) and taken_at >= started:
                click.echo(f"{name}: not sent, as this same picture has been here before")

    while True:
        await asyncio.sleep(_LOOK_S)
        await asyncio.to_thread(look)


async def _photograph(camera: str, spool: Spool, competitor: int | None) -> None:
    loop = asyncio.get_running_loop()
    presses: asyncio.Queue[str] = asyncio.Queue()

    def listen() -> None:
        for line in sys.stdin:
            loop.call_soon_threadsafe(presses.put_nowait, line)

    with contextlib.closing(Webcam(int(camera) if camera.isdecimal() else camera)) as webcam:
        threading.Thread(target=listen, daemon=True).start()
        click.echo("Put a sheet under the camera and press Enter. Ctrl-C stops.")
        while True:
            await presses.get()
            spool.add(webcam.photo(), time.strftime("photo %H-%M-%S.jpg"), time.time(), competitor)
