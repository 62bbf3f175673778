import asyncio
import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from display import feed
from display.feed import CHUNK, Bookmark, Feed, Viewer, changed, changes

values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=8,
)


async def delivered(chunks=1):
    for _ in range(chunks):
        await asyncio.sleep(0)


class Screen:
    def __init__(self, urgent=True):
        self.writes, self.dropped = [], False
        self.viewer = Viewer(self._write, lambda: setattr(self, "dropped", True), urgent)

    async def _write(self, text):
        self.writes.append(text)

    @property
    def heard(self):
        return [json.loads(it) for it in self.writes]

    @property
    def numbers(self):
        return [(it["type"], it.get("seq")) for it in self.heard]


class Counter:
    def __init__(self):
        self.feed, self.n = Feed(lambda: (5, 1)), 0

    def watched(self, screen, bookmark=None):
        return self.feed.watching(0, lambda: {"n": self.n}, screen.viewer, bookmark)

    def count(self, times=1):
        for _ in range(times):
            self.n += 1
            self.feed.refresh()


@given(values, values)
def test_changes_turn_one_view_into_the_next_and_leave_the_first_alone(old, new):
    kept = copy.deepcopy(old)
    made = changed(old, changes(old, new))
    assert json.dumps(made, sort_keys=True) == json.dumps(new, sort_keys=True)
    assert repr(old) == repr(kept)


async def test_each_view_numbers_its_own_messages_and_is_serialised_once():
    shared = Feed(lambda: (5, 1))
    facts = {"open": 0, "secret": 0}
    first, second, judge = Screen(), Screen(), Screen()
    with (
        shared.watching("public", lambda: {"open": facts["open"]}, first.viewer),
        shared.watching("public", lambda: {"open": facts["open"]}, second.viewer),
        shared.watching("judge", lambda: dict(facts), judge.viewer),
    ):
        for name in ("secret", "open"):
            facts[name] = 1
            shared.refresh()
        await delivered()
    assert first.heard[1:] == [{"type": "change", "seq": 1, "changes": [[["open"], 1]]}]
    assert second.writes[1] is first.writes[1]
    assert judge.numbers == [("snapshot", 0), ("change", 1), ("change", 2)]


async def test_staff_hear_first_and_a_crowd_in_turns_with_nothing_missed_or_doubled():
    counter, staff = Counter(), Screen()
    crowd = [Screen(urgent=False) for _ in range(3 * CHUNK)]
    seats = [counter.watched(it) for it in (*crowd, staff)]
    for seat in seats:
        seat.__enter__()
    counter.count()
    await delivered()
    assert len(staff.writes) == 2
    assert sum(len(it.writes) == 2 for it in crowd) == CHUNK - 1
    counter.count()
    counter.feed.tell(crowd[0].viewer, counter.feed.clock(1))
    await delivered()
    assert (len(staff.writes), crowd[-1].writes) == (3, [])
    await delivered(4)
    wanted = [("snapshot", 0), ("change", 1), ("change", 2)]
    assert crowd[0].numbers == [*wanted, ("clock", None)]
    assert all(it.numbers == wanted for it in crowd[1:])
    for seat in seats:
        seat.__exit__(None, None, None)
    assert counter.feed.counts()["messages"] == 3 * len(seats) + 1


async def test_a_viewer_resumes_while_its_changes_are_kept_and_else_starts_again(monkeypatch):
    counter, stage = Counter(), Screen()

    async def returning(*bookmark):
        with counter.watched(screen := Screen(), Bookmark(*bookmark)):
            await delivered()
            return screen.numbers

    with counter.watched(stage):
        await delivered()
        stream = stage.heard[0]["stream"]
        counter.count(3)
        assert await returning(stream, 1) == [("resumed", 1), ("change", 2), ("change", 3)]
        assert await returning(stream, 3) == [("resumed", 3)]
        assert await returning(stream, 4) == await returning("another", 1) == [("snapshot", 3)]
        counter.count(997)
        assert await returning(stream, 3) == [("snapshot", 1000)]
    counter.count(5)
    assert await returning(stream, 1000) == [("resumed", 1000), ("change", 1001)]
    monkeypatch.setattr(feed, "LINGER_S", -1)
    counter.count()
    assert await returning(stream, 1001) == [("snapshot", 0)]


async def test_a_secret_does_not_move_the_publics_beat(monkeypatch):
    monkeypatch.setattr(feed, "QUIET_S", 0.05)
    counter, judge, public = Counter(), Screen(), Screen()
    with counter.watched(judge), counter.feed.watching("public", dict, public.viewer):
        async with asyncio.timeout(10):
            while len(public.writes) < 3:
                counter.count()
                await asyncio.sleep(0.001)
    assert public.numbers == [("snapshot", 0), ("beat", 0), ("beat", 0)]


async def test_a_view_that_cannot_be_built_drops_only_its_own_viewers():
    shared, facts = Feed(lambda: (0, 1)), {"a": 0, "b": 0}
    broken, sound = Screen(), Screen()
    with (
        shared.watching("a", lambda: {"n": facts["a"]}, broken.viewer),
        shared.watching("b", lambda: {"n": facts["b"]}, sound.viewer),
    ):
        facts = {"b": 1}
        shared.refresh()
        await delivered()
    assert (broken.dropped, sound.dropped) == (True, False)
    assert sound.numbers == [("snapshot", 0), ("change", 1)]
