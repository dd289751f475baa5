"""Keeps a player's own copy of a character in step with the GM's.

The copy is a small campaign. Each sending closes the player's changes as one edit, and every file
repeats the edits that the GM has not yet answered, so a file that is lost or late loses nothing.
"""

import time
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.journal import evenings
from gamemanager.app.transfer import exporting, field_import, import_checks
from gamemanager.app.transfer.merging import merge_base, sheet_changes
from gamemanager.app.transfer.merging.characters import Merge
from gamemanager.app.transfer.merging.merge_base import PartPath
from gamemanager.app.transfer.sheet_files import replay, travelling_rules
from gamemanager.app.transfer.trip_settings import (
    COPY_STATE,
    UNANSWERED,
    CopyState,
)
from gamemanager.core import output_files
from gamemanager.core.errors import Problem, at
from gamemanager.core.records import gm_only_parts, own_fields, player_visible
from gamemanager.core.records.gm_only_text import closed
from gamemanager.core.records.own_fields import OWN_FIELDS
from gamemanager.core.records.record_types import ITEM_KINDS, Character, Record
from gamemanager.core.text import counted, shortened
from gamemanager.core.value import replace
from gamemanager.formats import sheet_file
from gamemanager.formats.markdown.file_names import FilePaths
from gamemanager.formats.sheet_file import SheetEdit, SheetForGm, SheetForPlayer


class TakenSheet(NamedTuple):
    outcome: Literal["first", "updated", "same", "older"]
    message: str  # one sentence for the player
    details: tuple[str, ...] = ()  # what the GM changed or declined, a sentence each


def _state(campaign: Campaign) -> CopyState:
    return campaign.setting(COPY_STATE, CopyState) or CopyState()


def _unanswered(campaign: Campaign) -> tuple[SheetEdit, ...]:
    return campaign.setting(UNANSWERED, tuple[SheetEdit, ...]) or ()


def _character(campaign: Campaign, character_id: str) -> Character:
    who = campaign.read(character_id)
    if not isinstance(who, Character):
        raise Problem(f"“{who.title}” is not a character.")
    return who


def has_unsent_changes(campaign: Campaign, character_id: str) -> bool:
    state = _state(campaign)
    shown = player_visible.for_a_player(_character(campaign, character_id))
    return state.owes_a_file or shown != state.settled


def handout_ids(campaign: Campaign) -> list[str]:
    """Returns the pages that came from the GM, as against the player's own."""
    rows = (campaign.index.get(key) for key in _state(campaign).given)
    return [row.id for row in rows if row and row.kind == "page"]


def _close_edit(campaign: Campaign, who: Character) -> None:
    """Keeps the changes since the last sending or taking as one edit, outside undo.

    Its id follows from its past and its contents, so one that redo makes again is not sent twice.
    """
    state, shown = _state(campaign), player_visible.for_a_player(who)
    if shown == state.settled:
        return
    edit = SheetEdit(replay.edit_id(state.last_edit, state.settled, shown), state.settled, shown)
    if edit.id not in {each.id for each in _unanswered(campaign)}:
        campaign.set_without_undo(UNANSWERED, (*_unanswered(campaign), edit))
    after = replace(state, settled=shown, last_edit=edit.id, owes_a_file=True)
    campaign.set_without_undo(COPY_STATE, after)


def file_name(who: Character) -> str:
    """Returns the name to suggest for the file that goes to the GM."""
    return FilePaths().file("", f"{who.title} for the GM", sheet_file.ENDING)


def write_for_gm(campaign: Campaign, character_id: str, path: Path) -> None:
    """Writes the character for the GM. No page, history or marked text of the player's goes."""
    campaign.refresh()
    who = _character(campaign, character_id)
    _close_edit(campaign, who)
    shown, edits = player_visible.for_a_player(who), _unanswered(campaign)
    digests = shown.pictures().union(*(edit.after.pictures() for edit in edits))
    sheet = SheetForGm(
        sent=time.time(),
        character=shown,
        edits=edits,
        entries=exporting.named_table_rows(campaign.rulebook, msgspec.json.encode(shown)),
        pictures={key: data for key in sorted(digests) if (data := campaign.picture(key))},
    )
    output_files.write(path, sheet_file.write(sheet))
    campaign.set_without_undo(COPY_STATE, replace(_state(campaign), owes_a_file=False))


def take(campaign: Campaign, sheet: SheetForPlayer) -> TakenSheet:
    """Takes in a sheet from the GM as one undo step, with its rules, gear and handouts.

    Whatever the player has changed, and the GM has not yet answered, stays on the sheet.
    """
    campaign.refresh()
    theirs, state = player_visible.for_a_player(sheet.character), _state(campaign)
    mine = _character(campaign, theirs.id) if theirs.id in campaign.index else None
    if state.settled and state.settled.id != theirs.id:
        raise Problem(f"That is the sheet of {theirs.title}, and not of {state.settled.title}.")
    if mine and state.from_gm and sheet.sent <= state.sent:
        if sheet.sent == state.sent:
            return TakenSheet("same", "You have opened this sheet before, so nothing has changed.")
        return TakenSheet("older", "You have a later sheet from your GM, so nothing has changed.")
    settings = _settings(campaign, sheet)
    rulebook = _rulebook_with(campaign, settings)
    given: list[Record] = [*sheet.gear, *sheet.handouts]
    for record in (theirs, *given):
        with at(f"“{shortened(record.title)}”"):
            import_checks.any_record(rulebook, record, {})
    if mine:
        _close_edit(campaign, mine)
    state, edits = _state(campaign), _unanswered(campaign)
    waiting = tuple(edit for edit in edits if edit.id not in sheet.reviewed)
    record = own_fields.conformed(rulebook.own_fields, theirs)
    if mine:
        record = _merged(rulebook, mine, sheet, state, waiting)
    answered = {edit.id for edit in edits} & {*sheet.reviewed}
    declined = [each.text for each in sheet.declined if each.edit in answered]
    details = [f"Not accepted: {text}." for text in declined]
    if mine:
        undone = _paths_of(rulebook, [edit for edit in edits if edit.id in answered], declined)
        changes = sheet_changes.between(rulebook, mine, record)
        details += [f"{record.title} {each.text}." for each in changes if each.path not in undone]
        record = campaign_time.noted(record, campaign_time.now(campaign), details)
    new_pages = [each for each in sheet.handouts if each.id not in campaign.index]
    details += [f"New handout: {each.title}." for each in new_pages]
    ids = tuple(each.id for each in given)
    settings[COPY_STATE] = CopyState(
        sent=sheet.sent,
        from_gm=theirs,
        settled=player_visible.for_a_player(record),
        last_edit=replay.edit_id(state.last_edit, sheet.sent),
        owes_a_file=state.owes_a_file and bool(waiting),
        given=ids if sheet.has_rules else tuple(dict.fromkeys((*state.given, *ids))),
    )
    told = closed("\n".join(("A sheet from your GM", *details)))
    logged = (
        [evenings.with_entries(campaign, evenings.entry(campaign, "note", told))] if mine else []
    )
    campaign.commit(
        "Open the sheet from the GM",
        [record, *given, *logged],
        _withdrawn(campaign, state) - {*ids} if sheet.has_rules else (),
        settings,
        pictures=sheet.pictures.values(),
    )
    if waiting != edits:
        campaign.set_without_undo(UNANSWERED, waiting)
    if not mine:
        handouts = f", with {counted(len(new_pages), 'handout')}" if new_pages else ""
        return TakenSheet("first", f"Opened {record.title}{handouts}.")
    kept = " Your own changes are still there." if waiting else ""
    return TakenSheet("updated", f"Your GM has updated {record.title}.{kept}", tuple(details))


def _paths_of(rulebook: Rulebook, edits: list[SheetEdit], texts: list[str]) -> set[PartPath]:
    """Returns where those edits made the changes that are told in those words."""
    made = (sheet_changes.between(rulebook, e.before, e.after) for e in edits if texts and e.before)
    return {each.path for changes in made for each in changes if each.text in texts}


def _withdrawn(campaign: Campaign, state: CopyState) -> set[str]:
    """Returns the gear and handouts that go unless the GM has sent them again."""
    shipped = {each.id for each in campaign.built_ins.records.values() if each.kind in ITEM_KINDS}
    return {key for key in (*state.given, *shipped) if key in campaign.index}


def _merged(
    rulebook: Rulebook,
    mine: Character,
    sheet: SheetForPlayer,
    state: CopyState,
    waiting: tuple[SheetEdit, ...],
) -> Character:
    theirs = player_visible.for_a_player(sheet.character)
    if sheet.has_rules:
        shown = replay.onto(rulebook, theirs, (e for e in waiting if e.before)).character
    else:  # an export does not say which edits it has, so none may be counted twice
        base = state.from_gm and merge_base.of(rulebook, state.from_gm)
        own, base = player_visible.for_a_player(mine), base or merge_base.NOTHING_KNOWN
        shown = Merge(rulebook, own, theirs, base, adds_counters=False).favouring("mine")
    whole = gm_only_parts.combined(replace(shown, trashed=False), mine, shown)
    return own_fields.conformed(rulebook.own_fields, whole)


def _settings(campaign: Campaign, sheet: SheetForPlayer) -> dict[str, Any]:
    """Returns the checked settings that the sheet brings. None puts one back as it is shipped."""
    fields = () if sheet.has_rules else campaign.rulebook.own_fields
    for field in sheet.fields[: own_fields.MOST_FIELDS]:
        fields = field_import.with_field(
            fields, replace(field, name=own_fields.tidy_name(field.name))
        )
    if not sheet.has_rules:
        rows = travelling_rules.with_rows(campaign, sheet.entries, only_new=False)
        return rows | {OWN_FIELDS: fields or None}
    keys = travelling_rules.keys(campaign.rulebook)
    if unknown := sheet.settings.keys() - {*keys}:
        raise Problem(f"A sheet has no setting “{shortened(min(unknown))}”.")
    import_checks.settings(campaign, sheet.settings)
    dropped = dict.fromkeys(key for key in keys if key in campaign.setting_keys)
    return dropped | sheet.settings | {OWN_FIELDS: fields or None}


def _rulebook_with(campaign: Campaign, settings: dict[str, Any]) -> Rulebook:
    rulebook = Rulebook(campaign.rulebook.rulesets, campaign.built_ins)
    own = {key: campaign.setting(key, object) for key in campaign.setting_keys if "rules/" in key}
    rulebook.load({k: msgspec.json.encode(v) for k, v in (own | settings).items() if v is not None})
    return rulebook
