"""`hall station`"""

import asyncio
import contextlib
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click
from filelock import FileLock, Timeout

from judge.refusal import Refusal
from scanner.station import PICTURE_BYTES
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from scanner.station.streamer import Streamer
from scanner.station.watch import Watcher

if TYPE_CHECKING:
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
    "--desk",
    type=click.IntRange(1, 5000),
    help="With --camera: film this desk for the audience, and offer its sheet as the scan.",
)
@click.option(
    "--certificate",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A certificate to trust, for an https link that carries no fingerprint.",
)
@click.option(
    "--competitor",
    type=click.IntRange(min=1),
    help="Whose sheets these are. Without it, each sheet's code says.",
)
@click.option(
    "--spool",
    "spool_path",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where scans wait until the server has them.  [default: hall-spool, or hall-spool-DESK]",
)
def command(
    link: str,
    watch: Path | None,
    camera: str | None,
    desk: int | None,
    certificate: Path | None,
    competitor: int | None,
    spool_path: Path | None,
) -> None:
    """Send scans from a webcam or a watched folder, or film a desk.

    LINK is the station's link from `hall serve` or the director's page, in quotes.
    """
    if (watch is None) == (camera is None):
        raise click.UsageError("Give either --watch FOLDER or --camera N.")
    if desk and camera is None:
        raise click.UsageError("--desk needs --camera N.")
    server = Link.parse(link, certificate)
    spool_path = spool_path or Path(f"hall-spool-{desk}" if desk else "hall-spool")
    spool = Spool(spool_path)
    sender = Sender(server, spool, click.echo)

    async def run() -> None:
        spool.tidy()
        if camera is None:
            assert watch
            await asyncio.gather(sender.run(), _watch(watch, spool, competitor))
            return
        from scanner.station.webcam import Webcam  # OpenCV is slow to load.

        with contextlib.closing(Webcam(int(camera) if camera.isdecimal() else camera)) as webcam:
            filming = [Streamer(server, desk, webcam.frame, click.echo).run()] if desk else []
            await asyncio.gather(sender.run(), _photograph(webcam, spool, competitor), *filming)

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

    trouble = None
    while True:
        await asyncio.sleep(_LOOK_S)
        try:
            await asyncio.to_thread(look)
            trouble = None
        except OSError as error:  # A full disk or a lost share. Sending goes on, and makes room.
            if error.strerror != trouble:
                click.echo(f"New pictures wait in {folder}: {(trouble := error.strerror)}")


async def _photograph(webcam: "Webcam", spool: Spool, competitor: int | None) -> None:
    loop = asyncio.get_running_loop()
    presses: asyncio.Queue[str] = asyncio.Queue()

    def listen() -> None:
        for line in sys.stdin:
            loop.call_soon_threadsafe(presses.put_nowait, line)

    threading.Thread(target=listen, daemon=True).start()
    click.echo("Press Enter to send a photo of the sheet under the camera. Ctrl-C stops.")
    while True:
        await presses.get()
        try:
            spool.add(webcam.photo(), time.strftime("photo %H-%M-%S.jpg"), time.time(), competitor)
        except OSError as error:
            click.echo(f"TAKE IT AGAIN: the photo was not stored: {error.strerror}")
