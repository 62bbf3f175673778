import pytest

from hall.log.upcasting import Upcaster
from tests.compatibility.surface import (
    SURFACES,
    events,
    kind_of,
    newly_required,
    promised,
    retired_kinds,
)


@pytest.mark.parametrize("name", ["python", "commands", "sheets"])
def test_nothing_promised_is_gone(name):
    assert promised(name)
    assert promised(name) - set(SURFACES[name]()) == set()


def test_an_event_keeps_its_fields_or_is_upcast():
    gone = set(map(kind_of, promised("events") - set(events())))
    assert gone == retired_kinds() <= Upcaster.KINDS


def test_an_upcast_event_may_hold_every_word_that_it_could():
    def words(lines):
        return {it.partition(" = ")[2] for it in lines}

    assert words(promised("events")) <= words(events())


@pytest.mark.parametrize("name", ["python", "events"])
def test_what_is_new_is_promised_too(name):
    new = set(SURFACES[name]()) - promised(name)
    assert new == set(), "run `python -m tests.compatibility.surface`"


def test_a_field_added_to_an_event_has_a_default():
    assert newly_required() == set()
