"""A power cut: what was synced is on the disk, and the rest is there in part or not at all.

A file's content and its name are synced apart, the name by a sync of its folder. That is all that
POSIX promises, and less than most file systems give.
"""

import contextlib
import os
import shutil
import socketserver
import stat
import tempfile
import threading
from collections import Counter
from pathlib import Path

_BLOCK = 4096


class Node:
    """A file or a folder. It is held open, so that its number is not given to another."""

    def __init__(self, handle):
        self.handle = handle
        self.is_folder = stat.S_ISDIR(os.fstat(handle).st_mode)
        self.synced = {} if self.is_folder else b""


class Power:
    """It hears of a server's syncs at `address`."""

    def __init__(self, folder):
        self._folder, self._nodes, self._turn = folder, {}, threading.Lock()
        self.dropped = Counter()

    def __enter__(self):
        power = self

        class Sync(socketserver.StreamRequestHandler):
            def handle(self):
                if path := self.rfile.read():
                    power.sync(Path(os.fsdecode(path)))

        self._home = tempfile.TemporaryDirectory()  # A socket's path must be short.
        self.address = f"{self._home.name}/syncs"
        self._listener = socketserver.UnixStreamServer(self.address, Sync)
        threading.Thread(target=self._listener.serve_forever, args=[0.05], daemon=True).start()
        self._sync_all()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self._listener.server_close()
        self._home.cleanup()
        self._forget()

    def sync(self, path):
        with self._turn, contextlib.suppress(FileNotFoundError):
            node = self._node(path)
            node.synced = self._cached(node)

    def cut(self, dice, luck):
        """`luck` is the chance that each unsynced name or block had reached the disk anyway."""
        with self._turn:
            lucky = {}

            def reached(node):  # One throw for a file, so that a rename is never half done.
                return lucky.setdefault(node, dice.random() < luck)

            def left(node):
                old, new = node.synced, self._cached(node)
                if not node.is_folder:
                    kept = _torn(old, new, lambda: dice.random() < luck)
                    self.dropped["files' unsynced content"] += kept != new
                    return kept
                names = {
                    name: (new if reached(new.get(name) or old[name]) else old).get(name)
                    for name in sorted({*old, *new})
                }
                self.dropped["unsynced names"] += sum(new.get(n) != it for n, it in names.items())
                return {name: left(it) for name, it in names.items() if it}

            tree = left(self._node(self._folder))
            self._forget()
            shutil.rmtree(self._folder)
            _write(self._folder, tree)
        self._sync_all()

    def _sync_all(self):
        for path in (self._folder, *self._folder.rglob("*")):
            self.sync(path)

    def _node(self, path, inside=None):
        # A known file is not opened again: closing it would drop this process's SQLite locks.
        if (number := os.stat(path, dir_fd=inside).st_ino) not in self._nodes:
            handle = os.open(path, os.O_RDONLY, dir_fd=inside)
            if (number := os.fstat(handle).st_ino) in self._nodes:  # It was replaced meanwhile.
                os.close(handle)
            else:
                self._nodes[number] = Node(handle)
        return self._nodes[number]

    def _cached(self, node):
        """As a running program sees it."""
        if not node.is_folder:
            return os.pread(node.handle, os.fstat(node.handle).st_size, 0)
        entries = {}
        with contextlib.suppress(FileNotFoundError):
            for name in os.listdir(node.handle):  # noqa: PTH208  It may have no path.
                with contextlib.suppress(FileNotFoundError):
                    entries[name] = self._node(name, node.handle)
        return entries

    def _forget(self):
        while self._nodes:
            os.close(self._nodes.popitem()[1].handle)


def _torn(old, new, reached):
    if old == new:
        return old
    size = len(new if reached() else old)
    old, new = old.ljust(size, b"\0"), new.ljust(size, b"\0")
    blocks = ((new if reached() else old)[at : at + _BLOCK] for at in range(0, size, _BLOCK))
    return b"".join(blocks)[:size]


def _write(path, content):
    if isinstance(content, bytes):
        path.write_bytes(content)
        return
    path.mkdir()
    for name, inner in content.items():
        _write(path / name, inner)
