"""Finds which variants of a rule system a campaign plays."""

from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.ruleset import USUAL_RULES, Ruleset

GMS_VARIANTS = "gm_variants"  # by rule system, in a player's copy, which has no encounters


def in_campaign(campaign: Campaign, ruleset: Ruleset[Any]) -> frozenset[str]:
    """Returns the usual rules, and each variant that an encounter outside the trash uses."""
    if not ruleset.variants:
        return USUAL_RULES
    rows = campaign.index.of_kinds(["encounter"])
    sent = (campaign.setting(GMS_VARIANTS, dict[str, list[str]]) or {}).get(ruleset.key, [])
    return (
        USUAL_RULES
        | {key for key, _ in ruleset.variants if key in sent}
        | {
            each.variant
            for each in campaign.readable(rows)
            if isinstance(each, Encounter) and each.ruleset == ruleset.key
        }
    )
