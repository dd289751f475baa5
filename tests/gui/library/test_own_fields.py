"""The GM's own fields, added and used with real clicks and keys."""

from PySide6.QtWidgets import QProgressDialog

from gamemanager.core.records import own_fields
from gamemanager.gui.widgets import progress

DANA, ILYA = "Dana Okafor", "Ilya Brandt"


def values(program, name=DANA):
    on_sheet = own_fields.on_sheet(program.campaign.rulebook.own_fields, program.record(name))
    return {each.field.name: each.value for each in on_sheet}


def add(library, name, *choices):
    library.click("Add a field")
    form = library.panel()
    form.fill("Field’s name", name)
    for choice in (*choices, "Add"):
        form.click(choice)
    return form


def open_notes(library):
    library.open("Agents", DANA)
    library.tab("Family and notes")


def test_a_counter_steps_and_takes_typed_changes(program, library):
    open_notes(library)
    assert "DETAILS" not in library.text() and not library.all("Edit fields")
    add(library, "Cash", "A counter")
    for typed, total in (("100", 100), ("+50", 150), ("-170", -20), ("-5", -25)):
        library.enter("Cash", typed)
        assert values(program) == {"Cash": total}
    assert library.value("Cash") == "=−25"  # so that mending a digit does not subtract it
    library.click("Raise Cash")
    library.click("Raise Cash")
    library.click("Lower Cash")
    library.enter("Cash", "lots")
    assert "not a whole number" in library.banner()
    assert (values(program), values(program, ILYA)) == ({"Cash": -24}, {"Cash": 0})


def test_a_gm_only_field_of_one_sheet_is_covered_renamed_and_shared(program, library):
    open_notes(library)
    add(library, "Patron", "This sheet only", "GM only")
    assert not library.all("Patron")
    library.click("Show")
    library.enter("Patron", "The <b>cult")
    library.pick("Edit fields", "Patron", "Rename or change…")
    library.panel().enter("Field’s name", "Master")
    assert library.value("Master") == "The <b>cult" and values(program, ILYA) == {}
    library.pick("Edit fields", "Master", "Put on every sheet")
    assert (values(program), values(program, ILYA)) == ({"Master": "The <b>cult"}, {"Master": ""})
    assert not program.record(DANA).own_fields


def test_the_page_adds_a_set_and_renames_moves_and_removes(program, library):
    library.open("Rules and tables")
    library.select("Rules and tables", "Your own fields")
    library.click("Add the set for 1001 Nights")
    assert len(values(program)) == 8 and not library.all("Add the set for 1001 Nights")
    library.enter("Field’s name", "Role", nth=0)
    assert "already means the column “Role”" in library.banner()
    library.enter("Field’s name", "Calling", nth=0)
    library.click("Move Calling down")
    library.pick("Who sees Icon", "GM only")
    library.click("Remove Birr")
    assert list(values(program))[:4] == ["Icon", "Calling", "Personal problem", "XP"]
    assert program.campaign.rulebook.own_fields[0].gm_only
    library.press("Ctrl+Z")
    assert "Birr" in values(program)


def test_search_finds_a_value(program, library):
    open_notes(library)
    add(library, "Home town")
    library.enter("Home town", "Innsmouth")
    library.open("Everything")
    library.fill("Filter", "innsm")
    library.pause()
    assert library.rows("Records") == [DANA]


def test_a_change_to_many_sheets_shows_progress_and_can_be_cancelled(program, library, monkeypatch):
    open_notes(library)
    add(library, "Cash", "A counter")
    (cash,) = program.campaign.rulebook.own_fields
    rich = [own_fields.with_value([cash], program.record(n), cash, 5) for n in (DANA, ILYA)]
    program.campaign.commit("Pay", rich)
    monkeypatch.setattr(progress, "BREATH", -1)
    library.open("Rules and tables", "Your own fields")
    with monkeypatch.context() as patch:
        patch.setattr(QProgressDialog, "wasCanceled", lambda _: True)
        library.enter("Field’s name", "Birr")
    assert library.banner() == "Cancelled. Nothing was changed." and values(program) == {"Cash": 5}
    library.enter("Field’s name", "Birr")
    assert values(program) == values(program, ILYA) == {"Birr": 5}
