"""A key press in a fight of 40, and a long fight against a short one."""

from contextlib import closing
from functools import partial
from random import Random
from statistics import mean, quantiles

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGridLayout, QLabel, QMainWindow, QPushButton, QWidget

from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import roster
from gamemanager.cli.main import opener
from gamemanager.core.combat.commands import Correct, Next
from gamemanager.core.combat.rolls.prompts import ChoicePrompt, Picks
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.value import document
from gamemanager.gui.systems import SYSTEMS
from tests.benchmarks.measure import open_desk, report, timed
from tests.gui.window_driver import WindowDriver, settle

ROSTER = (
    "Dana, Ilya, Ruth, Zoë, 16 Legionary",
    "10 foreman, 10 hound",
)
PRESSES, REPEATS = 40, 9
INSTANT = 50  # ms
GROWTH = 10  # KB a step
SHORT, LONG = 20, 2_000


class Referee:
    """Attacks where it can and passes the turn, and puts the fallen back on their feet."""

    def __init__(self, fight):
        self.fight, self.chance = fight, Random(1)
        self.moves = next(s for s in SYSTEMS if s.ruleset.key == fight.ruleset.key).moves
        self.fresh, self.has_attacked, self.attacks = fight.state.fighters, False, 0
        self.growths = []  # KB, for attacks and turns only: a revival would flatter the mean

    def revival(self):
        standings = self.fight.combat.standings(self.fight.state)
        fallen = next((each.id for each in standings if each.out), None)
        return None if fallen is None else Correct(fallen, document(self.fresh[fallen]))

    def attack(self):
        fight, state = self.fight, self.fight.state
        actor = next((each.id for each in fight.combat.standings(state) if each.acting), None)
        if actor is None:
            return None
        foes = [f.id for f in state.present if f.side != state.fighters[actor].side]
        moves = self.moves(state, actor, self.chance.choice(foes))
        aimed = (move.command for move in moves if move.hostile and hasattr(move.command, "target"))
        return next((command for command in aimed if not fight.objection(command)), None)

    def play_to(self, step):
        fight, file = self.fight, self.fight.campaign.file.path
        while fight.row.cursor < step:
            revival, size = self.revival(), file.stat().st_size
            attack = None if revival or self.has_attacked else self.attack()
            self.has_attacked = bool(attack or (revival and self.has_attacked))
            self.attacks += bool(attack)
            fight.do(revival or attack or Next())
            while fight.waiting:
                prompt = fight.waiting.prompt
                choice = isinstance(prompt, ChoicePrompt)
                fight.answer(Picks((prompt.options[0].key,) if choice else prompt.likely))
            if not revival:
                self.growths.append((file.stat().st_size - size) / 1024)

    def revive_all(self):
        """The window is told once, at the end, which keeps the benchmark short."""
        fight = self.fight
        listeners, fight.listeners = fight.listeners, []
        while not fight.waiting and (revival := self.revival()):
            fight.do(revival)
        fight.listeners = listeners
        for listener in listeners:
            listener()

    def report_growth(self):
        report("The file's growth for each step", [mean(self.growths)], [GROWTH], "KB", 1)


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def begun(campaign, key):
    encounter = Encounter(name="Forty", ruleset=key)
    for side, lines in zip(roster.SIDES, ROSTER, strict=False):
        for line in lines.split(", "):
            wanted = roster.read_line(campaign, line)
            encounter = roster.add(encounter, wanted.character, int(wanted.number), side)
    fight = LiveFight(campaign, start(campaign, encounter), Random(1))
    assert len(fight.state.present) == 40
    fight.do(Next())
    return Referee(fight)


def shown(workspace, fight_id):
    workspace.window.fights.open(fight_id)
    window = workspace.window.fights.by_fight[fight_id]
    window.resize(1366, 768)
    settle()
    return window


def press(window, key):
    """Until the window has been repainted and what it replaced has been deleted."""
    WindowDriver(window).activate()
    before, paints = window.fight.row, Paints()
    window.log.view.viewport().installEventFilter(paints)
    took = timed(lambda: (QTest.keyClick(window.windowHandle(), key), settle()))
    window.log.view.viewport().removeEventFilter(paints)
    assert window.fight.row != before, "the key did nothing"
    assert paints.count or window.fight.waiting, "the log was not repainted"
    return took


def bare_press(window):
    """Stock widgets doing about as much: a form of 40 is rebuilt, and the window repainted."""
    form = QWidget()
    grid = QGridLayout(form)
    for number in range(40):
        grid.addWidget((QPushButton, QLabel)[number % 2](f"Control {number}"), *divmod(number, 4))
    window.setCentralWidget(form)
    settle()


def key_presses(workspace, referee):
    """Enter makes the likely attack and answers its questions, and N passes the turn."""
    window = shown(workspace, referee.fight.row.id)
    referee.fight = fight = window.fight
    times, bare, has_attacked, plain = [], [], False, QMainWindow()
    plain.resize(1366, 768)
    plain.show()
    while len(times) < PRESSES:
        if referee.revival():
            referee.revive_all()
        settle()
        has_attacked = fight.waiting or (
            not has_attacked and window.action_area.page.main.isEnabled()
        )
        if "and lose" in window.action_area.page.main.accessibleName():
            WindowDriver(window).press("Return")  # which only warns of unspent successes
        times.append(press(window, Qt.Key.Key_Return if has_attacked else Qt.Key.Key_N))
        bare.append(timed(partial(bare_press, plain)))
    plain.close()
    window.close()
    settle()
    report("A key press to the repainted window", times, [INSTANT], "ms", 1)
    report("  beside a bare form of 40 controls", times, bare, "ms", None)
    print(f"  nine in ten within {quantiles(times, n=10)[-1]:.1f} ms, all within {max(times):.1f}")


def long_against_short(folder, steps):
    """Each has a file of its own. They are timed by turns, so that a busy machine slows both."""
    sides = []
    for count in (steps, SHORT):
        path = folder / f"Step {count}.campaign"
        with closing(opener().create(path, example=True)) as campaign:
            referee = begun(campaign, "violence")
            referee.play_to(count - 1)
        if count == steps:
            print(f"Violence, {steps:,} steps, of which {referee.attacks:,} are attacks")
            referee.report_growth()
        sides.append((open_desk(folder, path)[1], referee.fight.row.id, [], []))
    for _ in range(REPEATS):
        for workspace, fight_id, making, opening in sides:
            opening.append(timed(partial(shown, workspace, fight_id)))
            window = workspace.window.fights.by_fight[fight_id]
            making.append(press(window, Qt.Key.Key_N))
            window.fight.undo()
            window.close()
            settle()
    report(f"Making step {steps:,}, against step {SHORT}", sides[0][2], sides[1][2], "ms", 1.5)
    report(f"Reopening at step {steps:,}, against {SHORT}", sides[0][3], sides[1][3], "ms", 1.5)
    for workspace, *_ in sides:
        workspace.window.close()


def run(folder, scale):
    for system in SYSTEMS:
        print(f"{system.ruleset.name}, 40 combatants")
        path = folder / f"{system.ruleset.key}.campaign"
        opener().create(path, example=True).close()
        _, workspace = open_desk(folder, path)
        referee = begun(workspace.window.campaign, system.ruleset.key)
        referee.play_to(200)
        referee.report_growth()
        key_presses(workspace, referee)
        workspace.window.close()
    long_against_short(folder, LONG * scale)
