"""A real browser that can reach only the test's own server."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# Not localhost, which browsers trust as they do HTTPS: a phone in the hall gets no such favour.
HOST = "hall.test"

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}

_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--disable-gpu",
    "--no-pings",
]


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


class Devices:
    """Opens pages, each on a device of its own, and gathers their errors."""

    def __init__(self, browser):
        self._browser, self._contexts = browser, []
        self._errors, self._expected = [], []

    def open(self, url, device, script=None, **options):
        context = self._browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self._errors.append(said.text))
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    def expect_errors(self, *fragments):
        """The browser itself logs each refused or failed request."""
        self._expected += fragments

    @property
    def errors(self):
        return [it for it in self._errors if not any(part in it for part in self._expected)]

    def close(self):
        for context in self._contexts:
            context.close()
