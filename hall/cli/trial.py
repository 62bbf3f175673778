"""`hall trial`: whether the event's printer, scanner and pens will do."""

from pathlib import Path

import click

from display.views.trial import trial_view
from hall.cli.output import Output, json_option
from hall.folder.event import for_printing
from hall.paper.printing.runs import record
from hall.paper.stacks.files import Refused, first_pages
from hall.paper.trial.report import report
from judge.refusal import Refusal


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("scans", metavar="SCAN...", nargs=-1, required=True)
@json_option
def command(folder: Path, scans: tuple[str, ...], as_json: bool) -> None:
    """Say whether the printer, scanner and pens will do, and what to change.

    Print the page with `hall print DIR --trial`, fill it in, and scan it as you will scan the
    booklets. Give both sides of a two-sided trial together. If that passes, `hall print` takes
    the same --layout for booklets.
    """
    output = Output(as_json)
    with output.answering(str(folder)):
        for_printing(folder, tell=output.say)
    if not output.all_well:
        output.finish()
    with output.answering(scans[0]):
        files = []
        for page in first_pages(scans):
            if isinstance(page, Refused):
                raise Refusal(page.cause, page.page.file)
            files.append((page.file, page.file))
        trial = report(files)
        record(folder, [trial])
        view, lines = trial_view(trial), []
        for it in view["subjects"]:
            lines += [f"{it['name']}: {it['standing']}", *(f"  {line}" for line in it["remarks"])]
        shown = "\n".join([*lines, view["outcome"]])
        output.result({"source": scans[0], **view}, shown, ok=trial.passed)
    output.finish()
