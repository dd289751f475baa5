"""XLSX, XLS and ODS files give the cells that a spreadsheet program shows, in bounded memory."""

import io
import tracemalloc
import zipfile
from contextlib import suppress
from random import Random

import openpyxl
import pytest

from gamemanager.core.errors import Problem
from gamemanager.formats import limits
from gamemanager.formats.workbooks import reading
from tests.formats.test_bad_input import MAIN, SHEET, rezipped, scrambled, with_sheet
from tests.formats.transfer import SAMPLES, bring, remarks, send, xlsx
from tests.support import record

ENDINGS = ("xlsx", "xls", "ods")
TEXT_CELL = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'


def read(data):
    return reading.read(data, lambda: None)


def crew(ending):
    """One workbook, as LibreOffice saves it in each format."""
    return (SAMPLES / "workbooks" / f"crew.{ending}").read_bytes()


def ods(*rows):
    """Each row is how often it is repeated, and its cells."""
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'
        for times, cells in rows
    )

    def change(name, data):
        if name != "content.xml":
            return [data]
        before, after = data.split(b"<table:table ")[0], data.rpartition(b"</table:table>")[2]
        return [before, f'<table:table table:name="A">{body}</table:table>'.encode(), after]

    return rezipped(crew("ods"), change)


def cell(text, times=1):
    return TEXT_CELL.format(f'table:number-columns-repeated="{times}"', text)


def with_cells(**cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_format_gives_the_same_cells(ending):
    shown, hidden = read(crew(ending))
    assert [(each.title, each.is_hidden) for each in (shown, hidden)] == [
        ("Agents", False),
        ("Lists", True),
    ]
    assert [row[:6] for row in shown.rows] == [
        ["The crew", "", "", "", "", ""],
        ["Name", "Agency", "Age", "Hit chance", "Upkeep", "Met"],
        ["Ana Reyes", "Coast guard", "31", "45%", "#DIV/0! (error in E3)", "2026-01-03"],
        ["Bo Lindqvist", "Coast guard", "45", "12.5%", "", "08:30:00"],
    ]
    assert shown.rows[2][7] == "Two  spaces\nand a line"
    assert shown.remarks == (
        "A formula gives an error in E3.",
        "The comment on C3 is not imported: “Lies about it”",
        "The comment on H4 is not imported: “Ask Bo again”",
    )


def test_a_merged_cell_counts_for_each_of_its_rows(campaign):
    bring(campaign, SAMPLES / "ordinary" / "merged-cells.xlsx")
    assert record(campaign, "Bo Lindqvist").agency == "Coast guard"


def test_cells_keep_their_places_and_a_formula_never_worked_out_is_its_text():
    (grid,) = read(with_cells(C2="Name", D2="Luck", C4="=A1", D4=0.1 + 0.2, E5="=1+1"))
    assert [row[2:4] for row in grid.rows] == [[], ["Name", "Luck"], [], ["=A1", "0.3"], ["", ""]]
    assert grid.rows[4][4] == "=1+1"


def test_rows_that_have_only_a_height_cost_no_memory():
    first = b'<row r="1"><c r="A1" t="inlineStr"><is><t>Name</t></is></c></row>'
    tall = (b'<row r="%d" ht="20" customHeight="1"/>' % n for n in range(1_000_000, 1_048_577))
    data = with_sheet([MAIN, first, b"".join(tall), b"</sheetData></worksheet>"])
    tracemalloc.start()
    try:
        assert read(data)[0].rows == [["Name"]]
        assert tracemalloc.get_traced_memory()[1] < 8 * limits.MB
    finally:
        tracemalloc.stop()


def test_an_ods_files_repeats_are_read_and_its_empty_ones_are_not():
    blank = '<table:table-cell table:number-columns-repeated="16384"/>'
    (grid,) = read(ods((1, cell("Name")), (2, cell("x", 2)), (1_048_573, blank)))
    assert grid.rows == [["Name", ""], ["x", "x"], ["x", "x"]]


def one_long_text_many_times():
    def change(name, data):
        if name == SHEET:
            return [MAIN, b'<row><c t="s"><v>0</v></c></row>' * 300, b"</sheetData></worksheet>"]
        is_strings = name.endswith("sharedStrings.xml")
        return [b"<sst><si><t>", b"x" * limits.MB, b"</t></si></sst>"] if is_strings else [data]

    return rezipped(crew("xlsx"), change)


def locked_ods():
    def change(name, data):
        end = b"</manifest:manifest>"
        return [data.replace(end, b"<manifest:encryption-data/>" + end)]

    return rezipped(crew("ods"), change)


def another_archive():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: with_cells(A1="Name", XFD1048576="x"), "XFD1048576 is past the limit of 300"),
        (lambda: with_cells(A1="Name", KN900000="x"), "sheet “Sheet”: The cell KN900000 lies far"),
        ((SAMPLES / "workbooks" / "far.xls").read_bytes, "IV65536 lies far"),
        (lambda: ods((1_000_000, cell("x", 200))), "sheet “A”: It has over 100,000 rows"),
        (lambda: ods((90_000, cell("x", 200))), "over 12,000,000 cells"),
        (lambda: ods((1, cell("x", 16_000))), "300 columns"),
        (lambda: ods((2**30, "<table:table-cell/>"), (1, cell("x"))), "lies far"),
        (lambda: ods((90_000, cell("x" * 10_000))), "unpacks to over"),
        (lambda: ods((1, cell('<text:s text:c="2000000000"/>'))), "unpacks to over"),
        (one_long_text_many_times, "unpacks to over"),
        (locked_ods, "password"),
        (another_archive, "not an XLSX, XLS or ODS"),
        (lambda: crew("xls")[:3000], "damaged"),
    ],
)
def test_a_workbook_that_cannot_be_read_gets_one_message(make, told):
    with pytest.raises(Problem, match=told):
        read(make())


def test_stopping_is_not_taken_for_damage():
    def stop():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        reading.read(xlsx(A=[["Name"]]), stop)


def spoiled(ending, chance):
    good = crew(ending)
    if ending == "xls":
        at = chance.randrange(len(good))
        return good[:at] + chance.choice((b"\xff\xff", b"\0\0", b"\x7f\x01")) + good[at + 2 :]

    def change(name, data):
        is_hit = name.endswith((".xml", ".rels")) and chance.random() < 0.15
        return [scrambled(data.decode(), chance).encode() if is_hit else data]

    return rezipped(good, change)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_damaged_workbook_is_read_or_refused(ending):
    chance, passed = Random(1), 0
    for _ in range(40):
        with suppress(Problem):
            passed += bool(read(spoiled(ending, chance)))
    assert 0 < passed < 40


@pytest.mark.parametrize(
    ("file", "told", "noted"),
    [
        ("hidden-sheet.xlsx", "hidden", ""),
        ("percent-and-comment.xlsx", "The comment on", "Hit chance: 45%"),
        ("error-in-unused-column.xlsx", "A formula gives an error in C2", "#DIV/0!"),
    ],
)
def test_what_is_no_plain_cell_is_reported_and_stops_nothing(campaign, file, told, noted):
    plan = bring(campaign, SAMPLES / "ordinary" / file)
    assert [each.title for each in plan.changes] == ["Ana Reyes"]
    assert told in remarks(plan)
    assert noted in record(campaign, "Ana Reyes").notes


def test_text_that_looks_like_an_error_comes_back(give, campaign, fresh, tmp_path):
    give("Name,Kind,Role\nAna,NPC,#N/A")
    bring(other := fresh(), send(campaign, tmp_path / "out.xlsx", "Ana"))
    assert record(other, "Ana").role == "#N/A"
