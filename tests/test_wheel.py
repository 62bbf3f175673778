import ast
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("puzzle_hall", "hall", "judge", "scanner", "display")


def build(kind, source, target):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", target]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    (built,) = target.iterdir()
    return built


def files(folder):
    return [
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.name != ".DS_Store"
    ]


def test_the_wheel_from_the_sdist_holds_all_that_runs_and_nothing_else(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path / "sdist")) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(tmp_path / "source")
    (source,) = (tmp_path / "source").iterdir()
    with zipfile.ZipFile(build("wheel", source, tmp_path / "wheel")) as wheel:
        names = set(wheel.namelist())
    wanted = {name for package in PACKAGES for name in files(package)}
    wanted |= {f"hall/_{name}" for name in files("config")}
    assert {name for name in names if ".dist-info/" not in name} == wanted
    assert {"scanner/handwriting/handwriting.onnx", "hall/_config/examples/sudoku.toml"} <= names
    assert any(name.endswith("/LICENSE") for name in names)


def test_the_declared_libraries_are_the_imported_ones():
    imported = {"manimgx_fonts", "manimgx_fonts_cjk"}  # These hold files and no code.
    for name in (name for package in PACKAGES for name in files(package)):
        if name.endswith(".py") and not name.startswith("scanner/training/"):
            for node in ast.walk(ast.parse((ROOT / name).read_bytes())):
                if isinstance(node, ast.Import):
                    imported |= {it.name.partition(".")[0] for it in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    imported.add(node.module.partition(".")[0])
    imported -= {*sys.stdlib_module_names, *PACKAGES, "_typeshed"}
    owners = packages_distributions()
    used = {it.lower().replace("_", "-") for name in imported for it in owners.get(name, [name])}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["nats"]
    assert used == {re.split(r"[^\w-]", it)[0] for it in declared}
