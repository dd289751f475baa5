"""Says who is in a campaign's party, and under which rule system it is being played.

Both are settings of the campaign and no part of a sheet, so a player's file never holds them.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry, a_to_z
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Record
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import counted

PARTY = "party"  # the key of the setting, the tag that stands in for it, and the word to type
RULES_IN_USE = "rules_in_use"
MEMBER_KINDS = ("agent", "npc", "monster")
LARGEST_PARTY = 40


def members(campaign: Campaign) -> list[Character]:
    """Returns the party from A to Z, without anyone who is in the trash or cannot be read.

    Until the GM has chosen, it is those tagged “party”, or else the living agents. A campaign
    that has more of those than a party holds has no party until the GM chooses one.
    """
    entries, living_only = _candidates(campaign)
    return [each for each in _characters(campaign, entries) if not (living_only and each.dead)]


def _candidates(campaign: Campaign) -> tuple[list[IndexEntry], bool]:
    """Returns who may be in the party, from the index alone, and whether the dead are left out."""
    chosen = campaign.setting(PARTY, tuple[str, ...])
    if chosen is not None:
        return a_to_z(_present(campaign, chosen)), False
    if not campaign.index.is_loaded and not _may_have_usual_party(campaign):
        return [], False
    tagged = [each for each in campaign.index.tagged(PARTY) if each.kind in MEMBER_KINDS]
    agents = (each for each in campaign.index.values() if each.kind == "agent" and not each.trashed)
    entries = tagged or list(islice(agents, LARGEST_PARTY + 1))
    return a_to_z(entries) if len(entries) <= LARGEST_PARTY else [], not tagged


def _may_have_usual_party(campaign: Campaign) -> bool:
    """Looks at the counts alone, so that a large index is not loaded to find nobody."""
    groups = [(group, n) for group, n in campaign.index.counts().items() if not group.trashed]
    tagged = sum(n for group, n in groups if PARTY in map(str.casefold, group.tags))
    return 0 < (tagged or sum(n for group, n in groups if group.kind == "agent")) <= LARGEST_PARTY


def _present(campaign: Campaign, ids: Iterable[str]) -> list[IndexEntry]:
    entries = (campaign.index.get(key) for key in dict.fromkeys(ids))
    return [each for each in entries if each and not each.trashed and each.kind in MEMBER_KINDS]


def _characters(campaign: Campaign, entries: Sequence[IndexEntry]) -> list[Character]:
    return [each for each in campaign.readable(entries) if isinstance(each, Character)]


def size(campaign: Campaign) -> int:
    """Counts the members, or returns 0 where that would mean loading a large index."""
    is_quick = campaign.index.is_loaded or PARTY in campaign.setting_keys
    return len(member_ids(campaign)) if is_quick else 0


def living_members(campaign: Campaign) -> list[Character]:
    return [each for each in members(campaign) if not each.dead]


def member_ids(campaign: Campaign) -> list[str]:
    entries, living_only = _candidates(campaign)
    if living_only:
        return [each.id for each in _characters(campaign, entries) if not each.dead]
    return [each.id for each in entries]


def _stored_ids(campaign: Campaign) -> list[str]:
    """Returns the members' ids. It keeps those in the trash, who rejoin if they are restored."""
    chosen = campaign.setting(PARTY, tuple[str, ...])
    if chosen is None:
        return member_ids(campaign)
    return [key for key in chosen if key in campaign.index]


def _called(campaign: Campaign, ids: Sequence[str]) -> str:
    return campaign.index[ids[0]].name if len(ids) == 1 else counted(len(ids), "character")


def add(campaign: Campaign, ids: Iterable[str]) -> None:
    """Adds characters to the party as one undo step. Other kinds of record are passed over."""
    stored = _stored_ids(campaign)
    joining = [each.id for each in _present(campaign, ids) if each.id not in stored]
    if not joining:
        return
    if len(_present(campaign, stored)) + len(joining) > LARGEST_PARTY:
        raise Problem(f"A party holds at most {LARGEST_PARTY}.")
    label = f"Add {_called(campaign, joining)} to the party"
    campaign.commit(label, settings={PARTY: [*stored, *joining]})


def add_new(campaign: Campaign, character: Character) -> None:
    """Saves a new agent and makes them a member, as one undo step."""
    stored = _stored_ids(campaign)
    if len(_present(campaign, stored)) >= LARGEST_PARTY:
        raise Problem(f"A party holds at most {LARGEST_PARTY}.")
    # While the party is simply the living agents, it is left so, and later agents join it too.
    is_first = PARTY not in campaign.setting_keys and not campaign.index.first_of_kinds(
        ["agent"], 1
    )
    settings = {} if is_first and not stored else {PARTY: [*stored, character.id]}
    campaign.commit(f"Add {character.title} to the party", [character], settings=settings)


def remove(campaign: Campaign, ids: Iterable[str]) -> None:
    """Takes characters out of the party as one undo step. Their records stay as they are."""
    stored = _stored_ids(campaign)
    if leaving := [key for key in dict.fromkeys(ids) if key in stored]:
        label = f"Take {_called(campaign, leaving)} out of the party"
        campaign.commit(label, settings={PARTY: [key for key in stored if key not in leaving]})


def held_steady(campaign: Campaign, arriving: Iterable[Record]) -> dict[str, object]:
    """Returns the settings, if any, that keep those records from changing who is in the party.

    They are needed only until the GM has chosen, while it follows from the records themselves.
    """

    def standing(record: Record | None) -> object:
        if not isinstance(record, Character):
            return None
        return record.kind, record.dead, record.trashed, record.tags

    if PARTY in campaign.setting_keys:
        return {}
    matters = any(standing(each) != standing(campaign.get(each.id)) for each in arriving)
    return {PARTY: member_ids(campaign)} if matters else {}


def rules_in_use(campaign: Campaign) -> Ruleset[Any]:
    """Returns the rule system that the GM last chose to play under, or else the first shown."""
    shown, chosen = campaign.rulebook.shown, campaign.setting(RULES_IN_USE, str)
    return next((each for each in shown if each.key == chosen), shown[0])


def use_rules(campaign: Campaign, key: str) -> None:
    """Switches the rule system in use. It changes no record, so it is not an undo step."""
    if campaign.rulebook.ruleset(key) is not rules_in_use(campaign):
        campaign.set_without_undo(RULES_IN_USE, key)
