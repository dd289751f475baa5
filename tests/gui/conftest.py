from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from gamemanager.app.fight import live_fight
from gamemanager.gui import theme
from gamemanager.gui.launch import apply_style
from gamemanager.gui.library.navigation.navigator import PLACE
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.start_up import StartUp
from gamemanager.gui.workspace import Workspace
from tests.gui.encounters import stored_encounter
from tests.gui.window_driver import WindowDriver, settle
from tests.support import Script, record


class LoadedDice(Random):
    """Seeded, but first shows any faces that it has been loaded with."""

    def __init__(self) -> None:
        super().__init__(1)
        self.left: list[tuple[int, int]] = []

    def load(self, dice: str) -> None:
        """As the rules write them: "d20 11; d6 2, 5"."""
        self.left += Script(dice).left

    def randint(self, a: int, b: int) -> int:
        if not self.left:
            return super().randint(a, b)
        sides, face = self.left.pop(0)
        assert (a, b) == (1, sides), f"a d{b} was rolled, not a d{sides}"
        return face


class Program:
    """The program as the command starts it, in a data folder of its own."""

    def __init__(self, opener, home) -> None:
        self._opener, self._home = opener, home
        self.dice = LoadedDice()
        self.workspace: Workspace | None = None

    def start(self, path=None) -> WindowDriver:
        self.start_up = StartUp(self._opener, Preferences(self._home), self.dice)
        self.workspace = self.start_up.workspace
        self.workspace.start(path).resize(1366, 768)  # the offscreen screen is only 800 wide
        settle()
        return self.library

    def launch(self, path=None) -> WindowDriver:
        """Start as a double-click does, which may open a player's window or the first question."""
        self.quit()
        self.start_up = StartUp(self._opener, Preferences(self._home), self.dice)
        self.workspace = self.start_up.workspace
        self.start_up.start(path)
        return self.shown

    @property
    def shown(self) -> WindowDriver:
        settle()
        return WindowDriver(self.start_up.window)

    def quit(self) -> None:
        if self.workspace:
            window, self.workspace = self.start_up.window, None
            window.close()
            window.deleteLater()
            settle()

    def restart(self) -> WindowDriver:
        self.quit()
        return self.start()

    @property
    def library(self) -> WindowDriver:
        return WindowDriver(self.workspace.window)

    @property
    def fight(self) -> WindowDriver:
        """The encounter window that was opened last."""
        window = list(self.workspace.window.fights.by_fight.values())[-1]
        window.resize(1366, 768)
        settle()
        return WindowDriver(window)

    @property
    def campaign(self):
        return self.workspace.window.campaign

    def record(self, name: str):
        return record(self.campaign, name)

    def prepare(self, agents: str, opposition: str, **fields) -> WindowDriver:
        """Start the fight of a new encounter, such as ("dana, ilya", "2 hound")."""
        encounter = stored_encounter(self.campaign, agents, opposition, **fields)
        self.workspace.window.fights.open(live_fight.start(self.campaign, encounter))
        return self.fight

    def begin(self, agents: str, opposition: str) -> WindowDriver:
        """The same, up to the first turn. They act in the order that they were typed."""
        fight = self.prepare(agents, opposition)
        count = len(f"{agents}, {opposition}".strip(", ").split(", "))
        self.dice.load("d20 " + ", ".join(str(20 - n) for n in range(count)))
        fight.click("Begin")
        return fight


@pytest.fixture(scope="session")
def styled_app(qapp, tmp_path_factory):
    apply_style(qapp, Preferences(tmp_path_factory.mktemp("dress")))


@pytest.fixture
def usual_look_afterwards(qapp, styled_app):
    """The text size and the colours belong to the application, which outlives the test."""
    yield
    usual = theme.interface_font()
    if qapp.font().pointSizeF() != usual.pointSizeF() or theme.colours() != theme.LIGHT:
        qapp.setFont(usual)
        theme.apply(qapp, "Light")


@pytest.fixture
def program(qtbot, usual_look_afterwards, opener, home):
    """Not yet started. Asking for qtbot makes an exception in a slot fail the test."""
    program = Program(opener, home)
    yield program
    program.quit()
    strays = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    for widget in strays:
        widget.close()
    assert not strays, "windows outlived the program"
    assert not program.dice.left, "loaded dice were never rolled"


@pytest.fixture
def library(program):
    """The main window of a first run, on the example campaign."""
    return program.start()


@pytest.fixture
def idle_library(program, home):
    """The same, open at the empty trash. Building a sheet is most of the cost of starting."""
    Preferences(home).put(PLACE, ["trash"])
    return program.start()


@pytest.fixture
def choose_file(monkeypatch):
    """Sets what the system's file dialog will answer."""

    def choose(path, *more) -> None:
        names = [str(each) for each in (path, *more)]
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (names, ""))
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_, **__: (str(path), ""))

    return choose
