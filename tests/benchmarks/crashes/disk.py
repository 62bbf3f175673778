"""A disk that can be filled: a small one of its own, never the machine's."""

import contextlib
import errno
import shutil
import subprocess

import psutil

_MEGABYTES = 128


class Disk:
    """A tmpfs if this user may mount one. Else a limit on the size of the server's files."""

    def __init__(self, path, may_mount=True):
        self.path, self._may_mount = path, may_mount

    def __enter__(self):
        self.path.mkdir()
        line = ["mount", "-t", "tmpfs", "-o", f"size={_MEGABYTES}m", "tmpfs", self.path]
        if self._may_mount and psutil.LINUX and shutil.which("mount"):
            subprocess.run(line, capture_output=True)
        self.mounted = self.path.is_mount()
        self.can_fill = self.mounted or hasattr(psutil.Process, "rlimit")
        return self

    def __exit__(self, *_):
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.path], check=True)

    @contextlib.contextmanager
    def full(self, pid):
        with self._filled() if self.mounted else _limited(psutil.Process(pid)):
            yield

    @contextlib.contextmanager
    def _filled(self):
        filler = self.path / "filler"
        try:
            with filler.open("wb", buffering=0) as file:
                for _ in range(_MEGABYTES + 2):
                    file.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        try:
            yield
        finally:
            filler.unlink()


@contextlib.contextmanager
def _limited(server):
    """Workers that start meanwhile inherit the limit, and write no files."""
    before = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            server.rlimit(psutil.RLIMIT_FSIZE, before)
