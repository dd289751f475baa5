"""Holds a character who is being made, and saves them once they are finished."""

from random import Random
from typing import Any

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party, record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.records import patches
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import Value, document, new_id, replace
from gamemanager.storage import provenance


class CharacterDraft(Value, frozen=True, kw_only=True):
    """Holds all that has been decided so far. Nothing of it is in the campaign."""

    character: Character
    ruleset: str  # the key of the system whose steps are being followed
    step: int = 0
    picks: dict[str, str] = {}  # choices that a sheet has no place for, such as the kit
    joins_party: bool = True
    saved: Character | None = None  # the record as it was, if the steps are filling one in

    @property
    def is_begun(self) -> bool:
        return bool(self.picks) or self.character != (self.saved or _nobody(self.character.id))


def _nobody(record_id: str) -> Character:
    return Character(id=record_id, name="", kind="agent")


def first_draft(campaign: Campaign, saved: Character | None = None) -> CharacterDraft:
    ruleset = party.rules_in_use(campaign).key
    return CharacterDraft(character=saved or _nobody(new_id()), ruleset=ruleset, saved=saved)


def draft_key(campaign: Campaign, saved_id: str = "") -> str:
    """Names the place of a draft. It follows a campaign that moves, and no other ever has it."""
    with campaign.file.reading():
        return saved_id or provenance.identity(campaign.file.connection)


def draft_text(draft: CharacterDraft) -> str:
    return msgspec.json.encode(draft).decode()


def resumed_draft(campaign: Campaign, text: str, saved: Character | None = None) -> CharacterDraft:
    """Reads what `draft_text` wrote. If its rules are gone, it goes on under those in use."""
    try:
        draft = msgspec.json.decode(text, type=CharacterDraft)
        campaign.rulebook.facts(draft.character)  # which reads its profiles
    except (msgspec.DecodeError, Problem) as error:
        raise Problem(f"The unfinished character could not be read: {error}") from error
    if saved:
        draft = replace(draft, character=_laid_over(campaign, saved, draft), saved=saved)
    elif draft.character.id in campaign.index:  # so that finishing never replaces a record
        draft = replace(draft, character=replace(draft.character, id=new_id()))
    in_use = party.rules_in_use(campaign)
    if draft.ruleset in (each.key for each in ([in_use] if saved else campaign.rulebook.shown)):
        return draft
    return replace(draft, ruleset=in_use.key, step=0)


def _laid_over(campaign: Campaign, live: Character, draft: CharacterDraft) -> Character:
    """Makes the draft's changes on a record that may have changed since the draft was begun."""
    slot, before = campaign.rulebook.ruleset(draft.ruleset).sheet, draft.saved or live
    if slot.filled(live) and slot.filled(draft.character):
        before = slot.put(before, slot.of(before))  # or its plain defaults would count as choices
    edits = patches.difference(document(before), document(draft.character))
    return msgspec.convert(patches.patched(document(live), edits), Character)


def rolled_name(campaign: Campaign, chance: Random) -> str:
    return record_edits.rolled_agents(campaign, 1, chance)[0].name


def to_be_fitted(campaign: Campaign, draft: CharacterDraft) -> list[Ruleset[Any]]:
    """Returns the other rule systems for which a new character's figures will be rolled."""
    others = (each for each in campaign.rulebook.shown if each.key != draft.ruleset and each.fit)
    return [] if draft.saved else [r for r in others if not r.sheet.filled(draft.character)]


def finished_character(campaign: Campaign, draft: CharacterDraft, chance: Random) -> Character:
    """Returns the character, with figures to suit them under the campaign's other rule systems."""
    name = " ".join(draft.character.name.split())
    if not name:
        raise Problem("Give the character a name first.")
    family = (each for each in draft.character.family if (each.name + each.relation).strip())
    who = replace(draft.character, name=name, family=tuple(family))
    slot = campaign.rulebook.ruleset(draft.ruleset).sheet
    who = slot.put(who, slot.of(who))
    for ruleset in to_be_fitted(campaign, draft):
        who = record_edits.fitted(campaign, ruleset, who, chance)
    return who


def save_made(campaign: Campaign, draft: CharacterDraft, chance: Random) -> Character:
    """Finishes the character, and saves them as one undo step."""
    who = finished_character(campaign, draft, chance)
    if draft.saved:
        campaign.commit(f"Make {who.title}", [who])
    elif draft.joins_party:
        party.add_new(campaign, who)
    else:
        campaign.commit(f"Make {who.title}", [who], settings=party.held_steady(campaign, [who]))
    return who
