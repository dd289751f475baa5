"""Importing a spreadsheet that was not made for this program, from the window."""

from PySide6.QtWidgets import QAbstractItemView, QApplication

from gamemanager.core.records import gm_only_text, own_fields
from tests.formats.transfer import SAMPLES, bring, xlsx
from tests.support import record

ORDINARY = SAMPLES / "ordinary"
CAST = [
    ["The people of Saltmarsh"],
    ["id", "display_name", "Age", "Melee", "Faction", "Motive", "Looks"],
    ["n1", "Ana Reyes", 31, "+5 (1d8)", "Guild", "Revenge", "Tall"],
    ["n2", "Bo Lindqvist", "old", "+2 (1d4)", "Watch", "Money", "Stout"],
    ["n3", "Cy Vane", 22, "+1 (1d4)", "Guild", "Love", "Thin"],
]
PLACES = [["Name", "District"], ["Old mill", "North"]]


def test_a_workbook_is_corrected_and_the_corrections_are_remembered(
    program, library, campaign, choose_file, tmp_path
):
    (path := tmp_path / "Saltmarsh.xlsx").write_bytes(xlsx(Cast=CAST, Places=PLACES))
    choose_file(path)
    library.press("Ctrl+I")
    panel = library.panel()
    assert "What are these rows?" in panel.text()
    panel.click("Pages of the notebook")
    panel.click("Cast")
    assert (panel.value("The rows are"), panel.value("The header is")) == ("NPCs", "Row 2")
    assert "“+5 (1d8)” does not fit our Melee" in panel.text()
    panel.pick("Where “Motive” goes", "GM’s secret")
    panel.pick("Where “Faction” goes", "A campaign field", "New field")
    panel.pick("Where “Looks” goes", "Details", "Role")
    assert "“Looks” as Role" in panel.text()
    panel.pick("Where “Looks” goes", "Violence", "Traits")
    assert "“Looks” as Traits" in panel.text()
    panel.pick("Where “Looks” goes", "Notes")
    panel.pick("Where “id” goes", "Left out")
    model = panel.find("The sheet’s first rows", kind=QAbstractItemView).model()
    assert [model.index(3, n).data() for n in (1, 5)] == ["Ana Reyes", "Hidden"]
    panel.click("1 row with errors will be left out")
    assert panel.rows("In the file") == ["Bo Lindqvist"] and "“old” is not" in panel.text()
    panel.click("Import")
    assert "Left out 1 row with errors" in library.banner()
    ana = program.record("Ana Reyes")
    assert (ana.kind, ana.age, ana.secret) == ("npc", 31, "Motive: Revenge")
    assert gm_only_text.visible(ana.notes) == "Looks: Tall"
    assert gm_only_text.passages(ana.notes) == ["Melee: +5 (1d8)"]
    assert [(each.field.name, each.value) for each in own_fields.held(ana)] == [
        ("Faction", "Guild")
    ]
    assert program.record("Old mill").folder == "Places"
    assert not program.campaign.index.named("Bo Lindqvist")

    library.press("Ctrl+I")
    panel = library.panel()
    assert "As you chose last time." in panel.text()
    panel.click("1 row with errors will be left out")
    panel.click("Keep all of “Age” as text")
    assert "Same" in panel.row("In the file", "Old mill")
    panel.click("Import")
    assert program.record("Bo Lindqvist").secret == "Motive: Money"
    assert [field.name for field in program.campaign.rulebook.own_fields] == ["Faction"]

    path.write_bytes(xlsx(Cast=CAST[:3]))
    bring(campaign, path)  # as a command does, which remembers nothing
    assert record(campaign, "Ana Reyes").secret == ""


def test_another_encoding_changes_the_names(program, library, choose_file):
    choose_file(ORDINARY / "encoding-polish-cp1250.csv")
    library.press("Ctrl+I")
    panel = library.panel()
    assert panel.value("The text is read as") == "Western European (Windows-1252)"
    assert "“Pawe³ D¹browski”" in panel.text()
    panel.pick("The text is read as", "Unicode (UTF-8)")
    assert "Line 2 is not" in panel.text() and not panel.find("Import").isEnabled()
    panel.pick("The text is read as", "Central European (Windows-1250)")
    assert "“Paweł Dąbrowski”" in panel.text()
    panel.click("Import")
    assert program.record("Paweł Dąbrowski").kind == "npc"


def test_a_copied_table_goes_the_same_way(program, library):
    QApplication.clipboard().setText("Nickname\tCalled\tHP\r\nRed\tMarsh light\t12\r\n")
    library.open("Monsters", "Mi-Go")
    library.press("Ctrl+V")
    panel = library.panel()
    assert not panel.find("Import").isEnabled()
    panel.pick("Where “Called” goes", "Name")
    panel.click("Monsters")
    panel.click("Import")
    light = program.record("Marsh light")
    assert (light.kind, light.notes) == ("monster", "%%Nickname: Red%%\n%%HP: 12%%")


def test_a_column_is_reached_by_keys_alone(library, choose_file):
    choose_file(ORDINARY / "club-list.csv")
    library.press("Ctrl+I")
    panel = library.panel()
    panel.press("Tab", "Tab", "Tab", "Right", "Right")
    assert panel.focus() == "Where “Range” goes"
    panel.press("Tab")
    assert panel.focus() == "Cancel"


def test_a_typed_range_is_dice(library):
    library.open("Monsters", "Mi-Go")
    library.enter("Appearing", "2-12")
    assert library.value("Appearing") == "2d6"


def test_the_columns_of_our_own_sheet_can_be_corrected_too(program, library, choose_file, tmp_path):
    (path := tmp_path / "cast.csv").write_text("Name,Kind,Role\nAna Reyes,NPC,Diver\n")
    choose_file(path)
    library.press("Ctrl+I")
    panel = library.panel()
    assert panel.rows("In the file") == ["Ana Reyes"]
    panel.tab("Rows and columns")
    panel.pick("Where “Role” goes", "Notes")
    panel.click("Import")
    ana = program.record("Ana Reyes")
    assert (ana.role, ana.notes) == ("", "Role: Diver")


def test_a_sheet_with_nothing_but_errors_opens_on_their_cause(library, choose_file):
    choose_file(ORDINARY / "appearing-turned-into-date.xlsx")
    library.press("Ctrl+I")
    panel = library.panel()
    assert panel.rows("In the file") == ["Marsh lights"] and "into a date" in panel.text()
