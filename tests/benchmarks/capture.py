"""Capture every packet of a play-off, and look in it for tokens, solutions and scans.

python -m tests.benchmarks.capture [--plain-http]

It needs Linux, root and Chromium. The server and the devices each get a network namespace of their
own, joined by one cable and to nothing else.
"""

import json
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import click
from playwright.sync_api import expect, sync_playwright

from hall.bundled import example_path
from tests.display.pages.browser import LAPTOP, PHONE, Devices
from tests.display.pages.test_polling import REFUSE_SOCKETS
from tests.display.pages.venue import button, upload, write_event
from tests.hall.server.hall import photo
from tests.hall.server.test_command_line import links

SERVER, DEVICES = "192.168.77.1", "192.168.77.2"
NAMES = "Finalist 1", "Finalist 2"
_SELF = [sys.executable, "-m", "tests.benchmarks.capture"]
_HALL = [sys.executable, "-u", "-m", "hall"]
_EVERY_PROTOCOL, _TCP = 3, 6
_SO_RCVBUFFORCE, _SOL_PACKET, _PACKET_STATISTICS = 33, 263, 6
_PIECE = 48
_PATIENCE_MS = 180_000


def ip(*commands):
    for words in commands:
        subprocess.run(["ip", *words.split()], check=True)


@contextmanager
def started(*line):
    pipe = subprocess.PIPE
    with subprocess.Popen(list(map(str, line)), stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def capturing(cable):
    """Gives a list that, afterwards, holds what was sent each way of each TCP connection."""
    frames, streams, done = [], [], threading.Event()
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(_EVERY_PROTOCOL)) as tap:
        tap.setsockopt(socket.SOL_SOCKET, _SO_RCVBUFFORCE, 1 << 28)
        tap.bind((cable, 0))
        tap.settimeout(0.5)

        def listen():
            while True:
                try:
                    frames.append(tap.recv(1 << 17))
                except OSError:  # Silence, or the cable has gone with the devices.
                    if done.is_set():
                        return

        listening = threading.Thread(target=listen, daemon=True)
        listening.start()
        yield streams
        done.set()
        listening.join()
        _, missed = struct.unpack("II", tap.getsockopt(_SOL_PACKET, _PACKET_STATISTICS, 8))
    flows = defaultdict(dict)
    for packet in (it[14:] for it in frames if it[12:14] == b"\x08\0" and it[23] == _TCP):
        segment = packet[(packet[0] & 15) * 4 :]
        if data := segment[(segment[12] >> 4) * 4 :]:
            flows[packet[12:20], segment[:4]][segment[4:8]] = data
    streams += [b"".join(data for _, data in sorted(it.items())) for it in flows.values()]
    print(f"{len(frames):,} packets, {sum(map(len, frames)):,} bytes, {missed} missed.")
    if missed:
        raise click.ClickException("The capture is not whole.")


def unmasked(stream):
    """A client's websocket frames are scrambled, with a key that is sent beside them."""
    head, _, rest = stream.partition(b"\r\n\r\n")
    clear = b""
    while b"upgrade: websocket" in head.lower() and len(rest) > 6 and rest[1] & 0x80:
        extra = {126: 2, 127: 8}.get(rest[1] & 127, 0)
        size = int.from_bytes(rest[2 : 2 + extra]) if extra else rest[1] & 127
        key, at = rest[2 + extra : 6 + extra], 6 + extra
        clear += bytes(byte ^ key[n % 4] for n, byte in enumerate(rest[at : at + size]))
        rest = rest[at + size :]
    return clear


def pieces(secret):
    """From all through it, in case only a part is sent."""
    return [secret[len(secret) * n // 8 :][:_PIECE] for n in range(1, 8)]


def play(home, given):
    """A heat from its start to the podium, through the pages and `hall station`."""
    expect.set_options(timeout=_PATIENCE_MS)
    with ExitStack() as stack:
        flags = ["--no-proxy-server", "--disable-gpu", "--disable-background-networking"]
        chromium = stack.enter_context(sync_playwright()).chromium
        devices = Devices(chromium.launch(executable_path=shutil.which("chromium"), args=flags))

        def staff(link, device, **options):
            page = devices.open(link, device, ignore_https_errors=True, **options)
            page.set_default_timeout(_PATIENCE_MS)
            return page

        screen = devices.open(given["public"], LAPTOP)
        director, judge = staff(given["director"], LAPTOP), staff(given["judge"], LAPTOP)
        # An iPhone, with a link from before HTTPS was the rule.
        old = given["public"].replace("/screen", f"/proctor#{urlsplit(given['proctor']).fragment}")
        proctor = staff(old, PHONE, script=REFUSE_SOCKETS)
        (tray := home / "tray").mkdir()
        places = "--watch", tray, "--spool", home / "spool", "--competitor", 2
        station = stack.enter_context(started(*_HALL, "station", given["station"], *places))

        def ask(page, path, body=None):
            call = """async ([path, json]) => {
                const { request, freshKey } = await import("/pages/wire/access.js");
                return (await request(path, { json, key: freshKey(), patience: 60000 })).text();
            }"""
            return page.evaluate(call, [path, body])

        expect(director.get_by_role("region", name="Devices")).to_be_visible()
        for kind in ("open_puzzles", "start"):
            ask(director, "/api/commands", {"kind": kind, "heat": "final"})
        desks = [proctor.get_by_role("region", name=re.compile(it)) for it in NAMES]
        button(desks[0], "Hand raised").click()
        upload(desks[0], home / "1.jpg")
        button(desks[1], "Hand raised").click()
        shutil.copy(home / "2.jpg", tray)
        assert "read" in next(it for it in station.stdout if "2.jpg" in it and "waiting" not in it)
        (home / "solution").write_text(ask(judge, "/api/puzzles/1/solution.svg"), "utf-8")
        for attempt in (1, 2):  # The sheets have no code, so the scanner alone passes neither.
            expect(judge.locator("img[src^='blob:']").first).to_be_visible()
            ask(
                judge,
                "/api/commands",
                {"kind": "decide_sheet", "attempt": attempt, "correct": True},
            )
        expect(screen.get_by_text("Final result").first).to_be_visible()


def listen_in(home, options):
    (folder := home / "event").mkdir()
    write_event(folder, [example_path("tapa").read_text("utf-8")], NAMES, finishers=2)
    event = folder / "event.toml"
    event.write_text(event.read_text("utf-8").replace("minute_s = 60", "minute_s = 20"), "utf-8")
    for seed in (1, 2):
        (home / f"{seed}.jpg").write_bytes(photo(seed=seed))
    with started("unshare", "--net", *_SELF, "--side=devices", f"--home={home}") as devices:
        devices.stdout.readline()  # It is in its namespace.
        ip(f"link add hall type veth peer name phones netns {devices.pid}")
        ip("link set lo up", f"address add {SERVER}/24 dev hall", "link set hall up")
        with (
            started(*_HALL, "serve", folder, "--json", *options) as server,
            capturing("hall") as streams,
        ):
            given = links(server.stdout)
            devices.communicate(json.dumps(given))
    if devices.returncode:
        raise click.ClickException("The play-off did not reach its podium.")

    heard = b"".join([*streams, *map(unmasked, streams)])
    sought = {f"the {role}'s token": [it.partition("#")[2].encode()] for role, it in given.items()}
    del sought["the public's token"]
    for name, file in {"a phone's scan": "1.jpg", "a station's scan": "2.jpg"}.items():
        sought[name] = pieces((home / file).read_bytes())
    sought["the solution"] = pieces((home / "solution").read_bytes())
    sought["any JPEG"], sought["any bearer"] = [b"JFIF\0"], [b"Bearer "]
    found = [name for name, parts in sought.items() if any(it in heard for it in parts)]
    public = NAMES[0].encode() in heard
    print(f"The stage's feed is {'in clear, as it should be' if public else 'MISSING'}.")
    print(f"Looked for: {', '.join(sought)}.\nIn clear: {', '.join(found) or 'none of them'}.")
    sys.exit(bool(found) or not public)


@click.command(help=__doc__)
@click.option("--plain-http", "plain", is_flag=True, help="Serve so, to see the search succeed.")
@click.option("--side", hidden=True)
@click.option("--home", type=Path, hidden=True)
def main(plain, side, home):
    options = ["--plain-http"] * plain
    if side == "server":
        listen_in(home, options)
    elif side == "devices":
        print(flush=True)
        given = json.load(sys.stdin)
        ip("link set lo up", f"address add {DEVICES}/24 dev phones", "link set phones up")
        play(home, given)
    else:
        with tempfile.TemporaryDirectory(prefix="hall-capture-") as made:
            line = ["unshare", "--net", *_SELF, "--side=server", f"--home={made}", *options]
            sys.exit(subprocess.run(line).returncode)


if __name__ == "__main__":
    main()
