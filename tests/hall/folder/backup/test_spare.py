"""Real processes, from the first laptop's death to the verdict on the second."""

import asyncio
import json
import re
import shutil

import aiohttp

from hall.log.ledger import read_state
from tests.hall.folder.backup.steps import hall
from tests.hall.server.hall import HEAT, Hall, make_event, photo
from tests.hall.server.test_command_line import command, links

MINUTE_S = 5


async def test_the_spare_goes_on_in_mid_minute_with_the_old_links(tmp_path):
    folder, stick = make_event(tmp_path / "event"), tmp_path / "stick"
    event = folder / "event.toml"
    event.write_text(
        re.sub(r"minute_s = 60", f"minute_s = {MINUTE_S}", event.read_text("utf-8")), "utf-8"
    )
    options = "--host", "127.0.0.1", "--workers", 1, "--json", "--port"

    with command("serve", folder, *options, 0) as lines:
        given = links(lines)
        url = given.pop("public").removesuffix("/screen")
        tokens = {role: link.split("#")[1] for role, link in given.items()}
        picture = photo(read_state(folder).sheet_code(1, 1))
        with command("backup", folder, stick, "--every", 0.1, "--json") as copies:
            next(copies)
            async with aiohttp.ClientSession(url) as session:
                first = Hall(None, session, None, tokens)
                await first.do("director", "open_puzzles", heat=HEAT)
                await first.do("director", "start", heat=HEAT, countdown_ms=0)
                tap = {"key": "tap", "heat": HEAT, "competitor": 1}
                await first.do("proctor", "raise_hand", **tap)
                assert (await first.upload(picture, competitor=1))[0] < 300
                due = (await first.lane())["release_at"]
            sent = read_state(folder).seq
            head = next(it["head"] for it in map(json.loads, copies) if it["events"] >= sent)
    shutil.rmtree(folder)
    assert read_state(stick).attempts[1].open

    with command("serve", stick, *options, url.rpartition(":")[2]) as lines:
        assert set(links(lines)) == {"public"}
        async with aiohttp.ClientSession(url) as session, asyncio.timeout(60):
            spare = Hall(None, session, None, tokens)
            await spare.do("proctor", "raise_hand", **tap)  # Its phone had heard no answer.
            while not (lane := await spare.lane("proctor"))["solved"]:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        assert lane["splits"] == [due] and lane["last"]["at"] >= due
        assert len(read_state(stick).attempts) == 1
        status, said = hall("verify", stick, "--head", head)
        assert status == 0 and "came later" in said
