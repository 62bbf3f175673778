"""Printing for the Setup page. `hall print` does it, in a process that no verdict waits for."""

import asyncio
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from hall.server.guard import Visit
from hall.server.refusals import Refused
from hall.server.setup.revising import take_up, told
from judge.refusal import Refusal

PRINT_S = 900
_Id = Annotated[str, Field(pattern=r"^[\w .-]{1,60}$")]


class _Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    what: Literal["sheets", "solutions", "instructions", "labels", "seating", "cards", "slips"]
    paper: Literal["a4", "letter"] = "a4"
    round: _Id | None = None
    heat: _Id | None = None
    competitor: int | None = Field(default=None, ge=1, le=65_535)
    spares: int | None = Field(default=None, ge=1, le=500)

    def options(self) -> list[str]:
        given = self.model_dump(exclude={"what"}, exclude_none=True)
        flags = [] if self.what == "sheets" else [f"--{self.what}"]
        return flags + [f"--{name}={value}" for name, value in given.items()]


async def run(visit: Visit) -> web.StreamResponse:
    """The files stay in the event's folder, where the command line would put them."""
    wanted = _Wanted.model_validate(await visit.json())
    live, notices = visit.hall.live, []
    folder = live.ledger.folder
    async with live.preparing:
        with suppress(Refusal):  # The command then refuses, or prints the event as logged.
            notices = await take_up(visit.hall)
        rows, said = await _hall_print(folder, wanted.options())
    problems = [line for it in rows if "error" in it for line in told(Refusal(it["error"]), folder)]
    if not rows:
        problems, said = [said[-1] if said else "printing stopped for no known cause"], []
    files = [
        {"name": Path(it["file"]).name, "advice": it.get("advice", "")}
        for it in rows
        if "file" in it
    ]
    return web.json_response({"problems": problems, "notices": notices + said, "files": files})


async def _hall_print(folder: Path, options: list[str]) -> tuple[list[dict[str, str]], list[str]]:
    command = [sys.executable, "-P", "-X", "utf8", "-m", "hall", "print", "--json", *options]
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *command, "--", str(folder), stdin=asyncio.subprocess.DEVNULL, stdout=pipe, stderr=pipe
    )
    try:
        async with asyncio.timeout(PRINT_S):
            out, said = await process.communicate()
    except TimeoutError:
        raise Refusal(f"printing took more than {PRINT_S // 60} minutes") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return [json.loads(line) for line in out.splitlines()], said.decode(
        errors="replace"
    ).splitlines()


async def download(visit: Visit) -> web.StreamResponse:
    """A request only picks from the folder's PDFs, so no path can lead elsewhere."""
    found = {path.name: path for path in visit.hall.live.ledger.folder.glob("*.pdf")}
    if not (path := found.get(visit.request.query.get("name", ""))):
        raise Refused(404, "that file has not been printed")
    return web.FileResponse(path, headers={"Content-Type": "application/pdf"})
