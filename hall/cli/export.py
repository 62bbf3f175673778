"""`hall export`"""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.event_file import read_event_file
from hall.log.ledger import LOG_FILE, PICTURES, read_state
from hall.log.pictures import Pictures
from hall.paper.export.crops import judged_crops, zipped_crops
from hall.paper.export.formats import FORMATS
from hall.paper.export.publication import read_publication
from hall.paper.export.returned import RETURNED, write_returned
from judge.files.writing import replace_whole


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Write here.  [default: DIR/results]"
)
@click.option(
    "--format",
    "formats",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    multiple=True,
    help="Only this one; may be repeated.",
)
@click.option(
    "--crops", is_flag=True, help="Write the crops that judges settled instead, without names."
)
@click.option(
    "--returned",
    is_flag=True,
    help="Write a PDF of each competitor's own marked pages instead, by default to DIR/returned.",
)
@json_option
def command(
    folder: Path,
    out: Path | None,
    formats: tuple[str, ...],
    crops: bool,
    returned: bool,
    as_json: bool,
) -> None:
    """Write the published standings to a folder, even while the event is served."""
    if returned and (crops or formats):
        raise click.UsageError("--returned goes without --crops and --format.")
    output, out = Output(as_json), out or folder / (RETURNED if returned else "results")
    with output.answering(str(folder)):
        if not (folder / LOG_FILE).exists():
            read_event_file(folder)
        if returned:
            files = [*map(str, write_returned(folder, out))]
            row = {"source": str(folder), "format": "returned", "files": files}
            output.result(row, f"Wrote {len(files)} PDFs to {out}. Send each only to its owner.")
        elif crops:
            _write_crops(output, folder, out / "crops.zip")
        else:
            _write_results(output, folder, out, formats)
    output.finish()


def _write_crops(output: Output, folder: Path, path: Path) -> None:
    judged = judged_crops(read_state(folder))
    replace_whole(path, zipped_crops(Pictures(folder / PICTURES), judged))
    row = {"source": str(folder), "format": "crops", "files": [str(path)]}
    output.result(row, f"Wrote {len(judged)} crops to {path}")


def _write_results(output: Output, folder: Path, out: Path, formats: tuple[str, ...]) -> None:
    publication = read_publication(folder)
    for name in dict.fromkeys(formats or FORMATS):
        files = {out / path: data for path, data in FORMATS[name](publication).items()}
        for path, data in files.items():
            replace_whole(path, data)
        first = next(iter(files))
        row = {"source": str(folder), "format": name, "files": list(map(str, files))}
        shown = f"Wrote {first.parent if len(files) > 1 else first}"
        output.result({**row, "frozen": publication.frozen, "head": publication.head}, shown)
    output.say(publication.seal)
    if publication.frozen:
        output.say("The standings are frozen, and so are these files.")
