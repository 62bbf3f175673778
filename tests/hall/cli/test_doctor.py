import json
import socket
import sqlite3
import sys

import pytest
from click.testing import CliRunner

from hall.cli import main
from hall.cli.doctor import installation, needs
from scanner.handwriting import network


def doctor(folder):
    result = CliRunner().invoke(main, ["doctor", "--json", str(folder)], catch_exceptions=False)
    return result.exit_code, {it["name"]: it for it in map(json.loads, result.stdout.splitlines())}


def test_a_whole_installation_is_ready_and_nothing_is_sent_or_left(tmp_path, monkeypatch):
    sent = []
    for way in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, way, lambda _, *where: sent.append(where))
    status, found = doctor(tmp_path / "not" / "yet")
    assert [it for it in found.values() if it["needed"] and not it["ok"]] == []
    assert (status, sent, list(tmp_path.iterdir())) == (0, [], [])


def test_an_optional_program_is_named_without_failing(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    result = CliRunner().invoke(main, ["doctor", str(tmp_path)])
    assert result.exit_code == 0
    assert "optional  Tesseract" in result.stdout
    assert "optional  NATS server" in result.stdout


@pytest.mark.parametrize(
    ("platform", "tool"), [("linux", "apt"), ("darwin", "brew"), ("win32", "winget")]
)
def test_the_remedy_suits_the_system(tmp_path, monkeypatch, platform, tool):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    remedies = {it.name: it.remedy for it in needs.examine(tmp_path, platform)}
    assert f"{tool} install" in remedies["Tesseract"]


def test_each_needed_thing_that_is_broken_is_named(tmp_path, monkeypatch):
    version = installation._version
    monkeypatch.setattr(
        installation, "_version", lambda it: "4" if it == "opencv-python" else version(it)
    )
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    monkeypatch.setattr(network, "WEIGHTS", tmp_path / "absent.onnx")
    monkeypatch.setattr(network, "_network", network._network.__wrapped__)
    monkeypatch.setattr("hall.bundled.CONFIG", tmp_path)
    monkeypatch.setattr("hall.server.consoles.director.LEAST_FREE_BYTES", 10**18)
    monkeypatch.setitem(sys.modules, "manimgx_fonts_cjk", None)
    monkeypatch.setitem(sys.modules, "zxingcpp", None)
    status, found = doctor(tmp_path)
    assert status == 1
    assert [it for it in found.values() if it["needed"] and (it["ok"] or not it["remedy"])] == []
    assert "zxingcpp" in found["Libraries"]["found"]
    assert "overwrite each other" in found["OpenCV"]["found"]
