"""An import is refused only if something that it rests on has changed since it was planned."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from gamemanager.app.transfer import import_plan, importing
from gamemanager.core.records.record_types import Character
from tests.support import record


@pytest.fixture
def window(example, opener):
    with closing(opener.open(example.file.path)) as second:
        yield second


@pytest.fixture
def plan(example, tmp_path):
    (path := tmp_path / "people.csv").write_text("Name,Kind,Age\nDana Okafor,Agent,50\nAnn,NPC,20")
    return importing.plan(example, [path])


def test_typing_in_an_unrelated_record_does_not_stop_an_import(example, window, plan):
    window.commit("Edit", [replace(record(window, "Ilya Brandt"), notes="Typed meanwhile")])
    window.commit("Rename", settings={"name": "Renamed"})
    import_plan.carry_out(example, plan, {})
    window.refresh()
    assert record(window, "Ilya Brandt").notes == "Typed meanwhile"
    assert (record(window, "Dana Okafor").age, record(window, "Ann").age) == (50, 20)


@pytest.mark.parametrize(
    "edit",
    [
        lambda c: c.commit("Edit", [replace(record(c, "Dana Okafor"), notes="Typed")]),
        lambda c: c.commit("Delete", delete=[record(c, "Dana Okafor").id]),
        lambda c: c.commit("Add", [Character(name="ANN", kind="npc")]),
    ],
    ids=["edited", "deleted", "a namesake added"],
)
def test_a_change_to_something_in_the_file_stops_it(example, window, plan, edit):
    edit(window)
    with pytest.raises(import_plan.Outdated):
        import_plan.carry_out(example, plan, {})
