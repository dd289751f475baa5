"""A Bound reads and replaces one part of an immutable value."""

from functools import partial

import pytest

from gamemanager.core.records.record_types import Character, Relative
from gamemanager.gui.bound import Bound, field_name
from gamemanager.gui.widgets.inputs.counter import counter
from gamemanager.gui.widgets.inputs.fields import ParsedField, number_parser


@pytest.fixture
def dana():
    family = (Relative("Sister", "Ann"), Relative("Son", "Bo"))
    return Bound.draft(Character(name="Dana", kind="agent", family=family))


def test_a_nested_part_is_replaced_and_the_rest_is_kept(dana):
    son, seen = dana.part(lambda v: v.family[1].name), []
    son.watch(seen.append)
    son.set("Cy")
    dana.part(lambda v: v.family).at(0).part(lambda v: v.relation).set("Aunt")
    assert dana.value.family == (Relative("Aunt", "Ann"), Relative("Son", "Cy"))
    assert (dana.value.name, seen) == ("Dana", ["Bo", "Cy"])


def test_a_member_is_added_and_removed(dana):
    tagged = dana.part(lambda v: v.tags).has("late")
    tagged.set(True)
    assert dana.value.tags == ("late",)
    tagged.set(False)
    assert dana.value.tags == ()


def test_what_watches_the_whole_while_a_fork_is_built_is_closed_with_the_fork(dana):
    name, lasting, passing = dana.part(lambda v: v.name), [], []
    name.watch(lasting.append)
    outer, _ = dana.fork()
    fork, close = outer.part(lambda v: v.family).fork()
    with fork.adopting_watchers():
        name.watch(passing.append)
    dana.on_refresh(fork.refresh)
    name.set("Di")
    close()
    name.set("Do")
    assert (lasting, passing) == (["Dana", "Di", "Do"], ["Dana", "Di"])


def test_a_field_cannot_be_named_by_a_string(dana):
    with pytest.raises(TypeError):
        dana["name"]


@pytest.mark.parametrize(
    "pick", [lambda v: v.role or v.name, lambda v: tuple(v.tags), lambda v: "Dana"]
)
def test_a_function_that_works_something_out_is_refused(dana, pick):
    with pytest.raises(TypeError, match="only read fields"):
        dana.part(pick)


def test_a_fields_name_is_learnt_from_a_function():
    assert field_name(lambda v: v.agency) == "agency"


@pytest.mark.parametrize("build", [partial(ParsedField, parse=number_parser(0, 9)), counter])
def test_a_half_typed_figure_goes_quietly_with_the_item_that_it_belonged_to(qtbot, build):
    figures = Bound.draft((1, 2))
    fork, close = figures.fork()
    qtbot.addWidget(shown := build(fork.at(1), "Figure"))
    shown.show()
    field = shown.findChild(ParsedField) or shown
    field.selectAll()
    qtbot.keyClicks(field, "3")
    close()
    figures.set((1,))
    shown.hide()
    assert figures.value == (1,)
