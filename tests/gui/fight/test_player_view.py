"""The players' window shows the fight, and gives nothing away."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractItemView, QWidget

from gamemanager.core.records.record_types import Encounter, RosterEntry
from tests.gui.window_driver import WindowDriver, settle

pytestmark = pytest.mark.usefixtures("library")

SECRETS = (
    "Legionary",
    "Augur",
    "Ambush",
    "Classified",
    "Backstage",
    "Hidden",
    "arrives",
    "Evasion",
)
TEXTS = ("text", "windowTitle", "toolTip", "statusTip", "accessibleName", "accessibleDescription")


def everything(view: WindowDriver) -> str:
    """All that could be seen, hovered over or read aloud."""
    found = []
    for widget in (view.root, *view.root.findChildren(QWidget)):
        found += [widget.property(name) for name in TEXTS]
        if isinstance(widget, QAbstractItemView):
            model = widget.model()
            rows = [model.index(row, 0) for row in range(model.rowCount())]
            found += [index.data(role) for index in rows for role in Qt.ItemDataRole]
    found += map(repr, view.root.slot.content.order.listings.items)
    return "\n".join(each for each in found if isinstance(each, str))


def watch(fight: WindowDriver) -> WindowDriver:
    fight.press("Ctrl+Shift+P")
    settle()
    return WindowDriver(fight.window.context.players.presenter.window)


def ambush(program, ruleset: str) -> WindowDriver:
    """Dana and a hound in the open, a legionary in hiding, and an augur due in round 4."""
    dana, hound, legionary, augur = (
        replace(program.record(name), secret="Classified", notes="Backstage")
        for name in ("Dana Okafor", "Black Hound", "Legionary", "Teeming Augur")
    )
    roster = (
        RosterEntry(record=dana.id, side="Agents"),
        RosterEntry(record=hound.id, side="Opposition"),
        RosterEntry(record=legionary.id, side="Opposition", hidden=True),
        RosterEntry(record=augur.id, side="Opposition", arrives=4),
    )
    encounter = Encounter(name="Ambush", notes="Backstage", ruleset=ruleset, roster=roster)
    program.campaign.commit("Prepare", [dana, hound, legionary, augur, encounter])
    program.library.open("Encounters", "Ambush")
    program.library.click("Start the fight")
    return program.fight


@pytest.mark.parametrize("ruleset", ["violence", "nights", "infinitas"])
def test_no_step_of_a_fight_gives_anything_away(program, ruleset):
    fight = ambush(program, ruleset)
    view, live = watch(fight), fight.window.fight
    steps = []

    def search() -> None:
        steps.append(live.row.cursor)
        shown = everything(view)
        assert "Dana Okafor" in shown and "Black Hound" in shown
        assert [word for word in SECRETS if word.lower() in shown.lower()] == []
        hound = view.row("Order", "Black Hound").replace("Black Hound 1", "")
        assert not re.search(r"[\d●○]", hound), hound

    search()
    fight.press("/")
    fight.type("Backstage, the Legionary waits\n")
    for key in ("Return", "Return", "Return", "N") * 5:
        if live.state.round >= 2 and not live.waiting:
            break
        fight.press(key)
        search()
    for key in ("Ctrl+Z", "Ctrl+Y", "Ctrl+E"):
        fight.press(key)
        search()
    assert len(set(steps)) > 3


def test_it_shows_the_order_visible_state_and_the_last_roll(program):
    fight = program.begin("dana", "foreman")
    view = watch(fight)
    assert view.rows("Order") == ["▸ Dana Okafor", "Dock foreman"]
    assert view.root.slot.content.last.accessibleName().endswith("Up next\nDock foreman")
    fight.press("N")
    assert view.rows("Order") == ["Dana Okafor", "▸ Dock foreman"]
    fight.press("Ctrl+Z")
    program.dice.load("d12 12, 1")
    fight.press("M", "Return")
    assert "Down" in view.row("Order", "Dock foreman")
    assert (
        view.root.slot.content.last.accessibleName() == "Round 1\n\nThe last roll\nDana Okafor [12]"
    )
    fight.press("Ctrl+Z")
    assert "Down" not in everything(view) and "[12]" not in everything(view)
    fight.press("Ctrl+E")
    assert view.root.slot.content.last.accessibleName() == "The fight is over"


def test_a_foe_is_hidden_and_revealed_and_its_fellows_do_not_count_it(program):
    fight = program.begin("dana", "3 hound")
    view = watch(fight)
    fight.select("Order", "Black Hound 2")
    fight.press("V")
    assert "Hidden" in fight.row("Order", "Black Hound 2")
    assert view.rows("Order") == ["▸ Dana Okafor", "Black Hound", "Black Hound"]
    fight.press("V")
    assert view.rows("Order")[1:] == [f"Black Hound {n}" for n in "123"]


def test_it_is_opened_once_and_the_fight_goes_on_without_it(program):
    fight = program.begin("dana", "hound")
    view = watch(fight)
    fight.click("Players’ screen")
    assert watch(fight).root is view.root
    view.root.close()
    settle()
    fight.press("N")
    assert watch(fight).rows("Order") == ["Dana Okafor", "▸ Black Hound"]


def test_it_shows_portraits_and_fills_the_screen(program):
    picture, data = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(0x00FF00)
    picture.save(data, "PNG")
    digest = program.campaign.keep_picture(bytes(data.data().data()))
    program.campaign.commit("Portrait", [replace(program.record("Dana Okafor"), portrait=digest)])
    view = watch(program.begin("dana", "hound"))
    shown = view.root.grab().toImage()
    assert any(shown.pixelColor(x, y).name() == "#00ff00" for x in range(150) for y in range(150))
    view.press("F11")
    assert view.root.isFullScreen()


def test_every_player_who_rolled_in_a_round_is_shown(program, library):
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    view = watch(program.fight)
    program.dice.load("d6 6, 2, 3")
    program.fight.press("Return")
    assert view.root.slot.content.last.accessibleName().endswith(
        "roll\nIlya Brandt [6]\nZoë Marsh [2]"
    )
