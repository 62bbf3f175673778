"""Redrawing a page keeps the elements that are under a finger."""

_REDRAW = """async () => {
  const { h, patch } = await import("/pages/parts/dom.js");
  const box = document.body.appendChild(document.createElement("div"));
  const tools = () => h("div.tools", {}, h("button", {}, "Move"));
  patch(box, h("div.waiting"), tools());
  const button = box.querySelector("button");
  button.focus();
  return [[h("img"), tools()], [tools()], [h("div.waiting"), tools()]].map((content) => {
    patch(box, content);
    return document.activeElement === button;
  });
}"""


def test_a_button_keeps_the_focus_while_its_neighbours_come_and_go(venue):
    assert venue().visit("/results").evaluate(_REDRAW) == [True] * 3
