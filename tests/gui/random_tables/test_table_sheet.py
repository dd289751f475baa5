from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView


def cells(library):
    model = library.find("Rows", kind=QTableView).model()
    return [[model.index(r, c).data() for c in range(3)] for r in range(model.rowCount())]


def new_table(library, rows):
    library.open("Tables")
    library.click("New table")
    library.type("Rumours")
    QApplication.clipboard().setText(rows)
    library.click("Paste rows")


def test_a_table_is_pasted_edited_and_rolled(program, library):
    new_table(library, "1–4 1d4 gulls\n5–6 Fog")
    assert cells(library) == [["1–4", "1d4 gulls", "66.7%"], ["5–6", "Fog", "33.3%"]]
    program.dice.load("d6 2; d4 3")
    library.click("Roll")
    assert {"3 gulls", "d6: 2 · 1d4: 3"} <= set(library.text().splitlines())
    library.enter("Your own roll", "6")
    assert {"Fog", "d6: 6"} <= set(library.text().splitlines())
    library.cell("Rows", 0, 0)
    library.type("1-2")
    library.press("Return")
    assert "No row covers 3–4" in library.text()
    library.click("Spread the rows evenly")
    assert [row[0] for row in cells(library)] == ["1–3", "4–6"]
    QApplication.clipboard().setText("7\ta\nx\tb\n9\tc")
    library.cell("Rows", 1, 2)
    library.press("Ctrl+V")
    assert library.banner().startswith("Row 2:")
    library.press("Delete")
    assert [row.text for row in program.record("Rumours").rows] == ["1d4 gulls"]


def test_the_roll_box_draws_a_table_until_it_is_used_up(program, library):
    new_table(library, "Rain\nFog")
    library.click("Draw without repeats")
    library.enter("Roll or note…", "rumours: 2")
    assert "Rumours, 2: Fog" in library.text()
    library.enter("Roll or note…", "Rumours")
    assert "Rumours, 1: Rain" in library.text()
    assert "used up" in library.banner()
    library.click("Put them back")
    assert [row[2] for row in cells(library)] == ["50%", "50%"]
    library.cell("Rows", 0, 3)
    assert [row[2] for row in cells(library)] == ["0%", "100%"]


def test_a_link_is_completed_and_then_opens_its_record(program, library):
    new_table(library, "Fog")
    library.fill("Add a row…", "[[ilya")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    library.press("Return")
    assert cells(library)[1][1] == "[[Ilya Brandt]]"
    rows = library.find("Rows", kind=QTableView)
    corner = rows.visualRect(rows.model().index(1, 1)).topLeft()
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=corner + QPoint(12, 10))
    assert library.value("Name") == "Ilya Brandt"
