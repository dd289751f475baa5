"""Implements Violence, by Luke Gearing."""

from gamemanager.core.columns.party_columns import PartyRules
from gamemanager.core.ruleset import Engine, Ruleset
from gamemanager.rulesets.violence import healing, random_agents
from gamemanager.rulesets.violence.display import describe, glossary
from gamemanager.rulesets.violence.display.field_wording import FIELD_WORDING
from gamemanager.rulesets.violence.model import unusable_gear
from gamemanager.rulesets.violence.model.profiles import SHEET
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, ViolenceRules


def _engine() -> Engine[ViolenceRules]:
    from gamemanager.rulesets.violence.engine import ENGINE

    return ENGINE


def _party_rules() -> PartyRules[ViolenceRules]:
    from gamemanager.rulesets.violence.party import PARTY

    return PARTY


VIOLENCE = Ruleset(
    key="violence",
    name="Violence",
    author="Luke Gearing",
    rules=ViolenceRules,
    sheet=SHEET,
    summary=describe.summary,
    facts=describe.facts,
    roll_agent=random_agents.roll,
    roll_npc=random_agents.roll_npc,
    variants=((PSEUDOHISTORICAL, "Pseudohistorical Violence"),),
    parts_for_players=(
        *("figures", "down_on", "injuries_stack", "experience_slots", "aid", "wounds"),
        *("pace", "days_to_train", "hours_to_live"),
        *("weapon_against_weapon", "melee_against_armour", "ranged_against_armour"),
        *("roles", "skills", "shooting_skills", "melee_skills", "traits", "carry"),
        *("family", "given_names", "surnames"),
    ),
    pass_time=healing.pass_time,
    chronicle=healing.chronicle,
    appearing=describe.appearing,
    gear_warnings=unusable_gear.warnings,
    explain=glossary.explain,
    terms=glossary.terms,
    searched=describe.searched,
    indexed=describe.indexed,
    field_wording=FIELD_WORDING,
    load_engine=_engine,
    load_party_rules=_party_rules,
)
