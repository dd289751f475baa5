"""Holds a character who is being made, and saves them once they are finished."""

from random import Random

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party, record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value, new_id, replace


class CharacterDraft(Value, frozen=True, kw_only=True):
    """Holds all that has been decided so far. Nothing of it is in the campaign."""

    character: Character
    ruleset: str  # the key of the system whose steps are being followed
    step: int = 0
    picks: dict[str, str] = {}  # choices that a sheet has no place for, such as the kit
    joins_party: bool = True

    @property
    def is_begun(self) -> bool:
        return bool(self.picks) or self.character != _nobody(self.character.id)


def _nobody(record_id: str) -> Character:
    return Character(id=record_id, name="", kind="agent")


def blank_draft(campaign: Campaign) -> CharacterDraft:
    return CharacterDraft(character=_nobody(new_id()), ruleset=party.rules_in_use(campaign).key)


def draft_text(draft: CharacterDraft) -> str:
    return msgspec.json.encode(draft).decode()


def resumed_draft(campaign: Campaign, text: str) -> CharacterDraft:
    """Reads what `draft_text` wrote. If its rules are hidden now, it goes on under those in use."""
    try:
        draft = msgspec.json.decode(text, type=CharacterDraft)
        campaign.rulebook.facts(draft.character)  # which reads its profiles
    except (msgspec.DecodeError, Problem) as error:
        raise Problem(f"The unfinished character could not be read: {error}") from error
    if draft.character.id in campaign.index:  # so that finishing never replaces a record
        draft = replace(draft, character=replace(draft.character, id=new_id()))
    if draft.ruleset in (each.key for each in campaign.rulebook.shown):
        return draft
    return replace(draft, ruleset=party.rules_in_use(campaign).key, step=0)


def rolled_name(campaign: Campaign, chance: Random) -> str:
    return record_edits.rolled_agents(campaign, 1, chance)[0].name


def finished_character(campaign: Campaign, draft: CharacterDraft, chance: Random) -> Character:
    """Returns the character, with figures to suit them under the campaign's other rule systems."""
    name = " ".join(draft.character.name.split())
    if not name:
        raise Problem("Give the character a name first.")
    family = (each for each in draft.character.family if (each.name + each.relation).strip())
    who = replace(draft.character, name=name, family=tuple(family))
    slot = campaign.rulebook.ruleset(draft.ruleset).sheet
    who = slot.put(who, slot.of(who))
    for ruleset in campaign.rulebook.shown:
        if not ruleset.sheet.filled(who):
            who = record_edits.fitted(campaign, ruleset, who, chance)
    return who


def save_made(campaign: Campaign, who: Character, joins_party: bool) -> None:
    """Saves a finished character as one undo step."""
    if joins_party:
        party.add_new(campaign, who)
    else:
        campaign.commit(f"Make {who.title}", [who], settings=party.held_steady(campaign, [who]))
