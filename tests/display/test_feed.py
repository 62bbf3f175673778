import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from display.feed import QUEUE_LIMIT, Feed, Viewer, changes

values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=8,
)


def patched(view, found):
    holder = {"view": copy.deepcopy(view)}
    for path, value in found:
        *way, last = "view", *path
        place = holder
        for step in way:
            place = place[step]
        place[last] = value
    return holder["view"]


@given(values, values)
def test_changes_turn_one_view_into_the_next(old, new):
    assert json.dumps(patched(old, changes(old, new)), sort_keys=True) == json.dumps(
        new, sort_keys=True
    )


async def test_each_view_numbers_its_own_messages_and_is_serialised_once():
    feed = Feed(lambda: (5, 1))
    facts = {"open": 0, "secret": 0}
    first, second, judge = (Viewer(lambda: None) for _ in range(3))
    with (
        feed.watching("public", lambda: {"open": facts["open"]}, first),
        feed.watching("public", lambda: {"open": facts["open"]}, second),
        feed.watching("judge", lambda: dict(facts), judge),
    ):
        for name in ("secret", "open"):
            facts[name] = 1
            feed.refresh()
    for viewer in (first, second, judge):
        assert json.loads(await viewer.next())["type"] == "snapshot"
    message = await first.next()
    assert json.loads(message) == {"type": "change", "seq": 1, "changes": [[["open"], 1]]}
    assert await second.next() is message
    assert [json.loads(await judge.next())["seq"] for _ in range(2)] == [1, 2]


async def test_a_viewer_that_stops_reading_is_dropped_and_no_other():
    feed = Feed(lambda: (0, 1))
    dropped, count = set(), 0
    stalled, live = Viewer(lambda: dropped.add("stalled")), Viewer(lambda: dropped.add("live"))
    with feed.watching(0, lambda: {"n": count}, stalled), feed.watching(0, dict, live):
        for count in range(1, QUEUE_LIMIT + 1):  # noqa: B007
            feed.refresh()
            await live.next()
    assert dropped == {"stalled"}


async def test_a_view_that_cannot_be_built_drops_only_its_own_viewers():
    feed = Feed(lambda: (0, 1))
    dropped, facts = [], {"a": 0, "b": 0}
    broken, sound = Viewer(lambda: dropped.append("a")), Viewer(lambda: dropped.append("b"))
    with (
        feed.watching("a", lambda: {"n": facts["a"]}, broken),
        feed.watching("b", lambda: {"n": facts["b"]}, sound),
    ):
        facts = {"b": 1}
        feed.refresh()
    assert dropped == ["a"]
    assert [json.loads(await sound.next())["seq"] for _ in range(2)] == [0, 1]
