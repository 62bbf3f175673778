import pytest

from tests.compatibility.surface import SURFACES, newly_required, promised


@pytest.mark.parametrize("name", ["python", "commands", "events", "sheets"])
def test_nothing_promised_is_gone(name):
    assert promised(name)
    assert promised(name) - set(SURFACES[name]()) == set()


@pytest.mark.parametrize("name", ["python", "events"])
def test_what_is_new_is_promised_too(name):
    new = set(SURFACES[name]()) - promised(name)
    assert new == set(), "run `python -m tests.compatibility.surface`"


def test_a_field_added_to_an_event_has_a_default():
    assert newly_required() == set()
