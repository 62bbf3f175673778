"""Installs the last commit outside the checkout in each way, and runs the demo from it.

python -m tests.benchmarks.installing [WAY...] [--whole WAY...]

It needs git and a package index. pipx and uv are fetched into a scratch folder. The ways named
by --whole play to the podium; the others stop at the first sheet that is read.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]
BIN = "Scripts" if os.name == "nt" else "bin"
WAYS = ["pip-wheel", "uv-wheel", "uv-git", "uv-sdist", "pipx-wheel", "pipx-git", "pip-git"]
PATIENCE_S = 600
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(*command, cwd, **variables):
    env = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=PATIENCE_S
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def environment(place):
    run(sys.executable, "-m", "venv", place, cwd=place.parent)
    return place / BIN


def install(way, source, tools, place):
    """Gives the installed command."""
    tool = way.partition("-")[0]
    if tool == "pipx":
        homes = {"PIPX_HOME": place / "home", "PIPX_BIN_DIR": place, "PIPX_MAN_DIR": place / "man"}
        run(tools / "pipx", "install", source, cwd=place, **homes)
    elif tool == "uv":
        homes = {"UV_TOOL_DIR": place / "home", "UV_TOOL_BIN_DIR": place}
        run(tools / "uv", "tool", "install", "-p", sys.executable, source, cwd=place, **homes)
    else:
        scripts = environment(place / "home")
        if way == "pip-wheel":  # As for a hall with no internet.
            run(scripts / "pip", "download", "-d", "wheels", source, cwd=place)
            ahead = ("--isolated", "install", "--no-index", "--find-links", "wheels")
            run(scripts / "pip", *ahead, "puzzle-hall", cwd=place)
        else:
            run(scripts / "pip", "install", source, cwd=place)
        return scripts / "hall"
    return place / "hall"


def fetch(url, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with DIRECT.open(urllib.request.Request(url, headers=headers), timeout=60) as reply:
        return reply.read().decode()


def wait_for(look, demo, log):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        if demo.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"The demo got no further than:\n{log.read_text(encoding='utf-8')}")
        time.sleep(0.5)
    return found


def play(hall, place, whole):
    log = place / "demo.log"
    command = [hall, "demo", "--speed", "1000", "--exit", "--json", "--port", "0", "--dir", "demo"]
    with (
        log.open("wb") as told,
        psutil.Popen(command, cwd=place, stdout=subprocess.PIPE, stderr=told) as demo,
    ):
        try:
            link = re.compile(rb"Director +(http://127\.0\.0\.1:\d+)\S*#(\S+)\s")
            found = wait_for(lambda: link.search(log.read_bytes()), demo, log)
            url, token = (it.decode() for it in found.groups())
            parts = re.findall(r'"(/pages/[^"]+)"', fetch(f"{url}/screen"))
            assert parts and all(fetch(url + part) for part in parts)
            read = re.compile(r'hall_readings_total\{where="server"\} [1-9]')
            wait_for(lambda: read.search(fetch(f"{url}/api/metrics", token)), demo, log)
            if not whole:
                return "served a page and read a sheet"
            counts = demo.communicate(timeout=PATIENCE_S)[0]
            assert demo.returncode == 0, log.read_text(encoding="utf-8")
            return counts.decode().strip()
        finally:
            if demo.poll() is None:
                workers = demo.children(recursive=True)
                demo.terminate()
                for stuck in psutil.wait_procs([demo, *workers], timeout=20)[1]:
                    stuck.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="WAY", help=", ".join(WAYS))
    parser.add_argument("--whole", nargs="*", choices=WAYS, default=["pip-wheel"])
    arguments = parser.parse_args()
    if unknown := set(arguments.ways) - set(WAYS):
        parser.error(f"no such way: {', '.join(unknown)}")
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory(prefix="hall-installing-") as name:
        scratch = Path(name).resolve()
        tools, clone = environment(scratch / "tools"), scratch / "clone"
        run(tools / "pip", "install", "pipx", "uv", cwd=scratch)
        run("git", "clone", ROOT, clone, cwd=scratch)
        run(tools / "uv", "build", "-p", sys.executable, "-o", scratch, cwd=clone)
        (wheel,), (sdist,) = scratch.glob("*.whl"), scratch.glob("*.tar.gz")
        print(run("git", "log", "-1", "--format=Commit %h", cwd=clone), end="")
        print(f"Wheel {wheel.stat().st_size / 1e6:.1f} MB", flush=True)
        sources = {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}"}
        for way in arguments.ways or WAYS:
            began, place = time.monotonic(), scratch / way
            place.mkdir()
            hall = install(way, sources[way.partition("-")[2]], tools, place)
            run(hall, "doctor", cwd=place)
            run(hall, "new", "event", "--preset", "wpc-2014", cwd=place)
            example = json.loads(run(hall, "genres", "--json", cwd=place).splitlines()[0])
            assert place in Path(example["example"]).parents, example
            outcome = play(hall, place, way in arguments.whole)
            print(f"{way:<11}{time.monotonic() - began:4.0f} s  {outcome}", flush=True)


if __name__ == "__main__":
    main()
