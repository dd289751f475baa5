"""Describes what an import would do to each thing, and carries that plan out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import msgspec

from gamemanager.app.campaign import backups, campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.app.notebook import pages
from gamemanager.app.transfer import field_import, lineage, page_sources
from gamemanager.app.transfer.merging import merge_base
from gamemanager.app.transfer.merging.characters import ChosenSides, Merge
from gamemanager.app.transfer.merging.earlier_versions import IMPORT
from gamemanager.core.errors import Problem
from gamemanager.core.garbage import no_full_collections
from gamemanager.core.records import gm_only_parts
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import Character, Named, Record
from gamemanager.core.text import listed, shortened
from gamemanager.core.value import document, new_id, replace
from gamemanager.formats.json_export import Lineage
from gamemanager.formats.spreadsheet.guessing.planned_sheet import GuessedEncoding, PlannedSheet
from gamemanager.formats.spreadsheet.import_rows import RowFault
from gamemanager.formats.spreadsheet.record_builder import matched_by
from gamemanager.storage.stores.fight_store import FightDump

ImportStatus = Literal["conflict", "changed", "new", "same"]
ImportChoice = Literal["take", "leave", "both", "replace", "merge"]
STATUSES: dict[ImportStatus, str] = {
    "new": "new",
    "changed": "changed",
    "same": "the same",
    "conflict": "in conflict",
}


class ImportedSetting(NamedTuple):
    key: str
    value: object


class ImportedTableRow(NamedTuple):
    """Holds one imported row of a table of the rules."""

    key: str
    row: dict[str, Any]


class ImportedFight(NamedTuple):
    whole: FightDump
    closed: str


class ImportItem(NamedTuple):
    title: str
    what: str  # such as "Agent"
    status: ImportStatus
    theirs: Record | ImportedSetting | ImportedTableRow | ImportedFight | OwnField
    mine: object = None
    why: str = ""  # it is a conflict
    remarks: tuple[str, ...] = ()
    in_file: Lineage | None = None  # what the file says of the record's past
    merged: Merge | None = None
    source: page_sources.PageSource | None = None  # for a file of Markdown

    @property
    def choices(self) -> dict[ImportChoice, str]:
        """Returns the GM's options. The command line takes the first, unless asked to merge."""
        theirs, mine = self.theirs, self.mine
        if self.status == "same":
            return {"leave": "Nothing to do"}
        if self.status == "new":
            return {"take": "Add", "leave": "Leave out"}
        if isinstance(theirs, Named) and isinstance(mine, Named) and theirs.id != mine.id:
            return {"take": "Keep both", "replace": "Trash mine", "leave": "Leave out"}
        both: dict[ImportChoice, str] = {"both": "Keep both"} if isinstance(theirs, Named) else {}
        merge: dict[ImportChoice, str] = {"merge": "Merge them"} if self.merged else {}
        return {"take": "Use the file’s", "leave": "Keep mine", **merge, **both}

    @property
    def safest(self) -> ImportChoice:
        """Returns the choice that loses none of the GM's own work."""
        if self.merged and self.merged.base is not merge_base.NOTHING_KNOWN:
            return "merge"
        keeps_mine = (
            self.status == "conflict" and self.mine is not None and "replace" not in self.choices
        )
        return "leave" if keeps_mine else next(iter(self.choices))


@dataclass
class ImportPlan:
    files: list[str]
    revision: int  # the campaign's, when this was worked out
    changes: list[ImportItem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)  # of the notebook, with nothing in them
    sheets: list[PlannedSheet] = field(default_factory=list)
    faults: list[RowFault] = field(default_factory=list)  # the rows that are left out for errors
    encodings: list[GuessedEncoding] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return summary(change.status for change in self.changes)


def summary(statuses: Iterable[ImportStatus]) -> str:
    counts = Counter(statuses)
    return ", ".join(f"{counts[status]:,} {words}" for status, words in STATUSES.items())


class Outdated(Problem):
    """The campaign has changed since the plan was made."""


def table(campaign: Campaign, key: str) -> Any:
    """Returns the part of the rules in force that a setting's key names, as a document."""
    _, name, part = key.split("/")
    return document(getattr(campaign.rulebook.rules(campaign.rulebook.ruleset(name)), part))


def merged(rows: list[dict[str, Any]], row: dict[str, Any]) -> list[dict[str, Any]]:
    kept = [row if each.get("name") == row.get("name") else each for each in rows]
    return kept if row in kept else [*kept, row]


def _lineage(
    campaign: Campaign, mine: object, theirs: Record, in_campaign: Lineage | None, in_file: Lineage
) -> Lineage:
    # The GM's own copy keeps its secrets, so they are not withheld from it.
    own = (
        isinstance(mine, Named)
        and mine.id == theirs.id
        and not (in_campaign and in_campaign.withheld)
    )
    person = theirs if isinstance(theirs, Character) and theirs.kind != "monster" else None
    return lineage.extended(
        theirs,
        in_campaign or lineage.UNKNOWN,
        in_file,
        withheld=() if own else in_file.withheld,
        parts=merge_base.packed(merge_base.of(campaign.rulebook, person)) if person else {},
        edited=in_file.edited,
    )


def _imported(change: ImportItem, theirs: Record, sides: ChosenSides | None, when: int) -> Record:
    """Returns the record to store, which is the merged one if `sides` is given."""
    record = change.merged.record(sides, when) if change.merged and sides is not None else theirs
    mine, in_file = change.mine, change.in_file
    unseen = sides is not None or in_file is None or in_file.withheld  # by whoever took gear away
    if unseen and isinstance(mine, Character) and isinstance(record, Character):
        lost = gm_only_parts.lost_with_gear(mine, record, when) if mine.id == record.id else ()
        return replace(record, history=(*record.history, *lost))
    return record


def _pictures(thing: object) -> set[str]:
    return thing.pictures() if isinstance(thing, Named) else set()


def _is_outdated(campaign: Campaign, plan: ImportPlan) -> bool:
    """Says whether anything that the plan rests on has changed since it was made."""
    changed = campaign.changed_since(plan.revision)
    ids, keys = set(changed.records), set(changed.settings)
    if keys & {lineage.KEY, OWN_FIELDS} or any(key.startswith("rules/") for key in keys):
        return True
    rows = (campaign.index[key] for key in ids if key in campaign.index)
    names = {(row.kind, matched_by(row.name)) for row in rows}

    def is_touched(thing: object) -> bool:
        if isinstance(thing, Record):
            return bool(ids) and (thing.id in ids or (thing.kind, matched_by(thing.title)) in names)
        if isinstance(thing, ImportedFight):
            return f"fights/{thing.whole.row.id}" in keys
        return isinstance(thing, ImportedSetting) and thing.key in keys

    return any(is_touched(each.theirs) or is_touched(each.mine) for each in plan.changes)


@no_full_collections()
def carry_out(
    campaign: Campaign,
    plan: ImportPlan,
    choices: Mapping[int, ImportChoice],
    step: Callable[[], None] = lambda: None,
    sides: Mapping[int, ChosenSides] | None = None,
) -> str:
    """Writes the import as one undo step. Returns a warning, if there is one to give.

    `sides` settles the clashes of each change that is merged.
    """
    campaign.refresh()
    if _is_outdated(campaign, plan):
        raise Outdated("The campaign has changed meanwhile. Look again, then import.")
    records: list[Record] = []
    settings: dict[str, Any] = {}
    fights: dict[str, FightDump] = {}
    known, sources = lineage.known(campaign), page_sources.known(campaign)
    for number, change in enumerate(plan.changes):
        campaign.file.pulse()
        choice, theirs = choices.get(number) or next(iter(change.choices)), change.theirs
        if choice == "leave":
            continue
        if isinstance(theirs, ImportedSetting):
            settings[theirs.key] = theirs.value
        elif isinstance(theirs, ImportedTableRow):
            rows = settings.get(theirs.key) or table(campaign, theirs.key)
            settings[theirs.key] = merged(rows, theirs.row)
        elif isinstance(theirs, OwnField):
            fields = settings.get(OWN_FIELDS, campaign.rulebook.own_fields)
            settings[OWN_FIELDS] = field_import.with_field(fields, theirs)
        elif isinstance(theirs, ImportedFight):
            fights[theirs.whole.row.id] = theirs.whole
            settings[f"fights/{theirs.whole.row.id}"] = theirs.closed or None
        elif choice == "both":
            records.append(
                replace(theirs, id=new_id(), name=f"{theirs.title} (imported)", origin="")
            )
        else:
            if choice == "replace" and isinstance(change.mine, Record):
                records.append(replace(change.mine, trashed=True))
            chosen = (sides or {}).get(number, {}) if choice == "merge" else None
            records.append(_imported(change, theirs, chosen, campaign_time.now(campaign)))
            if change.source:
                sources[theirs.id] = change.source
                settings[page_sources.KEY] = sources
            if in_file := change.in_file:
                known[theirs.id] = _lineage(
                    campaign, change.mine, theirs, known.get(theirs.id), in_file
                )
                settings[lineage.KEY] = known
    if not (records or settings):
        return ""
    if plan.folders:
        kept = settings.get(pages.FOLDERS) or campaign.setting(pages.FOLDERS, list[str]) or ()
        settings[pages.FOLDERS] = sorted({*kept, *plan.folders} - {""})
    from_players = {
        each.theirs.id
        for each in plan.changes
        if isinstance(each.theirs, Character) and each.in_file and each.in_file.withheld
    }
    settings = party.held_steady(campaign, (r for r in records if r.id in from_players)) | settings
    fields = settings.get(OWN_FIELDS, campaign.rulebook.own_fields) or ()
    records = field_import.all_conformed(
        campaign, msgspec.convert(fields, tuple[OwnField, ...]), records
    )
    try:
        backups.back_up(campaign)
        warning = ""
    except Problem as problem:
        warning = str(problem)  # the import can still be undone
    label = IMPORT + shortened(listed(plan.files), 60)
    # A fight's pictures are not listed here, so only those of pages that are left out are dropped.
    unused = {key for each in plan.changes if each.source for key in _pictures(each.theirs)}
    unused -= {key for record in records for key in record.pictures()} if unused else set()
    pictures = [data for key, data in plan.pictures.items() if key not in unused]
    campaign.commit(label, records, settings=settings, fights=fights, pictures=pictures, step=step)
    return warning
