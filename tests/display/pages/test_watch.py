from tests.display.pages.states import on_wifi

_WATCH = """async () => {
    const { heard, Watch } = await import("/pages/wire/watch.js");
    const [fetch, watch] = [window.fetch, new Watch({ patience: 60_000 })];
    Object.assign(window, { heard, watch, asked: 0 });
    window.fetch = (path, options) => {
        asked += path === "/healthz";
        return fetch(path, options);
    };
    watch.follow("/healthz");
    while (!watch.value) await new Promise((done) => setTimeout(done, 20));
}"""


def test_a_desk_is_fetched_again_only_on_a_sign_of_change(venue):
    page = on_wifi(venue(), "/")
    page.evaluate(_WATCH)
    page.clock.run_for(10_000)
    assert page.evaluate("asked") == 1
    for _ in range(2):
        page.evaluate("heard(1)")
        page.clock.run_for(3000)
        assert page.evaluate("asked") == 2
