"""People, rules and fights put into a real campaign."""

from random import Random

from msgspec.structs import replace

from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import roster
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES
from gamemanager.rulesets.violence.model import profiles as violence
from tests.support import record


def enrol(campaign, name="Ann", *gear, kind="agent", body=None, **sheet):
    """`sheet` is for Violence, and `body` for 1001 Nights, where both reserves are 8."""
    who = violence.SHEET.put(Character(name=name, kind=kind), violence.ViolenceSheet(**sheet))
    attributes = dict.fromkeys(ATTRIBUTES, 4)
    who = nights.SHEET.put(who, nights.NightsSheet(attributes=attributes, **body or {}))
    for item in gear:
        who = inventory.give(who, record(campaign, item))
    campaign.commit(f"Add {name}", [who])
    return who


def house_rule(campaign, ruleset, **changes):
    rules = replace(campaign.rulebook.rules(ruleset), **changes)
    campaign.commit("Edit the rules", settings=campaign.rulebook.as_settings(ruleset, rules))


def prepare(campaign, *names, ruleset="violence"):
    encounter = Encounter(name="Pier", ruleset=ruleset)
    for name in names:
        encounter = roster.add(encounter, record(campaign, name))
    campaign.commit("Prepare", [encounter])
    return encounter


def run(campaign, encounter, **changes):
    return LiveFight(campaign, start(campaign, replace(encounter, **changes)), Random(1))


def story(campaign, name="Ann"):
    return [entry.text for entry in record(campaign, name).history]
