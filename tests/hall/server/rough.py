"""Requests that no page would send, and a real `hall serve` with little memory to send them to."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import urlsplit

import aiohttp

MEMORY_BYTES = 1 << 30
CPU_S = 120

_CAPS = """
import resource
for name, most in {caps}.items():
    resource.setrlimit(getattr(resource, name), (most, most))
from hall.server import limits
vars(limits).update({limits})
"""


@contextmanager
def capped_server(folder, errors, files, *options, **limits):
    """Gives the process, its public port and its staff's, and each role's token."""
    caps = {"RLIMIT_DATA": MEMORY_BYTES, "RLIMIT_CPU": CPU_S, "RLIMIT_NOFILE": files}
    # Python runs this file as it starts, so the relay process has the same limits.
    (folder.parent / "sitecustomize.py").write_text(_CAPS.format(caps=caps, limits=limits))
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder.parent), *sys.path])}
    line = [sys.executable, "-m", "hall", "serve", folder, "--host", "127.0.0.1", "--port", "0"]
    line += ["--staff-port", "0", "--workers", "1", "--json", *options]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=errors, env=env) as process:
        try:
            links = {}
            while "public" not in links:
                row = json.loads(next(process.stdout))
                links[row.get("role")] = row.get("link", "")
            ports = urlsplit(links["public"]).port, urlsplit(links["director"]).port
            yield process, ports, {role: link.partition("#")[2] for role, link in links.items()}
        finally:
            process.kill()


def head(line, token=None, *headers):
    lines = [f"{line} HTTP/1.1", "Host: 127.0.0.1", *headers]
    lines += [f"Authorization: Bearer {token}"] if token else []
    return "\r\n".join([*lines, "", ""]).encode()


@asynccontextmanager
async def connection(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


async def answer(reader):
    """The status and the answer's bytes, or None if the server hangs up without one."""
    try:
        top = await reader.readuntil(b"\r\n\r\n")
    except (asyncio.IncompleteReadError, ConnectionError):
        return None, b""
    length = re.search(rb"Content-Length: (\d+)", top)
    return int(top.split()[1]), top + await reader.readexactly(int(length[1]) if length else 0)


async def exchange(port, request, drip=b"", patience_s=60):
    """`drip` is sent again and again until the answer comes."""
    async with asyncio.timeout(patience_s), connection(port) as (reader, writer):
        writer.write(request)
        answered = asyncio.create_task(answer(reader))
        while not (await asyncio.wait([answered], timeout=0.3))[0]:
            writer.write(drip)
        return answered.result()


def _command(token, body):
    return (
        head("POST /api/commands", token, "Idempotency-Key: k", f"Content-Length: {len(body)}")
        + body
    )


def malformed(token):
    """Each with its status, and words of its refusal."""
    chunked = head("POST /api/commands", token, "Idempotency-Key: k", "Transfer-Encoding: chunked")
    bodies = {
        "deep lists": (b"[" * 16_000, "nested 16 deep"),
        "deep objects": (b'{"a":' * 17 + b"1" + b"}" * 17, "nested 16 deep"),
        "long number": (b"9" * 16_000, "not JSON"),
        "NaN": (b'{"kind": NaN}', "not JSON"),
        "half a character": (b'{"kind": "announce", "text": "\\ud800"}', "not JSON"),
        "not UTF-8": (b'{"kind": "\xff"}', "not JSON"),
    }
    return {
        "not HTTP": (b"\x00\x01\x02 hello\r\n\r\n", 400, "Invalid method"),
        "long address": (head("GET /" + "x" * 9000), 400, "8192 bytes"),
        "many headers": (head("GET /", None, *(f"X{n}: x" for n in range(70))), 400, "Too many"),
        "large header": (head("GET /", None, "X: " + "x" * 9000), 400, "8192 bytes"),
        "two lengths": (head("GET /", None, "Content-Length: 1", "Content-Length: 2"), 400, "Dup"),
        "a terabyte": (head("POST /api/scans", token, f"Content-Length: {2**40}"), 413, "limit"),
        "a stack of it": (head("POST /api/stacks", token, f"Content-Length: {2**40}"), 413, "4 GB"),
        "endless chunks": (chunked + (b"1000\r\n" + b" " * 4096 + b"\r\n") * 5, 413, "16,384"),
        "bad chunk": (chunked + b"zz\r\n", 400, "chunk size"),
        **{name: (_command(token, body), 400, words) for name, (body, words) in bodies.items()},
    }


def slow(token):
    """Each with what it drips, its status, and the limit that ends it."""
    command = head("POST /api/commands", token, "Idempotency-Key: k", "Content-Length: 9000")
    return {
        "silence": (b"", b"", None, "IDLE_S"),
        "slow headers": (b"GET / HTTP/1.1\r\nX: ", b"x", None, "IDLE_S"),
        "slow body": (command, b" ", 408, "JSON_S"),
        "stalled photo": (head("POST /api/scans", token, "Content-Length: 9"), b"", 408, "STALL_S"),
    }


async def oversized_message(port, path, token, size):
    """The code with which the server closes."""
    async with (
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
        session.ws_connect(path, protocols=["hall", token]) as socket,
    ):
        # Only the frame's header: the refusal must not wait for the rest.
        header = b"\x82\xff" + size.to_bytes(8) + bytes(4)
        socket._writer.transport.write(header)
        async for _ in socket:
            pass
        return socket.close_code
