"""`hall verify`"""

from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.event_file import read_event_file
from hall.log.audit import audit
from hall.log.ledger import LOG_FILE


@click.command("verify")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True)
@json_option
def command(folders: tuple[str, ...], as_json: bool) -> None:
    """Check that an event's log is unaltered and its pictures whole, even while it is served."""
    output = Output(as_json)
    for source in folders:
        with output.answering(source):
            folder = Path(source)
            if not (folder / LOG_FILE).exists():
                read_event_file(folder)
            found = audit(folder)
            ok = not found.problems
            sound = f"{source}: {found.events:,} events and {found.pictures:,} pictures, all sound."
            lines = found.problems or [sound] + [f"Last hash: {found.head}"] * bool(found.head)
            output.result({"source": source, "ok": ok, **vars(found)}, "\n".join(lines), ok=ok)
    output.finish()
