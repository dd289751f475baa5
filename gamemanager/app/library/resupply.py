"""Reloads the whole party between fights."""

from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.core.text import listed


class ResupplyReport(NamedTuple):
    text: str
    is_short: bool  # somebody's spare rounds ran out


def is_possible(campaign: Campaign) -> bool:
    """Says whether any of the campaign's rule systems counts ammunition between fights."""
    return any(each.load_party_rules().resupply for each in campaign.rulebook.shown)


def resupply(campaign: Campaign) -> ResupplyReport:
    """Reloads the living members under every rule system, as one undo step."""
    rulebook, changed, reloaded, short = campaign.rulebook, [], [], []
    for member in party.living_members(campaign):
        supplied = member
        for ruleset in rulebook.rulesets:
            if not (reload := ruleset.load_party_rules().resupply):
                continue
            done = reload(supplied, rulebook.rules(ruleset))
            supplied = done.character
            reloaded += [f"{member.title}’s {name}" for name in done.reloaded]
            short += [f"{member.title}’s {name}" for name in done.short]
        if supplied != member:
            changed.append(supplied)
    if changed:
        campaign.commit("Resupply the party", changed)
    in_use, told = party.rules_in_use(campaign), []
    if not in_use.load_party_rules().resupply:
        told.append(f"{in_use.name} counts no rounds between fights: every gun starts loaded.")
        told += ["For the other rules:"] if reloaded or short else []
    told += [f"Reloaded {listed(reloaded)}."] if reloaded else []
    told += [f"No spare rounds are left for {listed(short)}."] if short else []
    return ResupplyReport(" ".join(told) or "Every weapon is loaded already.", bool(short))
