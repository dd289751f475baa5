"""Gear that Violence cannot use is pointed out wherever it would be relied on."""

import pytest
from msgspec.structs import replace

from gamemanager.app.printouts import record_cards
from gamemanager.cli.main import main
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Encounter, Item, RosterEntry
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from tests.gui.fight.test_rehearsal import (
    finished,
    rehearse,
    short_runs,  # noqa: F401
    until,  # noqa: F401
)
from tests.rulesets.violence.scripted_fight import RULES, monster, person
from tests.support import BUILT_INS

BUTCHER = inventory.give(person(name="Ada"), Item(name="Cleaver", kind="weapon"))
WARNING = "Ada’s Cleaver has no Violence class, so it changes no roll."


def warnings(character):
    return " ".join(VIOLENCE.gear_warnings(character, RULES))


def test_nothing_in_the_catalogue_draws_a_warning():
    items = [name for name, each in BUILT_INS.records.items() if isinstance(each, Item)]
    assert len(items) > 50 and not warnings(person(*items))
    assert not warnings(monster("The Dead", "Revolver"))


@pytest.mark.parametrize("kind", ["weapon", "armour", "shield"])
def test_something_with_no_class(kind):
    assert "no Violence class" in warnings(inventory.give(person(), Item(name="Lid", kind=kind)))


@pytest.mark.parametrize(("spare", "warned"), [(0, True), (1, False), (None, False)])
def test_an_empty_gun_with_nothing_to_load(spare, warned):
    agent = person("Revolver")
    empty = AMMUNITION.put(agent.inventory[0], Ammunition(99, spare))
    assert ("no rounds left" in warnings(replace(agent, inventory=(empty,)))) == warned


def test_a_weapon_that_a_monster_does_not_use():
    assert "does not shoot" in warnings(monster("Black Hound", "Revolver"))
    assert "its own dice" in warnings(monster("The Dead", "Axe"))


def test_the_card_and_the_command_line_say_so(campaign, capsys):
    assert "no Violence class" in " ".join(record_cards.card(campaign, VIOLENCE, BUTCHER).words())
    campaign.commit("Add", [BUTCHER])
    sides = ["--side", "Ada", "--side", "Black Hound", "--fights", "1"]
    assert not main(["--db", str(campaign.file.path), "rehearse", "--rules", "violence", *sides])
    assert WARNING in capsys.readouterr().err


def test_the_sheet_the_encounter_the_rehearsal_and_the_fight_say_so(program, library, until):  # noqa: F811
    foe = program.record("Black Hound")
    roster = (
        RosterEntry(record=BUTCHER.id, side="Agents"),
        RosterEntry(record=foe.id, side="Opposition"),
    )
    program.campaign.commit(
        "Add", [BUTCHER, Encounter(name="Shop", ruleset="violence", roster=roster)]
    )
    library.open("Agents", "Ada")
    assert "Has no Violence class" in library.text()
    library.open("Encounters", "Shop")
    library.pick("Rule system", "Infinitas")
    assert WARNING not in library.text()
    library.pick("Rule system", "Violence")
    assert WARNING in library.text()
    panel = rehearse(library, "Shop")
    until(finished(panel))
    assert WARNING in panel.text()
    panel.click("Close")
    library.click("Start the fight")
    assert "cannot use Cleaver" in program.fight.row("Order", "Ada")
