"""The manual's links, commands and names of buttons, held against the product.

Every `hall ...` in it, in a block or in a sentence, is *parsed* by the real command, and every
`python -m ...` must name a module. Commands in the blocks of the pages in `RUN` also *run*, in
order, in a scratch folder for each page, unless they have a word of `ONLY_PARSED`. Those of the
other pages need a broker, a certificate, a link, a solved sheet or the organiser's own PDF.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import openpyxl
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from hall.cli import main
from hall.folder.event import open_event
from judge.engine.actors import Actor, Role
from judge.engine.clock import End, Start
from judge.playoff.decisions import OpenPuzzles

ROOT = Path(__file__).resolve().parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
CARDS = sorted((DOCS / "cards").glob("*.md"))

RUN = [
    "README.md",
    "docs/installing.md",
    "docs/running.md",
    "docs/event-files.md",
    "docs/people.md",
    "docs/importing.md",
    "docs/sheets.md",
    "docs/marking.md",
    "docs/standings.md",
    "docs/playoff.md",
    "docs/failures.md",
    "docs/feed.md",
]
ONLY_PARSED = {
    "--every": "it runs until it is stopped, and its target is a stick",
    "--head": "the head is of no real event",
    "--waive": "it needs a puzzle that takes minutes to prove",
    "--nats": "it needs a broker on another machine",
}


@cache
def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def name(page):
    return page.relative_to(ROOT).as_posix()


def links(page):
    found = (token.attrGet("href") or token.attrGet("src") for token in tokens(page))
    return [urlsplit(link) for link in found if link]


@cache
def anchors(page):
    """As GitHub makes them."""
    found = []
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children).lower()
            found.append(re.sub(r"[^\w\- ]", "", words).replace(" ", "-"))
    return {f"{it}-{n}" if (n := found[:i].count(it)) else it for i, it in enumerate(found)}


def in_blocks(page):
    blocks = (it.content for it in tokens(page) if it.type in ("fence", "code_block"))
    return [line.strip() for block in blocks for line in block.splitlines()]


def in_sentences(page):
    return [it.content for it in tokens(page) if it.type == "code_inline"]


def commands(lines):
    return [line for line in lines if re.match(r"hall [a-z-]", line)]


def arguments(line):
    line = re.split(r" [>|] ", line)[0]
    return shlex.split(line.replace("\\", "/"), comments=True)[1:]


def parse(line, *, whole):
    """Raises click's own error. A command named in a sentence need not be `whole`."""
    command, words = main, arguments(line)
    context = click.Context(main, **main.context_settings)
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        _, command, words = command.resolve_command(context, words)
        context = click.Context(command, context)
    try:
        values, extra, _ = command.make_parser(context).parse_args(list(words))
    except click.BadOptionUsage:
        if whole:
            raise
        values, extra, _ = command.make_parser(context).parse_args([*words, "VALUE"])
    if extra:
        raise click.UsageError(f"unexpected {extra}")
    for parameter in command.params:
        value = values.get(parameter.name)
        given = [value] if isinstance(value, str) else value
        given = given if isinstance(given, list | tuple) else []
        if whole and parameter.required and not given and "--help" not in words:
            raise click.MissingParameter(ctx=context, param=parameter)
        if not isinstance(parameter.type, click.Path | click.File):
            for word in "|".join(given).split("|"):
                if word and not word.isupper():  # N, ID and the like stand for a value.
                    parameter.type.convert(word, parameter, context)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    broken = []
    for link in links(page):
        if link.scheme:
            continue
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        if not target.exists() or (link.fragment and link.fragment not in anchors(target)):
            broken.append(link.geturl())
    assert not broken


def test_the_readme_s_table_has_every_page():
    rows = [line for line in README.read_text(encoding="utf-8").splitlines() if line[:1] == "|"]
    listed = set(re.findall(r"\]\((docs/[^)#]+\.md)\)", "\n".join(rows)))
    assert listed == {name(page) for page in PAGES[1:]}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_commands_parse(page):
    wrong = {}
    for lines, whole in ((in_blocks(page), True), (in_sentences(page), False)):
        for line in commands(lines):
            try:
                parse(line, whole=whole)
            except click.UsageError as error:
                wrong[line] = error.format_message()
        for module in re.findall(r"python -m ((?:tests|scanner|hall)[\w.]*)", "\n".join(lines)):
            path = ROOT.joinpath(*module.split("."))
            if not (path.with_suffix(".py").is_file() or (path / "__main__.py").is_file()):
                wrong[module] = "no such module"
    assert not wrong


@pytest.mark.parametrize(
    "line",
    [
        "hall publish final",
        "hall print final --card",
        "hall print final --paper a5",
        "hall print final again",
        "hall serve final --port",
        "hall serve final --port eighty",
        "hall booklet stamp final",
        "hall backup final",
    ],
)
def test_a_wrong_command_does_not_parse(line):
    with pytest.raises(click.UsageError):
        parse(line, whole=True)


@pytest.mark.parametrize("page", [DOCS / "running.md", *CARDS], ids=name)
def test_bold_words_are_on_the_pages(page):
    scripts = (ROOT / "display" / "pages").rglob("*.js")
    source = "".join(script.read_text(encoding="utf-8") for script in scripts)
    bold = re.findall(r"\*\*(.+?)\*\*", page.read_text(encoding="utf-8"))
    assert bold
    assert [words for words in bold if not re.search(f'["`] ?{re.escape(words)}', source)] == []


def test_the_architecture_names_real_files():
    paths = [it for it in in_sentences(DOCS / "architecture.md") if re.fullmatch(r"[a-z_/.]+", it)]
    paths = [it for it in paths if "/" in it and it != "hall/_config"]  # Only a wheel has that.
    assert [it for it in paths if not (ROOT / it).exists()] == []
    folders = ROOT.glob("*/*/__init__.py")
    packages = {f"{name(it.parent)}/" for it in folders if it.parts[-3] != "tests"}
    assert [it for it in packages if not any(path.startswith(it) for path in paths)] == []


def hall(*words):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, f"hall {shlex.join(words)}\n{result.output}"


def serve(*words):
    """Until it has served the stage's screen."""
    here = ["--host", "127.0.0.1", "--port", "0", "--json"]
    command = [sys.executable, "-m", "hall", *words, *here]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            told = (json.loads(line) for line in server.stdout)
            screen = next((it["link"] for it in told if it.get("role") == "public"), None)
            assert screen, f"hall {shlex.join(words)} did not start"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(screen, timeout=30) as answer:
                assert answer.status == 200
        finally:
            server.terminate()


ROUND = """
[rounds.3]
name = "Third"
minutes = 30
puzzles = [{ source = "a.toml", points = 10 }]
"""
HEAT = """
[heats.final]
name = "Final"
puzzles = ["b.toml", "puzzle.toml"]
finishers = 1
minute_s = 60
countdown_s = 10
late_tap_s = 5
outage_s = 60
"""


def make_event(folder, plan):
    Path(folder).mkdir()
    for file in Path().glob("*.toml"):
        shutil.copy(file, folder)
    Path(folder, "roster.csv").write_text("number,name\n4,Competitor 4\n17,Competitor 17\n")
    Path(folder, "event.toml").write_text(f'format = 1\nname = "Open"\nroster = "roster.csv"{plan}')


def play(folder):
    """Start and end its first round or heat, so that there are results."""
    director = Actor(role=Role.DIRECTOR, label="Director")
    with open_event(Path(folder)) as ledger:
        if first := next(iter(ledger.state.rounds), None):
            steps = [Start(round=first), End(round=first)]
        else:
            heat = next(iter(ledger.state.heats))
            steps = [step(heat=heat) for step in (OpenPuzzles, Start, End)]
        for step in steps:
            ledger.execute(step, director)


def bring(page):
    """What the page's reader has at hand."""
    genres = {"puzzle": "tapa", "a": "akari", "b": "masyu", "c": "hitori"}
    for file in (*genres, "snake-pit", "doppelgangers"):
        shutil.copy(ROOT / "config" / "examples" / f"{genres.get(file, file)}.toml", f"{file}.toml")
    match page:
        case "people":
            make_event("wpc", ROUND)
            Path("late.csv").write_text("number,name\n3,Competitor 3\n")
            entries = openpyxl.Workbook()
            for row in (["number", "name"], [1, "Competitor 1"], [2, "Competitor 2"]):
                entries.active.append(row)
            entries.save("entries.xlsx")
        case "sheets":
            make_event("my-event", ROUND + HEAT)
        case "marking":
            make_event("my-event", ROUND)
            Path("scans").mkdir()
            hall("print", "my-event", "--competitor", "4", "-o", "scans/untouched.pdf")
        case "standings" | "failures":
            folder = "my-event" if page == "standings" else "DIR"
            make_event(folder, ROUND)
            hall("print", folder)
            Path("results.csv").write_text("name,R1,R2\nCompetitor 4,1,2\nCompetitor 17,3,4\n")
        case "playoff":
            rows = (f"Finalist {place},{4644.5 - 100 * place}\n" for place in range(1, 11))
            Path("scores.csv").write_text("name,points\n" + "".join(rows))


@pytest.mark.parametrize("page", [ROOT / page for page in RUN], ids=name)
def test_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HALL_NATS", raising=False)
    bring(page.stem)
    lines = [arguments(line) for line in commands(in_blocks(page))]
    lines = [words for words in lines if not ONLY_PARSED.keys() & set(words)]
    assert lines
    for words in lines:
        if words[0] == "export":
            play(words[1])
        (serve if words[0] == "serve" else hall)(*words)
