"""Violence, by Luke Gearing."""

from gamemanager.core.field_wording import FieldWording, minutes
from gamemanager.core.ruleset import Engine, Ruleset
from gamemanager.rulesets.violence import (
    agents,
    describe,
    glossary,
    recovery,
    unusable_gear,
)
from gamemanager.rulesets.violence.profiles import SHEET
from gamemanager.rulesets.violence.rules import PSEUDOHISTORICAL, ViolenceRules


def _engine() -> Engine[ViolenceRules]:
    from gamemanager.rulesets.violence.engine import ENGINE

    return ENGINE


VIOLENCE = Ruleset(
    key="violence",
    name="Violence",
    author="Luke Gearing",
    rules=ViolenceRules,
    sheet=SHEET,
    summary=describe.summary,
    facts=describe.facts,
    roll_agent=agents.roll,
    roll_npc=agents.roll_npc,
    variants=((PSEUDOHISTORICAL, "Pseudohistorical Violence"),),
    pass_time=recovery.pass_time,
    chronicle=recovery.chronicle,
    appearing=describe.appearing,
    gear_warnings=unusable_gear.warnings,
    explain=glossary.explain,
    field_wording={
        "heals_in": minutes("Heals in"),
        "trained_for": minutes("Trained for"),
        "untreated": minutes("Untreated for"),
        "adventures": FieldWording("Adventures to heal"),
        "dying": FieldWording("Critically Injured"),
        "melee": FieldWording("Melee training"),
        "shooting": FieldWording("Shooting training"),
        "fired": FieldWording("Rounds fired"),
        "spare": FieldWording("Spare rounds"),
    },
    load_engine=_engine,
)
