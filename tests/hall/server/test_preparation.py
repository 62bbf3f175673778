import asyncio

import pytest

from hall.bundled import example_path
from hall.folder.new import start_if_empty
from hall.server import presence
from tests.hall.server.hall import HEAT, make_event, photo, running

NURIKABE = "https://puzz.link/p?nurikabe/3/3/2k1g1"
AT = f"heats.{HEAT}"


async def post(hall, path, **request):
    status, answer = await hall.ask("director", "POST", f"/api/setup/{path}", **request)
    assert status == 200, answer
    return answer


async def checks(hall):
    _, found = await hall.ask("director", "GET", "/api/director")
    return {it["name"]: it for it in found["starts"][0]["checks"]}


def files(folder):
    return {it: it.read_bytes() for it in folder.rglob("*.toml")}


async def test_a_refused_edit_leaves_the_folder_and_the_log_as_they_were(tmp_path):
    folder = make_event(tmp_path / "event")
    async with running(folder) as hall:
        before, seq = files(folder), hall.server.state.seq
        for query, body, cause in [
            ({}, "https://example.org/a/page", "puzz.link"),
            ({}, "https://puzz.link/p?slither/3/3/o", "has more than one solution"),
            ({"genre": "tappa"}, NURIKABE, "did you mean tapa?"),
            ({"file": "a.toml"}, 'genre = "tapa"\ngrid = [', "valid TOML"),
            ({"file": "empty.toml"}, "", "is empty"),
        ]:
            answer = await post(hall, "puzzles", params={"at": AT, **query}, data=body)
            assert cause in answer["problems"][0]
            assert str(tmp_path) not in answer["problems"][0]
        change = {"kind": "set_heat", "heat": HEAT, "settings": {"competitors": [1, 99]}}
        _, answer = await hall.ask("director", "POST", "/api/previews", json=change)
        assert "99 is not in the roster" in answer["error"]
        assert (files(folder), hall.server.state.seq) == (before, seq)

        await hall.start()
        answer = await post(hall, "puzzles", params={"at": AT}, data=NURIKABE)
        assert "has started" in answer["problems"][0]
        assert files(folder) == before


async def test_a_puzzle_revised_while_the_server_runs_is_the_one_that_is_judged(tmp_path):
    folder = make_event(tmp_path / "event")
    tapa = (folder / "tapa.toml").read_bytes()
    (folder / "tapa.toml").write_bytes(example_path("akari").read_bytes())
    async with running(folder) as hall:
        state = hall.server.state
        old = await hall.ask("director", "GET", "/api/puzzles/1/solution.svg")
        (folder / "tapa.toml").write_bytes(tapa)
        assert "becomes revision 2" in (await post(hall, "read"))["notices"][0]
        assert await hall.ask("director", "GET", "/api/puzzles/1/solution.svg") != old
        await hall.start()
        await hall.hand()
        picture = await asyncio.to_thread(photo, state.sheet_code(1, 1))
        await hall.upload(picture, competitor=1)
        await hall.until(lambda: state.scans and not state.unread)
        assert (await hall.view("judge"))["sheets"][0]["scans"][0]["verdict"] == "correct"


async def test_the_check_follows_what_is_printed_and_connected(tmp_path):
    folder = make_event(tmp_path / "event")
    async with running(folder) as hall:
        failed = {name for name, it in (await checks(hall)).items() if not it["ok"]} - {"Disk"}
        assert failed == {
            "Sheets",
            "Desks",
            "Stations",
            "Judge",
            "Screens",
            "Seal",
            "Practice",
            "Reserve",
        }
        printed = await post(hall, "print", json={"what": "sheets", "heat": HEAT, "competitor": 3})
        assert "at 9 desks" in (await checks(hall))["Sheets"]["words"]
        name = printed["files"][0]["name"]
        for asked, status in ((name, 200), ("event.toml", 404), (f"../event/{name}", 404)):
            got = await hall.ask("director", "GET", "/api/setup/pdf", params={"name": asked})
            assert got[0] == status

        hall.tokens["left"] = (await hall.server.grant("proctor", "Left", range(1, 9))).token
        async with hall.connect("left") as socket:
            await socket.receive()
            assert "for desks 9, 10." in (await checks(hall))["Desks"]["words"]
        hall.tokens["most"] = (await hall.server.grant("judge", "Most", range(2, 11))).token
        async with hall.connect("most") as socket:
            await socket.receive()
            assert (await checks(hall))["Judge"]["words"] == "No judge is connected for desk 1."


async def test_an_absence_noted_early_leaves_its_round_the_next_to_start(tmp_path):
    (tmp_path / "roster.csv").write_text("number,name\n1,Competitor 1\n2,Competitor 2\n", "utf-8")
    (tmp_path / "event.toml").write_text(
        'format = 1\nname = "Open"\nroster = "roster.csv"\n[rounds.1]\nname = "Mix"\n'
        f'minutes = 30\npuzzles = [{{ source = "{NURIKABE}", points = 10 }}]\n',
        "utf-8",
    )
    async with running(tmp_path) as hall:
        await hall.do("director", "note_conduct", round="1", entrant=1, conduct="absent")
        _, desk = await hall.ask("director", "GET", "/api/director")
        assert ([it["name"] for it in desk["starts"]], desk["waiting"]) == (["Mix"], [])
        await hall.do("director", "enter_marks", round="1", entrant=2, marks={1: "right"})
        _, desk = await hall.ask("director", "GET", "/api/director")
        assert (desk["starts"], len(desk["waiting"])) == ([], 1)


async def test_a_blank_event_comes_back_after_a_late_entry_to_a_started_heat(tmp_path):
    start_if_empty(tmp_path)

    async def enter(hall, names):
        asked = {"data": "name\n" + "\n".join(names)}
        _, seen = await hall.ask("director", "POST", "/api/people/import", **asked)
        await hall.ask("director", "POST", "/api/confirm", json={"preview": seen["preview"]})

    async with running(tmp_path) as hall:
        await hall.do("director", "set_heat", settings={"name": "Final", "finishers": 1})
        await post(hall, "puzzles", params={"at": "heats.heat-1"}, data=NURIKABE[8:])
        assert not hall.server.state.heats
        await enter(hall, ["Finalist 1", "Finalist 2"])
        await hall.do("director", "start", heat="heat-1")
        await enter(hall, ["Latecomer"])
        assert len(hall.server.state.competitors) == 3
    async with running(tmp_path, tokens=hall.tokens) as hall:
        assert hall.server.notices == []
        assert list(hall.server.state.heats["heat-1"].lanes) == [1, 2]


async def test_a_broken_file_is_named_and_stops_only_printing(tmp_path):
    folder = make_event(tmp_path / "event")
    async with running(folder) as hall:
        (folder / "event.toml").write_text("format = [", "utf-8")
        for answer in (await post(hall, "read"), await post(hall, "print", json={"what": "cards"})):
            assert answer["problems"][0].startswith("event.toml, line 1: is not valid TOML")
        await hall.do("director", "name_event", name="Renamed")
        assert (await hall.ask("director", "GET", "/api/setup"))[1]["name"] == "Renamed"
    async with running(folder, tokens=hall.tokens) as hall:
        assert hall.server.state.name == "Renamed" and "not valid TOML" in hall.server.notices[0]


async def test_screens_are_listed_within_limits_and_remembered_when_lost(tmp_path):
    start_if_empty(tmp_path)
    async with running(tmp_path) as hall:
        names = ["x" * 41, "\n", *(f"Screen {n:02}" for n in range(presence.MOST_SCREENS + 1))]
        sockets = [await hall.session.ws_connect("/feed", params={"screen": it}) for it in names]
        for socket in sockets:
            assert "screens" not in (await socket.receive_json())["view"]
        await sockets[2].close()
        listed = (await hall.view("director"))["screens"]
        assert [it["name"] for it in listed] == names[2:-1]
        assert (listed[0]["connected"], listed[0]["heard_at"]) == (False, hall.server.now())
        async with hall.session.ws_connect("/feed?screen=Stage") as stage:
            await stage.receive()
            listed = (await hall.view("director"))["screens"]
            assert [it["name"] for it in listed] == [*names[3:-1], "Stage"]


@pytest.mark.parametrize("trips", [(48, 53), (18, 22, 35), (150, 260, 190)])
def test_a_wavering_round_trip_does_not_keep_changing_the_view(trips):
    here = presence.Presence(lambda: 0)
    shown = []
    with here.attending(1) as pinged:
        for trip in trips * 30:
            pinged(trip, 0)
            shown.append(here.device(1))
    assert all(it == shown[-1] for it in shown[10:])
    assert min(trips) <= shown[-1]["trip_ms"] <= 4 * max(trips)


def test_a_silent_socket_is_lost_with_what_it_had_yet_to_send(monkeypatch):
    here = presence.Presence(lambda: 7)
    with here.attending(1) as pinged:
        pinged(30, 2)
        assert here.device(1)["connected"]
        monkeypatch.setattr(presence, "QUIET_S", 0)
        assert here.device(1) == {"connected": False, "trip_ms": None, "heard_at": 7, "waiting": 2}


def test_screens_that_share_a_name_are_pointed_out():
    here = presence.Presence(lambda: 0)
    with here.attending("Stage"):
        with here.attending("Stage"):
            assert [it["shared"] for it in here.screens()] == [True]
        assert [it["shared"] for it in here.screens()] == [False]
