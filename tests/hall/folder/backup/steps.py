from click.testing import CliRunner

from hall.cli import main
from judge.playoff.hands import RaiseHand
from judge.playoff.scans import SubmitScan
from tests.judge.race import DIRECTOR


def hall(*words):
    run = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    return run.exit_code, run.output


def hand_in(ledger, who):
    ledger.execute(RaiseHand(heat="final", competitor=who), DIRECTOR)
    picture = ledger.pictures.put(f"the sheet of {who}".encode())
    ledger.execute(SubmitScan(heat="final", competitor=who, picture=picture), DIRECTOR)
    return picture


def put(folder, name, text="text"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


def contents(folder):
    files = (it for it in folder.rglob("*") if it.is_file() and not it.name.startswith("events."))
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in files}
