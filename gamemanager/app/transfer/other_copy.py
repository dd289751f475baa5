"""Plans the import of what another copy of a campaign has changed since the two parted.

The copies' undo histories show which of them has changed each thing, and what it was before.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

import msgspec

from gamemanager.app.campaign import undo_history
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight import runs
from gamemanager.app.printouts import printed_marks
from gamemanager.app.rehearsal.remembered import REHEARSALS
from gamemanager.app.transfer import import_checks, importing, rehearsal_orders
from gamemanager.app.transfer.import_plan import (
    ImportedFight,
    ImportedSetting,
    ImportItem,
    ImportPlan,
    ImportStatus,
    table,
)
from gamemanager.app.transfer.merging import merge_base
from gamemanager.app.transfer.merging.characters import Merge
from gamemanager.app.transfer.merging.earlier_versions import EarlierVersions
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Character, Record
from gamemanager.core.text import counted, listed
from gamemanager.core.value import replace
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.stores.unused_pictures import unused_pictures

ChangedBy = Literal["mine", "theirs", "both"]
PastVersions = list[bytes | None]
BOTH_CHANGED = "Both copies have changed it."


def plan(
    campaign: Campaign, path: Path, progress: importing.ProgressCallback = lambda *_: None
) -> ImportPlan:
    """Returns the plan for importing the other copy's changes. Neither copy is written to."""
    campaign.refresh()
    with closing(CampaignFile.read_into_memory(path)) as file:
        other = Campaign(file, campaign.rulebook.rulesets, campaign.built_ins)
        return _Comparison(campaign, other, progress).plan(path.name)


class _Comparison:
    def __init__(
        self, mine: Campaign, theirs: Campaign, progress: importing.ProgressCallback
    ) -> None:
        self._mine, self._theirs, self._progress = mine, theirs, progress
        self._is_ahead = theirs.file.has_every_write_of(mine.file)
        self._my_past = undo_history.past_apart_from(mine.file, theirs.file)
        self._their_past = undo_history.past_apart_from(theirs.file, mine.file)
        self._earlier = EarlierVersions(mine)
        self._only_mine = 0
        self._unreadable: list[str] = []

    def plan(self, name: str) -> ImportPlan:
        plan = ImportPlan([name], self._mine.revision)
        plan.changes = [*self._records(), *self._settings(), *self._fights()]
        if not self._mine.file.has_every_write_of(self._theirs.file):
            plan.changes += rehearsal_orders.lacking(self._mine, self._theirs, self._theirs.index)
        with self._mine.file.reading(), self._theirs.file.reading():
            # An unused picture may be reclaimed by another window before the plan is carried out.
            safe = self._mine.file.records.digests() - unused_pictures(self._mine.file.connection)
            fresh = self._theirs.file.records.digests() - safe
        plan.pictures = {digest: self._theirs.picture(digest) for digest in fresh}
        if plan.changes:
            plan.remarks.append(f"Here “mine” is the open campaign, and “the file” is “{name}”.")
        else:
            plan.remarks.append("It has no changes that the open campaign lacks.")
        if self._only_mine:
            count = counted(self._only_mine, "thing")
            plan.remarks.append(f"Not listed: {count} that only the open campaign has changed.")
        if self._unreadable:
            plan.remarks.append(f"Left out as unreadable: {listed(self._unreadable)}.")
        return plan

    def _changed_by(
        self,
        mine: bytes | None,
        theirs: bytes | None,
        my_past: PastVersions,
        their_past: PastVersions,
    ) -> ChangedBy:
        if self._is_ahead or (mine in their_past and theirs not in my_past):
            return "theirs"
        if theirs in my_past and mine not in their_past:
            self._only_mine += 1
            return "mine"
        return "both"

    def _records(self) -> Iterator[ImportItem]:
        keys = dict.fromkeys((*self._theirs.index, *self._mine.index))
        pairs = zip(self._mine.json_of(keys), self._theirs.json_of(keys), strict=True)
        for done, ((key, own), (_, other)) in enumerate(pairs):
            self._progress(done, len(keys))
            if own == other:
                continue
            mine, theirs = self._mine.get(key), self._theirs.get(key)
            if other and not theirs:
                self._unreadable.append(self._theirs.index[key].name)
            elif mine != theirs:
                pasts = [each.records.get(key, []) for each in (self._my_past, self._their_past)]
                changed_by = self._changed_by(own, other, *pasts)
                if changed_by != "mine" and (change := self._record(mine, theirs, changed_by)):
                    yield change._replace(merged=self._merge(change, *pasts))

    def _record(
        self, mine: Record | None, theirs: Record | None, changed_by: ChangedBy
    ) -> ImportItem | None:
        remarks: tuple[str, ...] = ()
        if not theirs:
            if not mine or mine.trashed or changed_by == "both":
                return None
            theirs = replace(mine, trashed=True)
            remarks = ("The file’s copy was deleted for good, so this puts yours in the trash.",)
        status, why = _status(mine, changed_by)
        return ImportItem(
            theirs.title, KINDS[theirs.kind].title, status, theirs, mine, why, remarks
        )

    def _merge(
        self, change: ImportItem, my_past: PastVersions, their_past: PastVersions
    ) -> Merge | None:
        """Merges a character over the latest version of it that both copies have had."""
        mine, theirs, rulebook = change.mine, change.theirs, self._mine.rulebook
        if not (isinstance(mine, Character) and isinstance(theirs, Character)):
            return None
        if change.status != "conflict" or mine.trashed or theirs.trashed:
            return None
        for body in (body for body in their_past if body and body in my_past):
            with suppress(Problem, msgspec.DecodeError):
                ancestor = msgspec.json.decode(body, type=Character)
                base = merge_base.of(rulebook, ancestor)
                adds = not (own_fields.held(theirs) and self._earlier.has_imported_since(ancestor))
                return Merge(rulebook, mine, theirs, base, ancestor=ancestor, adds_counters=adds)
        return Merge(rulebook, mine, theirs, merge_base.NOTHING_KNOWN)

    def _settings(self) -> Iterator[ImportItem]:
        both = (self._mine, self._theirs)
        for key in sorted({key for each in both for key in each.setting_keys}):
            is_rule = key.startswith("rules/")
            own, other = (bytes(each.setting(key, msgspec.Raw) or b"") or None for each in both)
            if (
                own == other
                or key in (printed_marks.PRINTED, REHEARSALS)
                or not (is_rule or key in import_checks.SETTINGS)
            ):
                continue
            pasts = (each.settings.get(key, []) for each in (self._my_past, self._their_past))
            changed_by = self._changed_by(own, other, *pasts)
            if changed_by == "mine":
                continue
            mine = table(self._mine, key) if is_rule else self._mine.setting(key, object)
            status, why = _status(mine, changed_by)
            theirs = ImportedSetting(key, self._theirs.setting(key, object))
            yield ImportItem(self._setting_title(key), "Setting", status, theirs, mine, why)

    def _setting_title(self, key: str) -> str:
        if key in import_checks.SETTINGS:
            return import_checks.SETTINGS[key][1]
        _, ruleset, part = key.split("/")
        return f"{self._mine.rulebook.name_of(ruleset)} {part.replace('_', ' ')}"

    def _fights(self) -> Iterator[ImportItem]:
        for row in runs.every(self._theirs):
            self._progress(0, 0)
            try:
                theirs = _stored_fight(self._theirs, row.id)
            except Problem:
                self._unreadable.append(row.name)
                continue
            mine = _stored_fight(self._mine, row.id)
            if not theirs or (mine and _position(mine) == _position(theirs)):
                continue
            if not mine or self._is_ahead or _goes_on_from(theirs, mine):
                yield ImportItem(row.name, "Fight", _status(mine, "theirs")[0], theirs, mine)
            elif _goes_on_from(mine, theirs):
                self._only_mine += 1
            else:
                why = "It has been played on differently in each copy."
                yield ImportItem(row.name, "Fight", "conflict", theirs, mine, why)


def _status(mine: object, changed_by: ChangedBy) -> tuple[ImportStatus, str]:
    if mine is None:
        return "new", ""
    return ("conflict", BOTH_CHANGED) if changed_by == "both" else ("changed", "")


def _stored_fight(campaign: Campaign, fight_id: str) -> ImportedFight | None:
    with campaign.file.reading():
        whole = campaign.file.fights.whole(fight_id)
    return ImportedFight(whole, runs.closed_as(campaign, fight_id)) if whole else None


def _position(fight: ImportedFight) -> tuple[list[tuple[bytes, bytes]], bytes, str]:
    """Returns the steps that have been played, any half-answered action, and how it was closed."""
    steps, row = fight.whole.steps, fight.whole.row
    return [(s.command, s.lines) for s in steps[: row.cursor + 1]], row.pending, fight.closed


def _goes_on_from(later: ImportedFight, earlier: ImportedFight) -> bool:
    (steps, _, _), (start, pending, closed) = _position(later), _position(earlier)
    if closed or steps[: len(start)] != start:
        return False
    return len(steps) > len(start) or not pending
