"""The notes beside a fight, disguised names, cover and range, and aid, by real clicks and keys."""

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.core.markdown.notes import with_markdown
from gamemanager.core.records.record_types import Page
from gamemanager.core.value import replace
from gamemanager.gui.players_screen.fight_view import PlayersFightView
from tests.gui.window_driver import WindowDriver


def test_notes_stay_in_view_and_keep_up_with_the_notebook(program, library, qtbot):
    cellar = Page(name="Cellar", notes="Water drips.")
    scene = Page(name="Last scene", notes="They come to [[Cold Storage]].")
    encounter = with_markdown(program.record("Cold Storage"), "Down in the [[Cellar]].")
    program.campaign.commit("Write", [cellar, scene, encounter])
    library.open("Encounters", "Cold Storage")
    library.click("Start the fight")
    fight = program.fight
    fight.press("Return")
    view = fight.window.beside.notes.view
    assert fight.window.fight.state.round == 1 and "Round 1" in fight.log()
    assert view.isVisible() and "Down in the Cellar" in view.toPlainText()
    fight.pick("Page", "Last scene")
    assert "They come to" in view.toPlainText()
    fight.pick("Page", "Cellar")
    program.campaign.commit("Edit", [replace(cellar, notes="The water is rising.")])
    qtbot.waitUntil(lambda: "is rising" in view.toPlainText())
    fight.press("Ctrl+1")
    assert not view.isVisible()
    fight.press("Ctrl+2")
    assert view.isVisible() and "is rising" in view.toPlainText()


def test_a_foe_is_disguised_and_one_key_reveals_it(program, library):
    fight = program.begin("dana", "2 hound")
    fight.select("Order", "Black Hound 1")
    fight.press("Shift+V")
    fight.panel().type("a wet figure")
    fight.panel().press("Return")
    assert "Seen as “a wet figure 2”" in fight.row("Order", "Black Hound 2")
    fight.press("Ctrl+Shift+P")
    (screen,) = [w for w in QApplication.allWidgets() if isinstance(w, PlayersFightView)]
    players = WindowDriver(screen)
    names = (w.accessibleName() + w.toolTip() for w in screen.window().findChildren(QWidget))
    seen = " ".join((*players.rows("Order", whole=True), *names))
    assert "a wet figure 1" in seen and "Hound" not in seen
    fight.select("Order", "Black Hound 2")
    fight.press("Shift+V")
    assert "Black Hound 1" in " ".join(players.rows("Order"))


def test_an_encounter_s_page_sets_the_players_name(program, library):
    library.open("Encounters", "Cold Storage")
    library.card("Black Hound").pick("Change", "Another name")
    library.panel().type("a long shape")
    library.panel().press("Return")
    assert "Seen as “a long shape”" in library.text()
    library.click("Start the fight")
    assert "Seen as “a long shape 1”" in program.fight.row("Order", "Black Hound 1")


def test_cover_and_range_are_set_with_a_key_and_outlast_the_window(program, library):
    fight = program.begin("ilya", "foreman")
    fight.select("Order", "Dock foreman")
    fight.press("Shift+R")
    for choice in ("Still, in the open", "Close", "Set"):
        fight.panel().click(choice)
    fight_id = fight.window.fight.row.id
    program.restart().window.fights.open(fight_id)
    fight = program.fight
    assert "In the open · Close range" in fight.row("Order", "Dock foreman")
    assert fight.value("Still, in the open: Advantage") and fight.value("Close")


def test_aid_is_one_key_and_enter(program, library):
    fight = program.begin("dana, ilya", "hound")
    assert not fight.all("Aid")
    fight.select("Order", "Ilya Brandt")
    fight.press("E")
    fight.panel().click("Down")
    fight.panel().press("Return")
    fight.press("H")
    assert "if aided" in fight.text()
    program.dice.load("d20 15")
    fight.press("Return")
    assert "Aided" in fight.row("Order", "Ilya Brandt")
    fight.press("Ctrl+Z", "N")
    assert "▸ Black Hound" in fight.rows("Order") and not fight.all("Aid")  # not for its prey
