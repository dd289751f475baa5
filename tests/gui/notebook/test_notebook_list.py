from gamemanager.gui.widgets.dragging import RECORDS, Dragged
from tests.gui.notebook.reading import read, shown, write
from tests.gui.window_driver import choose, settle


def context_menu(library, *path):
    tree = library.find("Records")
    tree.customContextMenuRequested.emit(tree.visualRect(tree.currentIndex()).center())
    choose(path)


def test_a_new_scene_opens_to_be_named_and_written_and_is_kept(program, library):
    library.open("Notebook")
    library.pick("New", "Scene")
    library.type("2. The vault\n")
    library.press("Ctrl+A")
    library.type("# The vault\nFrost is **thick**.")
    library.press("Ctrl+E")
    assert shown(library).strip() == "Frost is thick."
    library.click("Not public")
    library = program.restart()
    page = program.record("2. The vault")
    assert (page.template, page.public) == ("scene", True)
    assert (library.value("Name"), library.value("Read")) == ("2. The vault", True)
    library.pick("Players", "Make it a handout")
    assert program.record("2. The vault").template == "handout" and library.all("Show")
    context_menu(library, "Mark as", "Place")
    marked = program.record("2. The vault")
    assert (marked.template, marked.notes) == ("place", page.notes)


def test_folders_close_filter_and_open_for_a_link(program, library):
    write(program, "Far quay", "A rusty derrick.", folder="Zone/Docks")
    read(program, "Store", "Words.")
    library.select("Records", "Zone")
    assert "Far quay" not in library.rows("Records")
    assert library.value("Name") == "Store"  # choosing a folder leaves the page up
    library.fill("Filter", "derrick")
    assert library.rows("Records") == ["Zone", "Docks", "Far quay"]
    library.fill("Filter", "")
    library.window.open_record(program.record("Far quay").id)
    settle()
    assert "Far quay" in library.rows("Records")
    assert library.value("Name") == "Far quay"


def test_pages_and_folders_are_renamed_moved_and_trashed(program, library):
    write(program, "Store", "See [[Quay]].")
    page = read(program, "Quay", "Wet.")
    library.press("F2")
    library.panel().type("Jetty\n")
    assert program.record("Store").notes == "See [[Jetty]]."
    library.pick("New", "Folder")
    library.panel().type("Zone\n")
    library.select("Records", "Jetty")
    tree = library.find("Records")
    folder = tree.visualRect(tree.model().index(library.rows("Records").index("Zone"), 0))
    library.window.navigator.view.landing(Dragged(RECORDS, [page.id]), folder.center()).drop()
    assert program.record("Jetty").folder == "Zone"
    library.select("Records", "Zone")
    context_menu(library, "Rename")
    library.panel().type("Zoo\n")
    assert program.record("Jetty").folder == "Zoo"
    context_menu(library, "Move to the trash")
    assert program.campaign.read(page.id).trashed
    library.press("Ctrl+Z")
    assert "Zoo" in library.rows("Records")


def test_the_side_pane_folds_away_in_a_narrow_window(program, library):
    write(program, "Store", "See [[Quay]].")
    read(program, "Quay", "Wet.")
    library.window.resize(1900, 768)
    settle()
    assert library.all("Linked from Store") and not library.all("Side pane")
    library.window.resize(1100, 768)
    settle()
    assert not library.all("Linked from Store")
    library.click("Side pane")
    assert library.all("Linked from Store")
