"""Reads JSON that is a list of rows, and text whose separator is in doubt."""

import json

import pytest

from gamemanager.app.transfer import exporting
from gamemanager.core.errors import Problem
from gamemanager.formats import format_detection
from tests.formats.transfer import SAMPLES, bring
from tests.support import record

ROWS = [["Who", "Years", "Kit"], ["Ana", "31", "Knife; Rope"], ["Bo", "", ""]]
OBJECTS = [{"Who": "Ana", "Years": 31.0, "Kit": ["Knife", "Rope"]}, {"Years": None, "Who": "Bo"}]


@pytest.fixture
def grids(campaign, tmp_path):
    def read(text, name="in.txt"):
        (tmp_path / name).write_bytes(text.encode())
        columns = exporting.columns(campaign.rulebook)
        return format_detection.read(tmp_path / name, columns, lambda: None).grids

    return read


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(OBJECTS, indent=2),
        json.dumps(ROWS),
        json.dumps({"version": 1, "people": OBJECTS}),
        "\r\n".join(map(json.dumps, OBJECTS)),
        *("\n".join(map(separator.join, ROWS)) for separator in ",\t|"),
        'Who;Years;Kit\nAna;31;"Knife; Rope"\nBo;;',
    ],
    ids=lambda text: "",
)
def test_the_same_rows_give_the_same_grid(grids, text):
    assert [grid.rows for grid in grids(text)] == [ROWS]


def test_a_code_fence_is_no_row(grids):
    assert grids("```csv\nName,Age\nAna,31\n```\n")[0].rows == [[], ["Name", "Age"], ["Ana", "31"]]


def test_rows_as_json_are_imported(campaign):
    bring(campaign, SAMPLES / "ordinary" / "rows-as-json.json")
    ana = record(campaign, "Ana Reyes")
    assert (ana.kind, ana.age) == ("npc", 31)


def test_a_list_with_a_type_is_not_taken_for_foundrys(grids):
    (grid,) = grids((SAMPLES / "ordinary" / "plain-list.json").read_text("utf-8"))
    assert grid.rows[1] == ["Marsh light", "Small", "undead", "12", "10; 12; 10; 8; 8; 8"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[{"Name": "Ana"}, 3]', "Entry 2 of its list is not a row"),
        (json.dumps([{str(n): n} for n in range(400)]), "over 300 columns"),
        ("[" + "[]," * 100_200 + "[]]", "over 100,000 rows"),
        ('{"format": "Gamemanager", "version": 2, "records": [{"name": "Ana"}]}', "Its `format`"),
        ("[1, 2]", "a list of rows"),
        ("<html><table><tr><td>Name", "It is a web page"),
        ("Name,Kind,Tags;\nAna,NPC,a; b\nBo,NPC,c;", "wrong separator"),
        ("Name;Kind;Notes,\nAna;NPC;Tall, quiet", "wrong separator"),
        ('Name,Kind,Notes\n"Ana,NPC,""Tall, quiet"""', "wrong separator"),
    ],
    ids=lambda value: "",
)
def test_what_is_no_table_gets_a_message(grids, text, told):
    with pytest.raises(Problem, match=told):
        grids(text)


def test_an_export_saved_again_with_semicolons_is_explained(campaign):
    with pytest.raises(Problem, match=r"opened it with the wrong separator.*XLSX"):
        bring(campaign, SAMPLES / "ordinary" / "csv-resaved-in-semicolon-locale.csv")
