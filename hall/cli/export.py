"""`hall export`"""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.event_file import read_event_file
from hall.log.ledger import LOG_FILE, read_state
from hall.paper.export.data import csv_files, json_files, xlsx_files
from hall.paper.export.pdf import pdf_files
from hall.paper.export.publication import Publication, public_head
from hall.paper.export.site import site_files
from judge.files.writing import replace_whole
from judge.refusal import Refusal

_FORMATS = {
    "csv": csv_files,
    "xlsx": xlsx_files,
    "json": json_files,
    "pdf": pdf_files,
    "site": site_files,
}


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Write here.  [default: DIR/results]"
)
@click.option(
    "--format",
    "formats",
    type=click.Choice(list(_FORMATS), case_sensitive=False),
    multiple=True,
    help="Only this one; may be repeated.",
)
@json_option
def command(folder: Path, out: Path | None, formats: tuple[str, ...], as_json: bool) -> None:
    """Write the published standings to a folder, even while the event is served."""
    output, out = Output(as_json), out or folder / "results"
    with output.answering(str(folder)):
        publication = _publication(folder)
        for name in dict.fromkeys(formats or _FORMATS):
            files = {out / path: data for path, data in _FORMATS[name](publication).items()}
            for path, data in files.items():
                replace_whole(path, data)
            first = next(iter(files))
            row = {"source": str(folder), "format": name, "files": list(map(str, files))}
            shown = f"Wrote {first.parent if len(files) > 1 else first}"
            output.result({**row, "frozen": publication.frozen, "head": publication.head}, shown)
        output.say(publication.seal)
        if publication.frozen:
            output.say("The standings are frozen, and so are these files.")
    output.finish()


def _publication(folder: Path) -> Publication:
    if not (folder / LOG_FILE).exists():
        read_event_file(folder)
    state = read_state(folder)
    publication = Publication.of(state, public_head(folder, state))
    if not publication.tables:
        since = " before the freeze" if state.frozen else ""
        raise Refusal(f"has no results: no round or play-off has ended{since}", str(folder))
    return publication
