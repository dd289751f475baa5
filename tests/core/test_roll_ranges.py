import pytest

from gamemanager.core import roll_ranges
from gamemanager.core.errors import Problem
from gamemanager.core.roll_ranges import RangeRow


def rows(*edges):
    return tuple(RangeRow(low=low, high=high) for low, high in edges)


TABLE = rows((1, 2), (3, 5), (6, 6))


@pytest.mark.parametrize(("total", "index"), [(-4, 0), (2, 0), (3, 1), (5, 1), (6, 2), (30, 2)])
def test_the_outer_rows_take_what_falls_beyond_them(total, index):
    assert roll_ranges.look_up(TABLE, total) is TABLE[index]


@pytest.mark.parametrize(
    ("text", "edges"), [("4", (4, 4)), ("1–3", (1, 3)), ("-2 to 0", (-2, 0)), ("20+", (20, 20))]
)
def test_typed_ranges(text, edges):
    assert roll_ranges.parse_range(text) == edges


def test_a_bad_range():
    with pytest.raises(Problem, match="not a range"):
        roll_ranges.parse_range("1-")


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (rows(), "at least one row"),
        (rows((1, 2), (4, 6)), "nothing covers 3"),
        (rows((1, 3), (3, 6)), "both cover 3"),
        (rows((1, 5)), "nothing covers 6"),
        (rows((1, 3), (4, 2)), "no roll of its own"),
    ],
)
def test_gaps_and_overlaps_are_named(table, reason):
    with pytest.raises(Problem, match=reason):
        roll_ranges.check(table, 1, 6)


def test_edits_keep_the_table_whole():
    assert roll_ranges.split(TABLE, RangeRow()) == rows((1, 2), (3, 4), (5, 5), (6, 6))
    assert roll_ranges.merge(TABLE, 0) == rows((1, 5), (6, 6))
    assert roll_ranges.merge(TABLE, 2) == rows((1, 2), (3, 6))
    assert roll_ranges.stretch(TABLE, 2, 12) == rows((2, 2), (3, 5), (6, 12))
    assert roll_ranges.close_up(rows((1, 2), (2, 4), (6, 6)), 1) == rows((1, 1), (2, 4), (5, 6))
