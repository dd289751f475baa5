"""Everyday tasks within their counts of inputs, and whole fights without the mouse."""

from contextlib import contextmanager

import pytest

from gamemanager.core.time.game_time import HOUR
from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.formats.transfer import SAMPLES
from tests.gui import window_driver
from tests.gui.systems.nights_fight import sheet_of, successes
from tests.gui.window_driver import WindowDriver
from tests.printing.pdf_reading import faces, read, spelt

pytestmark = pytest.mark.usefixtures("library")


@pytest.fixture
def at_most(monkeypatch):
    """Counts the clicks and key chords made in a block. Typed text is free."""

    @contextmanager
    def count(inputs: int):
        made, click, press = [], window_driver._click_at, WindowDriver.press
        with monkeypatch.context() as patch:
            patch.setattr(
                window_driver, "_click_at", lambda *a, **k: (made.append(a), click(*a, **k))
            )
            patch.setattr(
                WindowDriver, "press", lambda h, *keys: (made.extend(keys), press(h, *keys))
            )
            yield
        assert len(made) <= inputs, made

    return count


@pytest.fixture
def no_mouse(monkeypatch):
    monkeypatch.setattr(
        window_driver, "_click_at", lambda *_, **__: pytest.fail("the mouse was used")
    )


def test_a_complete_random_agent_in_one(program, library, at_most):
    before = set(program.campaign.index)
    with at_most(1):
        library.press("Ctrl+R")
    (new,) = set(program.campaign.index) - before
    agent = program.campaign.get(new)
    assert agent.kind == "agent"
    assert all((agent.name, agent.agency, agent.role, agent.age, agent.inventory))


@pytest.mark.parametrize(("line", "dice"), [("6 hound", "d20 1"), ("2d6 hound", "d6 2, 4; d20 1")])
def test_six_of_a_monster_in_one_line(program, at_most, line, dice):
    fight = program.begin("dana", "")
    fight.press("+")
    program.dice.load(dice)
    with at_most(1):
        fight.type(line)
        fight.press("Return")
    assert fight.rows("Order")[1:] == [f"Black Hound {n}" for n in range(1, 7)]


def test_the_next_turn_in_one_and_undo_in_one(program, at_most):
    fight = program.begin("dana", "foreman")
    with at_most(1):
        fight.press("N")
    assert fight.rows("Order") == ["Dana Okafor", "▸ Dock foreman"]
    with at_most(1):
        fight.press("Ctrl+Z")
    assert fight.rows("Order") == ["▸ Dana Okafor", "Dock foreman"]


def test_an_attack_on_a_chosen_target_is_rolled_and_applied_in_three(program, at_most):
    fight = program.begin("dana", "hound, foreman")
    program.dice.load("d12 12, 1")
    with at_most(3):
        fight.select("Order", "Dock foreman")
        fight.press("M", "Return")
    assert "Down" in fight.row("Order", "Dock foreman")


def test_a_condition_with_a_timer_in_four(program, at_most):
    fight = program.begin("dana", "foreman")
    with at_most(4):
        fight.select("Order", "Dock foreman")
        fight.press("Z")
        panel = fight.panel()
        panel.type("Deafened")
        panel.click("Raise Rounds")
        panel.press("Return")
    assert "Dock foreman: Deafened, for 2 rounds." in fight.log()
    assert "Deafened 2" in fight.row("Order", "Dock foreman")


def test_wounds_reach_all_the_sheets_in_two(program, at_most):
    names = ("Dana Okafor", "Ilya Brandt")
    fight = program.begin("dana, ilya", "hound")
    for name in names:
        fight.select("Order", name, double=True)
        fight.panel().enter("Add an injury…", "Bitten")
        fight.panel().click("Apply")
    with at_most(2):
        fight.press("Ctrl+E", "Return")
    for name in names:
        assert SHEET.of(program.record(name)).injuries[-1].name == "Bitten"


def test_an_encounter_is_a_pdf_of_its_cards_in_three(library, at_most, choose_file, tmp_path):
    choose_file(tmp_path / "cards.pdf")
    library.open("Encounters", "Cold Storage")
    with at_most(3 - 1):  # the system's file dialog takes one more
        library.click("Print")
        library.panel().click("Save as PDF…")
    assert any(spelt(face).startswith("BlackHound") for face in faces(read(tmp_path / "cards.pdf")))


def test_a_fight_carries_on_in_the_middle_of_a_roll_in_none(program, at_most):
    fight = program.begin("dana", "foreman")
    fight.press("M", "D")
    before = fight.rows("Order", whole=True), fight.log(), fight.text()
    with at_most(0):
        program.restart()
    fight = program.fight
    assert (fight.rows("Order", whole=True), fight.log(), fight.text()) == before


def command(window: WindowDriver, name: str) -> None:
    window.press("Ctrl+K")
    window.panel().type(name + "\n")


def start_by_keys(program, rules: str, *lines: str) -> WindowDriver:
    """From a new encounter to its window, with everyone in it."""
    library = program.library
    program.campaign.set_without_undo("party", [])
    command(library, "encounters")
    library.press("Ctrl+N")
    for name, seen, key in (
        ("Rule system", library.focus, "Tab"),
        (rules, lambda: library.value("Rule system"), "Down"),
    ):
        for _ in range(30):
            if seen() != name:
                library.press(key)
        assert seen() == name
    command(library, "start the fight")
    fight = program.fight
    for line in lines:
        if fight.focus() != "Add a combatant":
            fight.press("+")
        fight.type(line + "\n")
    fight.press("Esc")
    return fight


@pytest.mark.usefixtures("no_mouse")
def test_a_violence_fight_by_keyboard_alone(program):
    fight = start_by_keys(program, "Violence", "dana", "foreman")
    program.dice.load("d20 20, 1")
    fight.press("Return")
    program.dice.load("d12 12, 1")
    fight.press("M", "Return")
    assert "Down" in fight.row("Order", "Dock foreman")
    program.dice.load("d20 19")
    fight.press("Ctrl+E", "Return")
    assert "The fight is over" in fight.text()
    assert program.record("Dock foreman").dead


@pytest.mark.usefixtures("no_mouse")
def test_a_nights_fight_by_keyboard_alone(program):
    fight = start_by_keys(program, "1001 Nights", "samira", "foreman")
    fight.press("Return")
    fight.press("D", "Return")
    successes(fight, 3, 0)
    fight.press("C", "Return")
    fight.type("1 5\n4\n2\n")  # the critical, then its own two dice
    assert "Dock foreman suffers Internal bleeding." in fight.log()
    fight.press("Ctrl+E", "Return")
    assert "The fight is over" in fight.text()
    assert sheet_of(program, "Dock foreman").hurts[0].dies_in == 4 * HOUR


@pytest.mark.usefixtures("no_mouse")
def test_an_infinitas_contest_by_keyboard_alone(program):
    fight = start_by_keys(program, "Infinitas", "ilya", "foreman")
    for _ in range(3):  # the foreman's points
        program.dice.load("d6 6, 1")
        fight.press("Return")
    assert "It goes to Agents" in fight.text()
    fight.press("Return", "Return")
    assert "The fight is over" in fight.text()
    assert "(Infinitas)" in program.record("Ilya Brandt").history[-1].text


def test_a_spreadsheet_whose_names_are_under_weapon_in_three(
    program, library, at_most, choose_file
):
    choose_file(SAMPLES / "ordinary" / "first-column-not-name.csv")
    with at_most(2):  # and one to choose the file
        library.press("Ctrl+I")
        library.panel().click("Import")
    assert program.record("Harpoon gun").kind == "weapon"
