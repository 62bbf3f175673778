"""The content security policy and the referrer policy, as a browser applies them."""

from playwright.sync_api import expect

from tests.display.pages.browser import HOST, PHONE

# What a name that slipped into a page as markup might try. The other origin is this server too.
_INTRUDE = """async (other) => {
  const blocked = new Set();
  addEventListener("securitypolicyviolation", (it) => blocked.add(it.effectiveDirective));
  const add = (tag, fields) =>
    document.body.appendChild(Object.assign(document.createElement(tag), fields));
  add("script", { textContent: "window.ran = true" });
  add("style", { textContent: "body { display: none }" });
  add("img", { src: `http://${other}/healthz` });
  add("iframe", { src: "/healthz" });
  add("base", { href: `http://${other}/` });
  add("form", { action: location.origin }).submit();
  await fetch(`http://${other}/healthz`).catch(() => {});
  for (let n = 0; n < 200 && blocked.size < 7; n++) await new Promise((go) => setTimeout(go, 50));
  return [Boolean(window.ran), [...blocked].sort()];
}"""


def test_a_page_runs_and_loads_nothing_but_its_own_and_sends_no_referer(venue):
    hall = venue()
    token = hall.run(hall.server.grant("proctor", "Proctor")).token
    page = hall.visit(f"/proctor#{token}", PHONE)
    expect(page.get_by_text("Finalist 1").first).to_be_visible()
    assert "#" not in page.url
    sent = []
    page.on("request", lambda request: sent.append(request))
    page.reload()
    expect(page.get_by_text("Finalist 1").first).to_be_visible()
    assert sent and not [it for it in sent if token in it.url or it.all_headers().get("referer")]
    assert hall.devices.errors == []

    hall.devices.expect_errors("Content Security Policy")
    ran, blocked = page.evaluate(_INTRUDE, f"{HOST}:{hall.wifi.port}")
    assert not ran
    assert blocked == [
        *("base-uri", "connect-src", "form-action", "frame-src", "img-src"),
        *("script-src-elem", "style-src-elem"),
    ]
