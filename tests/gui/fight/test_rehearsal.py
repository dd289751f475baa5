"""Odds and rehearsals, from the windows."""

from multiprocessing import active_children

import pytest
from PySide6.QtWidgets import QProgressBar

from gamemanager.app.rehearsal.workers import Workers
from gamemanager.gui.actions.roll_preview import RollPreview
from gamemanager.gui.rehearsal import window as rehearsal_window
from gamemanager.gui.widgets.charts import ColumnChart, Strip
from tests.gui.encounters import empty_encounter
from tests.gui.systems import nights_fight
from tests.gui.window_driver import WindowDriver, settle

pytestmark = pytest.mark.usefixtures("library")
PATIENCE = 30_000  # ms


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    """On one worker, because each takes a while to start."""
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 100)
    monkeypatch.setattr("gamemanager.gui.rehearsal.job.Workers", lambda: Workers(1))


@pytest.fixture
def until(qtbot):
    def wait(condition):
        qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)
        settle()

    yield wait
    wait(lambda: not active_children())


def strips(hands):
    return [strip.accessibleName() for strip in hands.all(kind=Strip)]


def outlook(fight):
    return WindowDriver(fight.all(kind=RollPreview)[0]).text()


def rehearse(library, name="Cold Storage"):
    library.open("Encounters", name)
    library.click("Rehearse")
    return library.panel()


def finished(panel):
    return lambda: not panel.all("Stop")


def played(panel):
    return panel.find("Progress", kind=QProgressBar).value()


def test_violence_odds_follow_the_chips_and_can_be_turned_off(program):
    fight = program.begin("dana", "foreman")
    assert "to hit" in outlook(fight) and "25%" not in outlook(fight)
    fight.click("Trained: Advantage")
    assert "25%" in outlook(fight) and strips(fight)[0].endswith("Miss 75%")
    fight.click("Raise Shots")
    assert strips(fight)[0].endswith("Miss 70%")
    fight.menu("View", "Show the odds")
    assert not strips(fight) and "%" not in outlook(fight) and "needs 16" in outlook(fight)
    fight.menu("View", "Show the odds")
    assert strips(fight)


def test_1001_nights_odds_follow_the_chips_and_can_be_turned_off(program):
    fight = nights_fight.begin(program, "samira", "foreman")
    assert "Affords a critical" in strips(fight)[0]
    before = strips(fight)
    fight.click("Martial +2")
    assert strips(fight) != before
    fight.click("Martial +2")
    assert strips(fight) == before
    fight.menu("View", "Show the odds")
    assert not strips(fight) and "%" not in outlook(fight)


def test_infinitas_odds_follow_the_modifiers_and_can_be_turned_off(program, library):
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    fight = program.fight
    (before,) = strips(fight)
    assert before.startswith("Wins")
    fight.click("Surprised −2", -1)
    assert strips(fight) != [before]
    fight.menu("View", "Show the odds")
    assert not strips(fight)


def test_a_prepared_encounter_is_rehearsed_and_compared(program, library, until):
    rows = dict(program.campaign.index)
    panel = rehearse(library)
    until(finished(panel))
    assert "100 fights" in panel.text() and "for Agents: they win" in panel.text()
    assert "±" in panel.text() and "After 50 rounds it is a draw." in panel.text()
    assert len(strips(panel)) == 1 + 7 and panel.all("Rounds", ColumnChart)

    panel.click("Keep, to compare")
    library.open("Agents")  # it outlives the page that opened it
    panel.within("Orders for Agents").click("Use grenades")
    panel.fill("Fights", "150")
    panel.click("Rehearse again")
    until(finished(panel))
    assert "Kept · 100 fights" in panel.text()
    assert "This run · 150 fights · Agents: no grenades" in panel.text()
    panel.click("Drop the kept run")
    assert "Kept" not in panel.text()
    assert dict(program.campaign.index) == rows


def test_a_running_encounter_is_rehearsed_as_it_stands(program, until):
    fight = program.begin("dana", "foreman, hound")
    program.dice.load("d20 20; d6 1; d20 20")
    fight.press("Return")
    state = fight.window.fight.state
    fight.click("Rehearse")
    panel = fight.panel()
    until(finished(panel))
    assert "Black Hound" in panel.text() and "Dock foreman" not in panel.text()
    assert fight.window.fight.state == state


def test_it_warns_of_anybody_with_default_figures(program, library, until):
    panel = rehearse(library)
    assert "plain defaults" not in panel.text()
    panel.press("Esc")
    library.open("NPCs")
    library.click("New NPC")
    library.type("Nobody\n")
    library.open("Encounters", "Cold Storage")
    library.enter("Add to Opposition", "Nobody")
    assert "No figures under Violence, so plain defaults for: Nobody" in rehearse(library).text()
    library.panel().press("Esc")


def test_it_fills_in_and_stop_keeps_what_there_is(library, until, monkeypatch):
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 1_000_000)
    panel = rehearse(library)
    until(lambda: played(panel) > 0)
    first = played(panel)
    until(lambda: played(panel) > first)
    panel.click("Stop")
    until(lambda: not active_children())
    assert "they win" in panel.text() and not panel.all("Stop") and not panel.banner()


def test_stopping_at_once_says_so(library, until, monkeypatch):
    monkeypatch.setattr(
        "gamemanager.gui.rehearsal.job.RehearsalJob._work", lambda job: job._cancelled.wait(30)
    )
    panel = rehearse(library)
    panel.click("Stop")
    assert "Stopped before any fight was over." in panel.text()


@pytest.mark.parametrize("closed", ["rehearsal", "encounter", "campaign"])
def test_closing_in_mid_run_leaves_no_process(program, until, monkeypatch, closed):
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 1_000_000)
    fight = program.prepare("dana", "hound")
    fight.click("Rehearse")
    panel, gone = fight.panel(), []
    panel.window.destroyed.connect(lambda: gone.append(True))
    until(active_children)
    {"rehearsal": panel, "encounter": fight, "campaign": program.library}[closed].window.close()
    until(lambda: not active_children())
    assert gone


def test_one_side_alone_is_refused_in_words(library):
    empty_encounter(library)
    library.enter("Add to Agents", "dana")
    library.click("Rehearse")
    assert "needs two sides" in library.banner()


def test_every_order_is_given_and_named_and_a_seed_repeats(library, until):
    def again():
        panel.click("Rehearse again")
        until(finished(panel))
        return strips(panel)

    panel = rehearse(library)
    until(finished(panel))
    panel.fill("Seed, if any", "7")
    assert (usual := again()) == again()
    agents = panel.within("Orders for Agents")
    agents.click("Spread fire")
    agents.click("Raise Rounds at range")
    agents.click("Raise Burst")
    agents.pick("Flee", "At the first loss")
    assert again() != usual
    told = "Agents: spread fire, 1 round at range, bursts of 4, flee at the first loss"
    assert told in panel.text()
