from random import Random

import pytest

from gamemanager.app.random_tables import edits
from gamemanager.core.errors import Problem
from gamemanager.core.random_tables import chances
from gamemanager.core.random_tables.table_page import table_from_page, table_page
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.value import replace

EMPTY = RandomTable(name="T")


def told(table):
    return table.dice, [f"{r.range if table.dice else r.weight} {r.text}" for r in table.rows]


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("Roll\tResult\r\n01–50\tRain\r\n51–00\tSun\r\n", "d100", ["1–50 Rain", "51–100 Sun"]),
        ("00-49 Rain\n50-99 Sun", "d100-1", ["0–49 Rain", "50–99 Sun"]),
        ("1-2\tRat\tbites\n3-4\tEel\t", "d4", ["1–2 Rat · bites", "3–4 Eel"]),
        (
            "| **d8** | What |\n|:-:|---|\n| 1-7 | [[A\\|b]] |\n| 8 | c |",
            "d8",
            ["1–7 [[A|b]]", "8 c"],
        ),
        ("| Name |\n|---|\n| Ann |\n| Bo |", "", ["1 Ann", "1 Bo"]),
        ("1. 2d6 rats\n2) Fog\n3: 4 eels", "d3", ["1 2d6 rats", "2 Fog", "3 4 eels"]),
        ("1. Rain\n1. Sun", "", ["1 Rain", "1 Sun"]),
        ("1.\tRain\n2.\tSun", "d2", ["1 Rain", "2 Sun"]),
        ("2d6 Weather\n2–6 Rain\n7 – Fog\n8+ Sun", "2d6", ["2–6 Rain", "7 Fog", "8–12 Sun"]),
        ("11-36 Rain\n41-66 Sun", "d66", ["11–36 Rain", "41–66 Sun"]),
        ("- Rain\n• Sun\n\nFog", "", ["1 Rain", "1 Sun", "1 Fog"]),
        ("3 goblins\n2 wolves\n1d4 rats", "", ["1 3 goblins", "1 2 wolves", "1 1d4 rats"]),
        ("Result\tWeight\nRain\t3\nSun\t1", "", ["3 Rain", "1 Sun"]),
    ],
)
def test_what_can_be_pasted(text, dice, rows):
    assert told(edits.with_pasted(EMPTY, text)) == (dice, rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\ta\n2\tb\nthree\tc", "Row 3: “three” is not a roll"),
        ("1. a\n5-3. b", "Row 2: “5-3” runs backwards"),
        ("Weight\tResult\n0\ta", "Row 1: “0” is not a weight"),
        ("a\n" + "b" * 2001, "Row 2: A row can have at most 2,000"),
        ("a\n" * 5001, "at most 5,000 rows"),
        (" \n", "no rows to paste"),
    ],
    ids=range(6),
)
def test_a_bad_paste_names_its_row(text, cause):
    with pytest.raises(Problem, match=cause):
        edits.with_pasted(EMPTY, text)


def test_pasted_rows_follow_those_that_are_there():
    begun = edits.with_pasted(EMPTY, "d66\tX\n11-15\ta")
    assert told(edits.with_pasted(begun, "b\nc"))[1] == ["11–15 a", "16 b", "21 c"]
    assert told(edits.with_pasted(begun, "31-36 b"))[1] == ["11–15 a", "31–36 b"]
    assert told(edits.with_pasted(begun, "1. b\n2. c", replacing=True)) == ("d2", ["1 b", "2 c"])


def random_table(chance):
    words = ["a|b", "\\|", "[[Zoë|her]]", "2d6", "end\\", "---", "7", "Result", "%%x%%", "<b>", ""]
    rows = (
        RandomRow(
            text=" ".join(filter(None, chance.sample(words, chance.randint(1, 3)))),
            weight=chance.randint(1, 9),
            drawn=chance.random() < 0.2,
        )
        for _ in range(chance.randint(0, 8))
    )
    notes = chance.choice(["", "Roll at dusk.\n", "| a |\n|---|\n| b |"])
    return replace(EMPTY, rows=tuple(rows), notes=notes, markdown=True, no_repeats=bool(notes))


def test_a_table_survives_being_a_page():
    chance = Random(1)
    for _ in range(300):
        table = edits.with_dice(random_table(chance), chance.choice(["", "d66", "2d6", "d8 - 4"]))
        read = table_from_page("T", table_page(table))
        assert (told(read), read.notes, read.no_repeats) == (
            told(table),
            table.notes,
            table.no_repeats,
        )
        assert [row.drawn for row in read.rows] == [row.drawn for row in table.rows]
    assert table_from_page("T", "| d6 | Result |\n|---|---|\n| 1 | a |") is None


def test_changing_between_weights_and_dice_keeps_the_chances():
    chance = Random(2)
    for table in (each for _ in range(200) if len((each := random_table(chance)).rows) > 1):
        rolled = edits.with_dice(table, edits.usual_dice(table))
        assert (chances.chances(rolled), chances.faults(rolled)) == (chances.chances(table), [])
        assert told(edits.with_dice(rolled, "")) == told(table)
