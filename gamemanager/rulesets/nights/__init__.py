"""1001 Nights, Doctor Weather's combat variant for Coriolis."""

from gamemanager.core.ruleset import Engine, Ruleset
from gamemanager.rulesets.nights import (
    describe,
    glossary,
    people,
    recovery,
    unusable_gear,
)
from gamemanager.rulesets.nights.rules import NightsRules
from gamemanager.rulesets.nights.sheet import SHEET


def _engine() -> Engine[NightsRules]:
    from gamemanager.rulesets.nights.engine import ENGINE

    return ENGINE


NIGHTS = Ruleset(
    key="nights",
    name="1001 Nights",
    author="Doctor Weather",
    rules=NightsRules,
    sheet=SHEET,
    summary=describe.summary,
    facts=describe.facts,
    pass_time=recovery.pass_time,
    chronicle=recovery.chronicle,
    fit=people.fit,
    roll_npc=people.roll_npc,
    gear_warnings=unusable_gear.warnings,
    referred_to=("skills", "features", "technologies", "talents"),
    explain=glossary.explain,
    load_engine=_engine,
)
