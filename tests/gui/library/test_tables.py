import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressBar, QTableView

from gamemanager.gui.shell import bulk_progress
from gamemanager.gui.widgets import progress
from tests.gui.window_driver import choose, settle

SHIFT = Qt.KeyboardModifier.ShiftModifier


class Table:
    def __init__(self, library):
        self.library = library

    @property
    def view(self):
        return self.library.find("Table", kind=QTableView)

    @property
    def titles(self):
        return [each.title for each in self.view.model().columns]

    def place(self, name, title):
        return self.library.rows("Table").index(name), self.titles.index(title)

    def __getitem__(self, cell):
        return self.view.model().index(*self.place(*cell)).data()

    def click(self, name, title, *held, double=False):
        self.library.cell("Table", *self.place(name, title), *held, double=double)

    def heading(self, title):
        header, column = self.view.horizontalHeader(), self.titles.index(title)
        self.view.scrollTo(self.view.model().index(0, column))
        return header.viewport(), QPoint(header.sectionViewportPosition(column) + 20, 8)

    def sort(self, title):
        header, point = self.heading(title)
        QTest.mouseClick(header, Qt.MouseButton.LeftButton, pos=point)
        settle()

    def key(self, key):
        """To the popup of choices if it is open, as the window system would send it."""
        QTest.keyClick(QApplication.activePopupWidget() or QApplication.focusWidget(), key)
        settle()


@pytest.fixture
def table(library):
    library.open("Weapons")
    library.click("Table")
    return Table(library)


def test_a_section_remembers_its_table_with_its_columns_order_and_widths(program, library, table):
    library.pick("Columns", "General", "Notes")
    library.pick("Columns", "1001 Nights", "Form")
    table.sort("Magazine")
    table.sort("Magazine")
    table.view.horizontalHeader().moveSection(table.titles.index("Notes"), 1)
    settle()
    table.view.setColumnWidth(1, 77)
    titles, names = table.titles, library.rows("Table")
    assert titles[:2] == ["Name", "Notes"] and "Form" not in titles
    figures = [table[name, "Magazine"] for name in names]
    guns = [int(each) for each in figures if each]
    assert guns == sorted(guns, reverse=True) and figures[0] and not figures[-1]
    library.open("Agents")
    assert "Dana Okafor" in library.rows("Records")
    library.open("Weapons")
    program.quit()
    again = Table(program.start())
    assert (again.titles, again.library.rows("Table")) == (titles, names)
    assert again.view.columnWidth(1) == 77
    again.library.click("List")
    again.library.pick("Sort", "Other periods’ gear last")
    assert again.library.rows("Records") == sorted(names, key=str.casefold)


def test_a_record_opens_from_the_table_and_escape_goes_back(library, table):
    table.click("Carbine", "Magazine")
    library.press("Return")
    assert library.value("Name") == "Carbine"
    library.press("Escape")
    assert not library.all("Name")
    library.type("12\n")
    assert table["Carbine", "Magazine"] == "12"


def test_typing_changes_every_selected_row_as_one_undo_step(library, table):
    table.click("Axe", "Tier")
    table.click("Carbine", "Tier", SHIFT)
    library.type("a")
    table.key(Qt.Key.Key_Return)
    names = ("Axe", "Baton", "Carbine", "Claws")
    assert [table[name, "Tier"] for name in names] == ["Advanced"] * 3 + ["Primitive"]
    library.press("Ctrl+Z")
    assert [table[name, "Tier"] for name in names[:3]] == ["Primitive", "Ordinary", "Ordinary"]


def test_a_column_can_be_changed_for_rows_that_were_selected_by_name(library, table):
    table.click("Assault rifle", "Name")
    table.click("Carbine", "Name", Qt.KeyboardModifier.ControlModifier)
    table.view.customContextMenuRequested.emit(QPoint(5, 5))
    choose(("Change in all 2", "Magazine"))
    library.type("20\n")
    assert table["Assault rifle", "Magazine"] == table["Carbine", "Magazine"] == "20"


def test_refused_typing_stays_to_be_corrected(library, table):
    table.click("Carbine", "Magazine")
    library.type("4x\n")
    assert library.banner().startswith("Magazine of “Carbine”: “4x” is not a whole number")
    library.press("Backspace", "Tab")
    assert (table["Carbine", "Magazine"], library.banner()) == ("4", "")
    assert table.view.currentIndex().column() == table.titles.index("Magazine") + 1


def test_an_edited_row_keeps_its_place_and_typing_outlasts_the_window(program, library, table):
    names = library.rows("Table")
    table.click("Axe", "Name")
    library.type("<b>Zax\n")
    assert library.rows("Table") == [name.replace("Axe", "<b>Zax") for name in names]
    library.type("Cosh")
    program.quit()
    assert "Cosh" in program.start().rows("Table")


def test_cells_copy_and_paste_and_one_cell_fills_a_selection(library, table):
    table.click("Carbine", "Violence class")
    table.click("Carbine", "Magazine", SHIFT)
    library.press("Ctrl+C")
    assert QApplication.clipboard().text() == "Rifle calibre\t30\n"
    table.click("Cricket", "Violence class")
    library.press("Ctrl+V")
    assert (table["Cricket", "Violence class"], table["Cricket", "Magazine"]) == (
        "Rifle calibre",
        "30",
    )
    QApplication.clipboard().setText("7\r\n")
    table.click("Cricket", "Magazine")
    table.click("Disruptor", "Magazine", SHIFT)
    library.press("Ctrl+V")
    assert {table[name, "Magazine"] for name in ("Cricket", "Crossbow", "Disruptor")} == {"7"}


def test_a_pasted_block_with_a_bad_cell_changes_nothing(program, library, table):
    revision = program.campaign.revision
    QApplication.clipboard().setText("Pistol\t5\r\nPistol\tmany\r\n")
    table.click("Cricket", "Violence class")
    library.press("Ctrl+V")
    assert library.banner().startswith("Magazine of “Crossbow”: “many” is not a whole number")
    assert program.campaign.revision == revision


def test_delete_empties_cells_but_trashes_by_name(program, library, table):
    table.click("Axe", "Features")
    library.press("Del")
    assert table["Axe", "Features"] == ""
    table.click("Axe", "Name")
    library.press("Del")
    assert [row.name for row in program.campaign.index.in_trash()] == ["Axe"]
    assert library.window.records.chosen == [program.record("Baton").id]


@pytest.mark.parametrize(
    ("section", "name", "title", "text"),
    [
        ("Everything", "Black Hound", "Kind", "Monster"),
        ("Hurt and dying", "Dana Okafor", "Kind", "Agent"),
    ],
)
def test_mixed_lists_are_tables_too(library, section, name, title, text):
    library.open(section)
    library.click("Table")
    table = Table(library)
    assert table[name, title] == text
    table.click(name, title)
    library.type("x")
    assert "cannot be changed in a table" in library.banner()


def test_long_work_shows_a_bar_that_goes_on_through_the_write(program, library, monkeypatch):
    for module in (progress, bulk_progress):
        monkeypatch.setattr(module, "BREATH", -1)
    library.open("Weapons", "Axe")
    library.press("Ctrl+A")
    reached = []

    def note(notice):
        reached.extend(bar.value() for bar in library.window.findChildren(QProgressBar))

    program.campaign.listeners.append(note)
    library.press("Del")
    assert not program.campaign.index.of_kinds(["weapon"])
    assert max(reached) > bulk_progress.BEFORE_SAVING
