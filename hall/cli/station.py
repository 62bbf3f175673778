"""`hall station`"""

import asyncio
import contextlib
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click
from filelock import FileLock, Timeout

from judge.refusal import Refusal
from scanner.station import PICTURE_BYTES
from scanner.station.link import Link
from scanner.station.progress import Progress
from scanner.station.sender import Sender
from scanner.station.spool import Spool, Spooled
from scanner.station.streamer import Streamer

if TYPE_CHECKING:
    from scanner.station.stand import PageTurning
    from scanner.station.webcam import Webcam

_LOOK_S = 0.5
_FRAME_S = 0.08
_BELL_S = 0.2
_BELLS = {"filed": 1, "again": 3}


@click.command()
@click.argument("link", envvar="HALL_LINK")
@click.option(
    "--watch",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Send each page that appears in this folder.",
)
@click.option(
    "--camera",
    metavar="N",
    help="Use this webcam (0 is the first). It takes a round's booklets as their pages are turned.",
)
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
    help="Whose play-off sheets these are. Without it, each sheet's code says.",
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
    """Send booklets and play-off sheets from a webcam or a watched folder, or film a desk.

    LINK is the station's link from `hall serve` or the director's page, in quotes.
    """
    if (watch is None) == (camera is None):
        raise click.UsageError("Give either --watch FOLDER or --camera N.")
    if desk and camera is None:
        raise click.UsageError("--desk needs --camera N.")
    server = Link.parse(link, certificate)
    spool_path = spool_path or Path(f"hall-spool-{desk}" if desk else "hall-spool")
    spool = Spool(spool_path)
    progress = Progress(server, spool, click.echo)

    async def run() -> None:
        spool.tidy()
        if watch:
            sender = Sender(server, spool, click.echo, lambda *_: progress.stir())
            await asyncio.gather(sender.run(), progress.run(), _watch(watch, spool, competitor))
            return
        from scanner.station.stand import PageTurning  # OpenCV is slow to load.
        from scanner.station.webcam import Webcam

        assert camera is not None
        turning = PageTurning(spool)

        def hear(scan: Spooled, answer: dict[str, Any]) -> None:
            turning.hear(scan, answer)
            for bell in range(_BELLS.get(answer["booklet"], 0)):
                progress.stir()
                asyncio.get_running_loop().call_later(bell * _BELL_S, _ring)

        with contextlib.closing(Webcam(int(camera) if camera.isdecimal() else camera)) as webcam:
            work = [Sender(server, spool, click.echo, hear).run()]
            if desk:
                work.append(Streamer(server, desk, webcam.frame, click.echo).run())
            elif not competitor:
                work += progress.run(), _turn_pages(webcam, turning, progress)
            await asyncio.gather(*work, _photograph(webcam, spool, competitor))

    try:
        with FileLock(spool_path / "lock", timeout=0), contextlib.suppress(KeyboardInterrupt):
            asyncio.run(run())
    except Timeout:
        raise Refusal("another station is using it; give --spool", str(spool_path)) from None
    if waiting := len(spool.waiting()):
        click.echo(f"Scans still waiting in {spool_path}: {waiting}. Start again to send them.")


async def _watch(folder: Path, spool: Spool, competitor: int | None) -> None:
    from scanner.station.watch import Watcher  # OpenCV is slow to load.

    watcher = Watcher(folder, PICTURE_BYTES, click.echo, spool.has)
    click.echo(f"Watching {folder}. Ctrl-C stops.")

    def look() -> None:
        for it in watcher.arrivals():
            spool.add(it.picture, it.name, it.taken_at, competitor, page=it.page, digest=it.digest)

    trouble = None
    while True:
        await asyncio.sleep(_LOOK_S)
        try:
            await asyncio.to_thread(look)
            trouble = None
        except OSError as error:  # A full disk or a lost share. Sending goes on, and makes room.
            if error.strerror != trouble:
                click.echo(f"New pictures wait in {folder}: {(trouble := error.strerror)}")


def _ring() -> None:
    click.echo("\a", nl=False)


async def _turn_pages(webcam: "Webcam", turning: "PageTurning", progress: Progress) -> NoReturn:
    told = False
    while True:
        await asyncio.sleep(_FRAME_S)
        if not progress.wanted:
            continue
        if not told:
            told = True
            click.echo(
                "Turn a booklet's pages under the camera. One bell: the server has them. Three: "
                "try again. If a page keeps failing, J and Enter sends it to a judge as it is."
            )
        try:
            await asyncio.to_thread(lambda: turning.look(webcam.latest(), time.monotonic()))
        except OSError as error:
            click.echo(f"TAKE IT AGAIN: the picture was not stored: {error.strerror}")


async def _photograph(webcam: "Webcam", spool: Spool, competitor: int | None) -> None:
    loop = asyncio.get_running_loop()
    presses: asyncio.Queue[str] = asyncio.Queue()

    def listen() -> None:
        for line in sys.stdin:
            loop.call_soon_threadsafe(presses.put_nowait, line)

    threading.Thread(target=listen, daemon=True).start()
    click.echo("Press Enter to send a photo of the sheet under the camera. Ctrl-C stops.")
    while True:
        take = "insist" if (await presses.get()).strip().lower() == "j" else "photo"
        name = time.strftime("photo %H-%M-%S.jpg")
        try:
            spool.add(webcam.photo(), name, time.time(), competitor, take=take)
        except OSError as error:
            click.echo(f"TAKE IT AGAIN: the photo was not stored: {error.strerror}")
