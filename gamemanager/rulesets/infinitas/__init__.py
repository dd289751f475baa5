"""Implements Infinitas, by Koen."""

from gamemanager.core.columns.party_columns import PartyRules
from gamemanager.core.ruleset import Engine, Ruleset
from gamemanager.rulesets.infinitas import (
    sheet,
)


def _engine() -> Engine[sheet.InfinitasRules]:
    from gamemanager.rulesets.infinitas.engine import ENGINE

    return ENGINE


def _party_rules() -> PartyRules[sheet.InfinitasRules]:
    from gamemanager.rulesets.infinitas.party import PARTY

    return PARTY


INFINITAS = Ruleset(
    key="infinitas",
    name="Infinitas",
    author="Koen",
    rules=sheet.InfinitasRules,
    sheet=sheet.SHEET,
    summary=sheet.summary,
    facts=sheet.facts,
    fit=sheet.fit,
    roll_npc=sheet.roll_npc,
    parts_for_players=("ways", "levels", "presets", "cues"),
    load_engine=_engine,
    load_party_rules=_party_rules,
)
