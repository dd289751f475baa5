"""1001 Nights, Doctor Weather's combat variant for Coriolis."""

from gamemanager.core.columns.party_columns import PartyRules
from gamemanager.core.ruleset import Engine, Ruleset
from gamemanager.rulesets.nights import healing, random_characters
from gamemanager.rulesets.nights.display import describe, glossary, terms
from gamemanager.rulesets.nights.display.field_wording import FIELD_WORDING
from gamemanager.rulesets.nights.model import based_gear, unusable_gear
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.sheet import SHEET


def _engine() -> Engine[NightsRules]:
    from gamemanager.rulesets.nights.engine import ENGINE

    return ENGINE


def _party_rules() -> PartyRules[NightsRules]:
    from gamemanager.rulesets.nights.display.party import PARTY

    return PARTY


NIGHTS = Ruleset(
    key="nights",
    name="1001 Nights",
    author="Doctor Weather",
    rules=NightsRules,
    sheet=SHEET,
    summary=describe.summary,
    facts=describe.facts,
    pass_time=healing.pass_time,
    chronicle=healing.chronicle,
    fit=random_characters.fit,
    roll_npc=random_characters.roll_npc,
    build_on=based_gear.build_on,
    gear_warnings=unusable_gear.warnings,
    parts_for_players=(
        *("eight_counts_twice", "range_dice", "spends", "situations", "covers"),
        *("skills", "features", "technologies", "styles", "talents", "injuries", "criticals"),
        *("budget", "kits"),
    ),
    referred_to=("skills", "features", "technologies", "talents"),
    explain=glossary.explain,
    terms=terms.terms,
    searched=describe.searched,
    indexed=describe.indexed,
    field_wording=FIELD_WORDING,
    load_engine=_engine,
    load_party_rules=_party_rules,
)
