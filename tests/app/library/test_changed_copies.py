"""A copy that was changed for one encounter follows its record in everything else."""

from msgspec.structs import replace

from gamemanager.app.fight import aftermath
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import Correct, End, Next
from gamemanager.core.records import inventory
from gamemanager.core.value import document
from gamemanager.rulesets.violence.model.profiles import SHEET, Injury
from tests.app.builders import enrol, prepare, run
from tests.support import record


def carried(campaign, encounter):
    who = roster.character_of(campaign, encounter.roster[0])
    return {copy.item.name: copy.equipped for copy in who.inventory}


def test_a_copy_given_an_axe_gets_its_records_new_gun(campaign):
    guard = enrol(campaign, "Guard", "Revolver", kind="npc")
    armed = inventory.give(guard, record(campaign, "Axe"))
    encounter = roster.change_one(campaign, prepare(campaign, "Guard"), 0, armed)
    campaign.commit(
        "Rearm", [inventory.give(replace(guard, inventory=()), record(campaign, "Shotgun"))]
    )
    assert carried(campaign, encounter) == {"Shotgun": True, "Axe": False}


def test_the_weapon_put_in_a_copys_hand_stays_the_only_one_there(campaign):
    guard = enrol(campaign, "Guard", kind="npc")
    armed = inventory.give(guard, record(campaign, "Axe"))
    encounter = roster.change_one(campaign, prepare(campaign, "Guard"), 0, armed)
    campaign.commit("Arm", [inventory.give(guard, record(campaign, "Shotgun"))])
    assert carried(campaign, encounter) == {"Shotgun": False, "Axe": True}


def test_a_wound_renamed_in_a_fight_keeps_the_healing_done_meanwhile(campaign):
    cut = Injury("Cut", heals_in=900)
    ann = enrol(campaign, injuries=(cut,))
    fight = run(campaign, prepare(campaign, "Ann"))
    fighter = fight.state.fighters[0]
    sheet = replace(fighter.sheet, injuries=(replace(cut, name="Gash"),))
    for command in (Next(), Correct(0, document(replace(fighter, sheet=sheet))), End()):
        fight.do(command)
    healing = replace(SHEET.of(ann), injuries=(replace(cut, heals_in=300),))
    campaign.commit("Pass time", [SHEET.put(ann, healing)])
    aftermath.write_back(fight)
    assert SHEET.of(record(campaign, "Ann")).injuries == (replace(cut, name="Gash", heals_in=300),)
