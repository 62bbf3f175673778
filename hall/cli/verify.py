"""`hall verify`"""

from collections.abc import Iterator
from pathlib import Path

import click

from hall.cli.output import Output, json_option
from hall.folder.audit import Audit, audit
from hall.folder.backup.files import LABEL_FILE, read_label
from hall.folder.event_file import read_event_file
from hall.log.heads import printed, typed
from hall.log.ledger import LOG_FILE
from judge.refusal import Refusal


@click.command("verify")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True)
@click.option(
    "--head",
    metavar="HASH",
    help="A head from a backup or from printed results. The log must reach it.",
)
@json_option
def command(folders: tuple[str, ...], head: str | None, as_json: bool) -> None:
    """Check that an event's log is unaltered and its pictures whole, even while it is served."""
    output = Output(as_json)
    if head is not None:
        folders, head = _regrouped(folders, head)
    try:
        given = {} if head is None else {"given": typed(head)}
    except Refusal as refusal:
        raise click.BadParameter(str(refusal), param_hint="--head") from None
    for source in folders:
        with output.answering(source):
            folder, heads = Path(source), dict(given)
            if label := read_label(folder):
                if not label.head and not (folder / LOG_FILE).exists():
                    raise Refusal("its first backup did not finish; run `hall backup` again")
                heads |= {f"in {LABEL_FILE}": label.head} if label.head else {}
            elif not (folder / LOG_FILE).exists():
                read_event_file(folder)
            found = audit(folder, heads)
            ok = not found.problems
            shown = "\n".join(found.problems or _all_well(source, found))
            output.result({"source": source, "ok": ok, **vars(found)}, shown, ok=ok)
    output.finish()


def _regrouped(words: tuple[str, ...], head: str) -> tuple[tuple[str, ...], str]:
    """A hash typed in groups of four with no quotes is parsed as several folders."""
    groups = [it for it in words if len(head) <= 4 and len(it) <= 5 and not Path(it).exists()]
    folders = tuple(it for it in words if it not in groups)
    if not folders:
        raise click.UsageError("Name the event's folder.")
    return folders, " ".join([head, *groups])


def _all_well(source: str, found: Audit) -> Iterator[str]:
    yield f"{source}: {found.events:,} events and {found.pictures:,} pictures, all sound."
    for place, seq in found.heads.items():
        since = found.events - seq
        yield f"The head {place} is " + (
            f"that of event {seq:,}. Nothing up to it is lost, and {since:,} came later."
            if since > 0
            else "that of the last event."
        )
    if found.head:
        yield f"Head: {printed(found.head)}"
