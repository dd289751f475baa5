"""Setting up and reading a 1001 Nights fight, by hand."""

from PySide6.QtWidgets import QApplication

from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet
from tests.gui.window_driver import WindowDriver


def begin(program, agents: str, opposition: str) -> WindowDriver:
    """Start a new encounter, and play up to the first turn."""
    fight = program.prepare(agents, opposition, ruleset="nights")
    fight.click("Begin")
    return fight


def open_sheet(program, section: str, name: str) -> WindowDriver:
    library = program.library
    library.open(section, name)
    library.tab("1001 Nights")
    return library


def sheet_of(program, name: str) -> NightsSheet:
    return SHEET.of(program.record(name))


def successes(hands: WindowDriver, *counts: int) -> None:
    """Answer each roll that is asked for with only its number of successes."""
    for count in counts:
        hands.type(f"{count}\n")


def told(hands: WindowDriver) -> str:
    """The preview of a spend, or what has happened so far."""
    return "\n".join(view.accessibleName() for view in hands.all(kind=LogLinesView))


def offer(fight: WindowDriver, name: str) -> str:
    """A purchase's cost, and what it does or why it is barred."""
    return fight.find(name).accessibleDescription()


def dots(hands: WindowDriver, name: str) -> str:
    return hands.find(name, kind=Pips).accessibleDescription()


def menu_of(hands: WindowDriver, button: str) -> list[str]:
    hands.click(button)
    menu = QApplication.activePopupWidget()
    texts = [action.text() for action in menu.actions()]
    menu.close()
    return texts
