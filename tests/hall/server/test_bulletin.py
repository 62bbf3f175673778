from tests.hall.server.hall import make_event, running


async def test_the_bulletin_is_the_edition_that_the_feed_names(tmp_path):
    async with running(make_event(tmp_path / "event")) as hall:
        editions = []
        for frozen in (False, True):
            editions.append(f'W/"{(await hall.view())["show"]["edition"]}"')
            async with hall.session.get("/api/bulletin") as response:
                assert response.headers["ETag"] == editions[-1]
                assert response.headers["Content-Encoding"] == "gzip"
                assert (await response.json())["frozen"] is frozen
            await hall.do("director", "freeze_standings")
        for edition, status in zip(editions, (200, 304), strict=True):
            headers = {"If-None-Match": edition, "Accept-Encoding": "identity"}
            assert (await hall.ask(None, "GET", "/api/bulletin", headers))[0] == status
