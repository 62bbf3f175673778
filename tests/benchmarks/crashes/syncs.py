"""In a server under test: tell the harness of each sync, whether Python's or SQLite's."""

import _sqlite3
import ctypes
import os
import socket
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_void_p
from pathlib import Path

_OPEN = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_int, c_void_p)
_SYNC = CFUNCTYPE(c_int, c_void_p, c_int)
_METHODS, _SYNC_SLOT = 19, 5
"""The words of SQLite's `sqlite3_io_methods`, and which of them is `xSync`."""
_kept = []
"""SQLite holds pointers to these."""


class _Vfs(ctypes.Structure):
    """The start of `sqlite3_vfs`."""

    _fields_ = (("numbers", c_int * 3), ("links", c_void_p * 3), ("open", c_void_p))


def report_syncs(address, left_out=""):
    """Each sync waits until the harness has noted it.

    Those of one kind, "log", "files" or "folders", can be left out, as if the product lacked them.
    """

    def report(kind, path):
        if kind != left_out:
            with socket.socket(socket.AF_UNIX) as line:
                line.connect(address)
                line.sendall(os.fsencode(path))
                line.shutdown(socket.SHUT_WR)
                line.recv(1)

    def fsync(handle):
        path = Path(f"/proc/self/fd/{handle}").readlink()
        report("folders" if path.is_dir() else "files", path)

    os.fsync = fsync
    _hook_sqlite(lambda path: report("log", path))


def _hook_sqlite(synced):
    """SQLite still decides when to sync, by the pragmas that the product set."""
    library = ctypes.CDLL(_sqlite3.__file__)
    library.sqlite3_vfs_find.restype = POINTER(_Vfs)
    vfs, names = library.sqlite3_vfs_find(None).contents, {}
    real_open = _OPEN(vfs.open)

    @_SYNC
    def sync(file, flags):
        synced(names[file])
        return 0

    @_OPEN
    def open_file(system, name, file, flags, granted):
        failure = real_open(system, name, file, flags, granted)
        if name and not failure:
            names[file], pointer = c_char_p(name).value, c_void_p.from_address(file)
            methods = (c_void_p * _METHODS)(*(c_void_p * _METHODS).from_address(pointer.value))
            methods[_SYNC_SLOT] = ctypes.cast(sync, c_void_p)
            pointer.value = ctypes.addressof(methods)
            _kept.append(methods)
        return failure

    _kept.append(open_file)
    vfs.open = ctypes.cast(open_file, c_void_p)
