"""Balancing, what matters most, watching one and the remembered verdict, from the windows."""

from threading import Event

import pytest

from gamemanager.app.rehearsal.simulation import play_here
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.records.special_actions import ActionResult, SpecialAction
from gamemanager.core.value import replace
from gamemanager.gui.rehearsal import window as rehearsal_window
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from tests.gui.fight.test_rehearsal import finished, played, rehearse, until  # noqa: F401
from tests.gui.notebook.test_reading import read
from tests.gui.test_effort import at_most  # noqa: F401

# ruff: noqa: F811, since fixtures are imported
ROOFTOPS = "Over the Rooftops"


class NoWorkers:
    """Plays on the job's own thread, because a process takes a while to start."""

    play = staticmethod(play_here)

    def close(self):
        pass

    abandon = close


@pytest.fixture(autouse=True)
def short_seeded_runs(monkeypatch):
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 200)
    monkeypatch.setattr(rehearsal_window, "new_id", lambda: "1")
    monkeypatch.setattr("gamemanager.gui.rehearsal.job.Workers", NoWorkers)


def counts(program):
    return [entry.count for entry in program.record(ROOFTOPS).roster]


def test_from_an_encounter_to_a_roster_at_a_wanted_risk(program, library, until, at_most):
    library.open("Encounters", ROOFTOPS)
    with at_most(4):
        library.click("Rehearse")
        panel = library.panel()
        panel.tab("Balance it")
        panel.click("Deadly 50%")
        until(finished(panel))
        assert "chance of 50% that the party does not win" in panel.text()
        panel.click("Use this", 0)
    until(finished(panel))
    number = counts(program)[-1]
    assert number > 1 and f"now has {number} × Dock foreman" in panel.banner()
    assert "A toss-up for Agents" in panel.text() and "A toss-up" in library.text()
    library.press("Ctrl+Z")
    assert counts(program) == [1, 1, 1]


def test_late_foes_are_used_and_undone_in_violence(program, library, until, monkeypatch):
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 20)
    before, panel = program.record("Cold Storage").roster, rehearse(library)
    panel.tab("Balance it")
    panel.click("The Dead")
    panel.click("When they arrive")
    panel.click("Easy 5%")
    until(finished(panel))
    panel.click("Use this", 0)
    assert any(entry.arrives > 1 for entry in program.record("Cold Storage").roster)
    panel.click("Undo")
    until(finished(panel))
    assert program.record("Cold Storage").roster == before and "Stale" not in panel.text()


def test_in_1001_nights_losing_is_offered_in_place_of_dying(program, library, until, monkeypatch):
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 20)
    dock, dana = program.record("The Spice Dock"), program.record("Dana Okafor")
    duel = (e for e in dock.roster if e.record in (dana.id, program.record("Legionary").id))
    program.campaign.commit("Edit", [replace(dock, roster=tuple(duel))])
    panel = rehearse(library, dock.name)
    panel.tab("Balance it")
    panel.click("Deadly 50%")
    until(finished(panel))
    assert "No roster that they can win gives a chance of 50%" in panel.text()
    panel.click("Find a 50% chance that the party does not win")
    until(finished(panel))
    assert "chance of 50% that the party does not win" in panel.text()
    panel.click("Use this", 0)
    until(finished(panel))
    assert [entry.count for entry in program.record(dock.name).roster] == [1, 1]


def test_results_and_balancing_speak_of_the_goal(program, library, until, monkeypatch):
    monkeypatch.setattr(rehearsal_window, "USUAL_FIGHTS", 20)
    dana = program.record("Dana Okafor")
    goals = (Goal(kind="hold", number=2), Goal(kind="protect", record=dana.id))
    cold = replace(program.record("Cold Storage"), goals=GoalSet(side="Agents", goals=goals))
    program.campaign.commit("Edit", [cold])
    panel = rehearse(library)
    until(finished(panel))
    assert "Hold out" in panel.text().partition(": Agents succeed in")[0]
    assert "each goal" in panel.text().lower()
    assert "Goal met" in library.row("Records", cold.name)
    panel.tab("Balance it")
    panel.click("The Dead")
    panel.click("The goal fails")
    panel.click("Deadly 50%")
    until(finished(panel))
    assert "50% that the goal fails" in panel.text() and "The goal is met in" in panel.text()


def test_results_on_show_go_stale_and_undo_spares_a_later_edit(program, library, until):
    panel = rehearse(library, ROOFTOPS)
    panel.tab("Balance it")
    panel.click("Deadly 50%")
    until(finished(panel))
    panel.click("Use this", 0)
    until(finished(panel))
    assert "Stale" not in panel.text()
    howl = SpecialAction(name="Howl", results=(ActionResult(kind="table"),))
    foreman = replace(program.record("Dock foreman"), special_actions=(howl,))
    program.campaign.commit("Edit", [foreman])
    assert "Stale" in panel.text()
    panel.click("Undo")
    assert "has changed since" in panel.banner() and counts(program)[-1] > 1
    panel.click("Rehearse again")
    until(finished(panel))
    assert "Dock foreman’s Howl is left out" in panel.text() and "Stale" not in panel.text()
    panel.within("Orders for Opposition").pick("Flee", "With half out")
    assert "Stale" in panel.text()


def test_what_may_vary_and_bad_input(program, library, until):
    program.campaign.commit("Tag", [replace(program.record("Legionary"), tags=("hired",))])
    panel = rehearse(library, ROOFTOPS)
    panel.tab("Balance it")
    panel.enter("Another risk, in %", "120")
    assert "not a percentage from 0 to 100" in panel.banner()
    panel.click("Dock foreman")
    panel.click("Easy 5%")
    assert "at least one of the foes" in panel.banner()
    panel.click("Dock foreman")
    panel.click("When they arrive")
    panel.enter("Another risk, in %", "95")
    until(finished(panel))
    assert "No roster gives a chance of 95%" in panel.text() and "all safer" in panel.text()
    panel.click("See what would change the risk")
    assert not panel.all("Swap them by tag")
    panel.click("Stop")
    panel.tab("Balance it")
    panel.click("Swap them by tag")
    panel.click("Deadly 50%")
    assert "Choose the tag" in panel.banner()
    panel.pick("Tag", "hired")
    panel.click("Deadly 50%")
    until(finished(panel))
    panel.click("Use this", 0)
    assert program.record(ROOFTOPS).roster[-1].record == program.record("Legionary").id
    assert len(counts(program)) == 3
    until(finished(panel))


def test_a_search_shows_progress_and_can_be_stopped(program, library, until, monkeypatch):
    def one_batch_then_wait(batches):
        for tally in play_here(batches):
            yield tally
            go_on.wait(30)

    go_on, panel = Event(), rehearse(library, ROOFTOPS)
    until(finished(panel))
    monkeypatch.setattr(NoWorkers, "play", staticmethod(one_batch_then_wait))
    panel.tab("Balance it")
    panel.click("Tense 20%")
    until(lambda: played(panel) > 0)
    assert "Trying 1 × Dock foreman…" in panel.text()
    panel.click("Stop")
    go_on.set()
    assert "Stopped before it was done." in panel.text() and not panel.all("Use this")


def test_what_matters_most_and_watching_one_change_no_record(program, library, until):
    rows, panel = dict(program.campaign.index), rehearse(library, ROOFTOPS)
    until(finished(panel))
    panel.tab("What matters most")
    until(finished(panel))
    assert "points more" in panel.card("Dock foreman: one more").text()
    panel.tab("Watch one")
    until(finished(panel))
    assert "Agents win in" in panel.text()
    panel.click("A disaster")
    until(finished(panel))
    log = "\n".join(view.accessibleName() for view in panel.all(kind=LogLinesView))
    assert "Agents lose in" in panel.text() and "The contest goes to Opposition." in log
    assert dict(program.campaign.index) == rows


def test_the_verdict_and_orders_are_remembered_and_go_stale(program, library, until):
    def everywhere():
        read(program, f"Page {len(program.campaign.index)}", f"![[{ROOFTOPS}]]")
        embedded = library.text()
        library.open("Encounters", ROOFTOPS)
        return embedded, library.text(), library.row("Records", ROOFTOPS)

    panel = rehearse(library, ROOFTOPS)
    panel.within("Orders for Opposition").pick("Flee", "With half out")
    panel.click("Rehearse again")
    until(finished(panel))
    panel.click("Close")
    embedded, page, listed = shown = everywhere()
    assert "for Agents: they win" in embedded and "for Agents: they win" in page
    assert "Won " in listed and "Stale" not in "".join(shown)
    library.click("Raise Number of Dock foreman")
    assert all("Stale" in each for each in everywhere())
    panel = rehearse(library, ROOFTOPS)
    until(finished(panel))
    assert "Opposition: flee with half out" in panel.text() and "Stale" not in library.text()


def test_a_fight_under_way_can_be_balanced_but_is_not_changed(program, library, until):
    library.open("Encounters", ROOFTOPS)
    library.click("Start the fight")
    state = program.fight.window.fight.state
    program.fight.click("Rehearse")
    panel = program.fight.panel()
    panel.tab("Balance it")
    panel.click("Deadly 50%")
    until(finished(panel))
    assert "2 × Dock foreman" in panel.text() and not panel.all("Use this")
    assert program.fight.window.fight.state == state
    assert "rehearsals" not in program.campaign.setting_keys


def test_an_embedded_verdict_follows_the_rehearsal_and_the_records(program, library, until):
    panel = rehearse(library, ROOFTOPS)
    until(finished(panel))
    read(program, "Chase", f"![[{ROOFTOPS}]]")
    program.campaign.commit("Edit", [replace(program.record("Zoë Marsh"), inventory=())])
    until(lambda: "Stale" in library.text())
    panel.click("Rehearse again")
    until(finished(panel))
    assert "they win" in library.text() and "Stale" not in library.text()
