"""Holds the one list of a campaign's settings that go to its players."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.gear_periods import GEAR_PERIODS
from gamemanager.app.campaign.rulebook import HIDDEN, Rulebook
from gamemanager.app.library import party, variants
from gamemanager.app.transfer import exporting, import_checks, import_plan
from gamemanager.core.errors import Problem
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import ITEM_KINDS
from gamemanager.core.ruleset import USUAL_RULES
from gamemanager.core.text import listed, shortened

_BESIDES_RULES = (
    "name",
    HIDDEN,
    party.RULES_IN_USE,
    variants.GMS_VARIANTS,
    GEAR_PERIODS,
    campaign_time.CLOCK,
    campaign_time.CALENDAR,
)


def keys(rulebook: Rulebook) -> list[str]:
    parts = (f"rules/{r.key}/{part}" for r in rulebook.rulesets for part in r.parts_for_players)
    return [*_BESIDES_RULES, *parts]


def of(campaign: Campaign, sent_ids: Collection[str]) -> dict[str, Any]:
    """Returns the settings to send along with those characters and that gear.

    The rules of a system that is not in use stay behind.
    """
    unused = tuple(f"rules/{key}/" for key in campaign.rulebook.hidden)
    wanted = (key for key in keys(campaign.rulebook) if not key.startswith(unused))
    found = {key: campaign.setting(key, object) for key in wanted if key in campaign.setting_keys}
    found = _without_rows_of_the_plot(campaign, found, sent_ids)
    played = ((r.key, variants.in_campaign(campaign, r)) for r in campaign.rulebook.shown)
    if unusual := {key: sorted(some - USUAL_RULES) for key, some in played if some != USUAL_RULES}:
        found[variants.GMS_VARIANTS] = unusual
    return found | {"name": campaign.name, party.RULES_IN_USE: party.rules_in_use(campaign).key}


def _without_rows_of_the_plot(
    campaign: Campaign, settings: dict[str, Any], sent_ids: Collection[str]
) -> dict[str, Any]:
    """Leaves out the GM's own talents, features and so on that only monsters or unsent gear use."""
    rulebook, own = campaign.rulebook, list[tuple[str, str]]()
    for ruleset in rulebook.rulesets:
        for part in ruleset.referred_to:
            if rows := settings.get(key := f"rules/{ruleset.key}/{part}"):
                shipped = {row.name for row in getattr(rulebook.shipped(ruleset), part)}
                own += [(key, row["name"]) for row in rows if row["name"] not in shipped]
    if not own:
        return settings
    index = campaign.index
    unsent = (e for e in index.of_kinds(["monster", *ITEM_KINDS]) if e.id not in sent_ids)
    plot = msgspec.json.encode([record.profiles for record in campaign.readable(unsent)])
    known = (*index.of_kinds(["agent"]), *(index[key] for key in sent_ids if key in index))
    shown = [player_visible.for_a_player(record) for record in campaign.readable(known)]
    withheld = {(key, name) for key, name in own if exporting.is_named(name, plot)}
    while True:  # a row that is sent may name another, as a technology does its features
        sent = settings | {
            key: [row for row in settings[key] if (key, row["name"]) not in withheld]
            for key in {key for key, _ in withheld}
        }
        text = msgspec.json.encode((shown, sent))
        needed = {(key, name) for key, name in withheld if exporting.is_named(name, text)}
        if not needed:
            return sent
        withheld -= needed


def in_words(campaign: Campaign) -> dict[str, str]:
    """Says what goes with every sheet, under a heading for each part."""
    rulebook = campaign.rulebook
    sent = [key for key in keys(rulebook) if key in campaign.setting_keys]
    told = {
        "Campaign": campaign.name,
        "Date": campaign_time.date_of(campaign, campaign_time.now(campaign)),
        "Playing under": party.rules_in_use(campaign).name,
    }
    for ruleset in rulebook.shown:
        start = f"rules/{ruleset.key}/"
        own = listed(k.removeprefix(start).replace("_", " ") for k in sent if k.startswith(start))
        told[ruleset.name] = f"With your own {own}" if own else "As it comes, with no changes"
    fields = listed(each.name for each in rulebook.own_fields if not each.gm_only)
    return told | ({"Your fields": fields} if fields else {})


def with_rows(
    campaign: Campaign, entries: Mapping[str, tuple[dict[str, Any], ...]], only_new: bool
) -> dict[str, Any]:
    """Returns the settings that put a file's rows into the campaign's tables, once checked."""
    rulesets = campaign.rulebook.rulesets
    tables = {f"rules/{each.key}/{part}" for each in rulesets for part in each.referred_to}
    settings = {}
    for key, rows in entries.items():
        if key not in tables or not all(isinstance(row.get("name"), str) for row in rows):
            raise Problem(f"`entries` has no table “{shortened(key)}” of named rows.")
        table = import_plan.table(campaign, key)
        known = {each["name"] for each in table} if only_new else set()
        for row in (row for row in rows if row["name"] not in known):
            settings[key] = table = import_plan.merged(table, row)
    import_checks.settings(campaign, settings)
    return settings
