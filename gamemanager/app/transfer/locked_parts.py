"""Keeps an imported JSON sheet from erasing what the rules do not let a player erase."""

import dataclasses

from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.transfer import lineage
from gamemanager.app.transfer.import_plan import ImportItem
from gamemanager.app.transfer.merging import merge_base, sheet_changes
from gamemanager.app.transfer.merging.characters import Merge
from gamemanager.core.records.record_types import Character

LEFT_OUT = "“Merge them” leaves that out, and takes the rest."


def guarded(rulebook: Rulebook, change: ImportItem, is_gms: bool) -> ImportItem:
    """Warns of each locked change to a character. For a GM, a merge then leaves those out."""
    mine, theirs = change.mine, change.theirs
    assert isinstance(mine, Character) and isinstance(theirs, Character) and change.in_file
    merge = change.merged if change.safest == "merge" else None
    locked = sheet_changes.locked(rulebook, mine, merge.favouring("mine") if merge else theirs)
    warnings = [f"In the file, {theirs.title} {each.text}. {each.caution}" for each in locked]
    if locked and is_gms and (merge or change.status == "changed"):
        unlocked = sheet_changes.with_only(rulebook, theirs, mine, [each.path for each in locked])
        whole = lineage.with_secrets_kept(mine, unlocked, change.in_file)
        assert isinstance(whole, Character)
        merge = merge or Merge(rulebook, mine, theirs, merge_base.of(rulebook, mine))
        change = change._replace(merged=dataclasses.replace(merge, theirs=whole))
        warnings.append(LEFT_OUT)
    return change._replace(remarks=(*change.remarks, *warnings))
