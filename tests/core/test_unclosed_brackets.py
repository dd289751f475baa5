"""Brackets that are never closed stay as text, at a cost that is counted in calls and not timed."""

import cProfile

import pytest

from gamemanager.core.markdown import notes, tree
from gamemanager.core.markdown.limits import MOST_OPEN_BRACKETS
from gamemanager.core.markdown.parser import parse


def calls(text):
    parse("[a](b)")  # sets the parser up
    with cProfile.Profile() as profile:
        parse(text)
    return sum(each.callcount for each in profile.getstats())


def links(text):
    (paragraph,) = parse(text)
    return [(each.text, each.target) for each in paragraph.inlines if isinstance(each, tree.Link)]


@pytest.mark.parametrize("opening", ["[", "![", "[a "])
@pytest.mark.parametrize("ending", ["", "]", "](Pier.md)"])
def test_a_run_of_them_costs_less_than_one_call_for_each(opening, ending):
    assert calls(opening * 4000 + ending) - calls(opening * 2000 + ending) < 2000


@pytest.mark.parametrize("piece", ["[*", "[\n", "[a](", "![[[a]("])
def test_among_other_marks_the_later_ones_cost_no_more_than_the_earlier(piece):
    few, more, most = (calls(piece * count) for count in (40, 80, 120))
    assert most - more < 1.1 * (more - few)


@pytest.mark.parametrize("count", [1, MOST_OPEN_BRACKETS, MOST_OPEN_BRACKETS + 1, 1500])
def test_none_is_lost_and_a_link_after_them_is_still_read(count):
    opened = "[" * count
    assert notes.plain_text(parse(f"{opened} [[Pier]]")) == f"{opened} Pier"
    assert links(f"{opened}[[Pier]]") == [("Pier", "Pier")]
    assert links(f"{opened}[dock](Pier.md)") == [("dock", "Pier.md")]


def test_a_label_may_hold_brackets_up_to_the_limit():
    label = "[a " * (MOST_OPEN_BRACKETS - 1) + "] " * (MOST_OPEN_BRACKETS - 1) + "b"
    assert links(f"[{label}](Pier.md)") == [(label, "Pier.md")]
    assert links(f"[[a {label}] ](Pier.md)") == []
