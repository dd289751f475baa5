"""Reads files, and compares what they hold with the campaign. Nothing is written here."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight import runs
from gamemanager.app.library import record_edits
from gamemanager.app.transfer import (
    exporting,
    field_import,
    import_checks,
    lineage,
    locked_parts,
    setting_import,
)
from gamemanager.app.transfer.import_plan import (
    ImportedFight,
    ImportItem,
    ImportPlan,
    ImportStatus,
)
from gamemanager.app.transfer.merging import merge_base
from gamemanager.app.transfer.merging.characters import Merge
from gamemanager.app.transfer.merging.earlier_versions import EarlierVersions
from gamemanager.app.transfer.notebook import adventure, page_import, player_pages
from gamemanager.app.transfer.spreadsheets.corrections import Corrections
from gamemanager.app.transfer.spreadsheets.sheet_planning import SheetPlanner
from gamemanager.core.errors import Problem, at
from gamemanager.core.garbage import no_full_collections
from gamemanager.core.markdown import limits as page_limits
from gamemanager.core.markdown.link_names import is_picture
from gamemanager.core.records import own_fields
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.own_fields import MOST_FIELDS
from gamemanager.core.records.portrait import Portrait
from gamemanager.core.records.record_types import Character, Page, Record
from gamemanager.core.text import shortened
from gamemanager.core.value import replace
from gamemanager.formats import format_detection, json_export, picture_sizes
from gamemanager.formats.encodings import WrongEncoding
from gamemanager.formats.markdown import folder_listing
from gamemanager.formats.spreadsheet import cell_remarks
from gamemanager.formats.spreadsheet.guessing.planned_sheet import GuessedEncoding
from gamemanager.formats.spreadsheet.import_rows import ImportRow
from gamemanager.formats.spreadsheet.record_builder import (
    BuiltRecord,
    RecordBuilder,
    SpreadsheetRecord,
    matched_by,
)
from gamemanager.storage.stores.fight_store import FightDump, FightRow, StepDump

# It is given how many are done, and of how many. Both are 0 while the total is unknown.
ProgressCallback = Callable[[int, int], None]
UNREADABLE = "Yours cannot be read."
ENCODING_FLAG = "--encoding names another, as in --encoding windows-1250."


def _unconverted(picture: bytes) -> bytes:
    picture_sizes.check(picture)
    return picture


@no_full_collections()
def plan(
    campaign: Campaign,
    paths: Sequence[Path],
    progress: ProgressCallback = lambda *_: None,
    convert: Callable[[bytes], bytes] = _unconverted,
    corrections: Corrections | None = None,
) -> ImportPlan:
    """Plans the import of files and folders. `convert` makes a PNG or JPEG of any picture."""
    campaign.refresh()
    for ruleset in campaign.rulebook.rulesets:
        _ = ruleset.engine  # which is slow the first time
        progress(0, 0)
    notes = [path for path in paths if folder_listing.is_markdown(path)]
    # A picture that comes along with pages is read only if one of them shows it.
    taken = {*notes, *(path for path in paths if notes and is_picture(path.name))}
    corrections = corrections or Corrections()
    planner = _Planner(campaign, progress, corrections)
    made = planner.plan([path for path in paths if path not in taken])
    if notes:
        made.files += [path.resolve().name for path in notes]
        page_import.add_to(made, campaign, notes, convert, progress, corrections)
    return made


def plan_export(
    campaign: Campaign, name: str, export: json_export.Export, progress: ProgressCallback
) -> ImportPlan:
    """Plans the import of records that have been read already, from a file of that name."""
    campaign.refresh()
    contents = format_detection.FileContents(export, [], [])
    return _Planner(campaign, progress, Corrections()).plan_contents([(name, contents)])


class _Planner:
    def __init__(
        self, campaign: Campaign, progress: ProgressCallback, corrections: Corrections
    ) -> None:
        self._campaign, self._progress = campaign, progress
        self._columns = exporting.columns(campaign.rulebook)
        self._fields = campaign.rulebook.own_fields  # and those that the files add
        self._known = lineage.known(campaign)
        self._earlier = EarlierVersions(campaign)
        self._changes: dict[object, ImportItem] = {}  # a later file's word on a thing is the last
        self._done = self._total = 0
        self._plan, self._corrections = ImportPlan([], campaign.revision), corrections
        self._sheets = SheetPlanner(
            campaign, self._columns, corrections, self._plan, lambda: progress(0, 0)
        )

    def plan(self, paths: Sequence[Path]) -> ImportPlan:
        read = [(path.name, self._read(path)) for path in paths]
        self._sheets.flags.check_all_used()
        self._columns, self._fields = self._sheets.columns, (*self._sheets.columns.fields,)
        return self.plan_contents(read)

    def _read(self, path: Path) -> format_detection.FileContents:
        corrections, encodings = self._corrections, self._plan.encodings
        self._progress(0, 0)
        with at(f"“{path.name}”"):
            try:
                found = corrections.read(path, self._columns, lambda: self._progress(0, 0))
            except WrongEncoding as problem:
                if not corrections.in_window:
                    raise Problem(f"{problem} {ENCODING_FLAG}") from problem
                encodings.append(GuessedEncoding(path, corrections.encodings.get(path, ""), ()))
                return format_detection.FileContents(json_export.Export(), [], [str(problem)])
            if encoding := found.encoding or corrections.encodings.get(path):
                encodings.append(GuessedEncoding(path, encoding, found.accented))
                said = [each for each in found.remarks if each.startswith("Read as ")]
                flag = "" if corrections.encoding else f" {ENCODING_FLAG}"
                told = [] if corrections.in_window else [each + flag for each in said]
                found = found._replace(remarks=told + [r for r in found.remarks if r not in said])
            if found.grids:
                return found._replace(lines=self._sheets.rows_of(path, found.grids))
            return found

    def plan_contents(self, read: list[tuple[str, format_detection.FileContents]]) -> ImportPlan:
        plan = self._plan
        plan.files = [name for name, _ in read]
        for name, found in read:
            plan.remarks += [f"“{name}”: {remark}" for remark in found.remarks]
            plan.pictures |= found.export.pictures
            self._total += len(found.export.records) + len(found.export.fights)
            self._total += 2 * len(found.lines)
        for name, found in read:
            with at(f"“{name}”"):
                settings = setting_import.items(self._campaign, found.export, bool(found.lines))
                self._changes.update(settings)
                plan.remarks += self._own_fields(found.export)
                self._records(found.export)
                self._fights(found.export)
        self._lines([(name, found.lines) for name, found in read])
        self._sheets.check()
        plan.changes = [*self._changes.values(), *self._sheets.items]
        self._changes.clear()  # so that the plan alone keeps them alive
        plan.remarks += cell_remarks.warning(change.remarks for change in plan.changes)
        return plan

    def _step(self) -> None:
        self._done += 1
        self._progress(self._done, self._total)

    def _own_fields(self, export: json_export.Export) -> list[str]:
        """Plans the fields that are new or newly renamed, and returns any remarks."""
        remarks = []
        for theirs in export.fields:
            with at(f"the field “{shortened(theirs.name)}”"):
                theirs = replace(theirs, name=own_fields.tidy_name(theirs.name))
                self._columns.check_free(theirs.name)
                mine = field_import.counterpart(self._fields, theirs)
                if not mine and len(self._fields) >= MOST_FIELDS:
                    raise Problem(f"A campaign holds at most {MOST_FIELDS} fields.")
            field = field_import.updated(self._fields, mine, theirs) if mine else theirs
            if field != mine:
                self._fields = field_import.with_field(self._fields, field)
                status: ImportStatus = "changed" if mine else "new"
                self._changes["field", field.id] = ImportItem(
                    field.name, "Field", status, field, mine
                )
            if field.name != theirs.name:
                remarks.append(f"The file’s field “{theirs.name}” is “{field.name}” here.")
        return remarks

    def _with_our_fields(
        self, theirs: Record, in_file: json_export.Lineage, version: int
    ) -> Record:
        if not isinstance(theirs, Character):
            return theirs
        if version == 1 and isinstance(mine := self._campaign.get(theirs.id), Character):
            # That format had no fields, so it cannot have emptied any.
            return replace(theirs, own_fields=mine.own_fields, gm_fields=mine.gm_fields)
        return field_import.fitted(self._fields, theirs, bool(in_file.withheld))

    def _records(self, export: json_export.Export) -> None:
        campaign, coming = self._campaign, {record.id: record for record in export.records}
        rows = (row for row in campaign.index.values() if not row.trashed and row.id not in coming)
        namesakes = {(row.kind, matched_by(row.name)): row.id for row in rows} if coming else {}
        records = export.records
        for number, theirs in enumerate(records if export.adventure else ()):
            with at(f"`records[{number}]` (“{shortened(theirs.title)}”)"):
                page_limits.check_length(theirs.notes)
        records = adventure.with_own_links(campaign, records) if export.adventure else records
        for number, theirs in enumerate(records):
            remarks = []
            with at(f"`records[{number}]` (“{shortened(theirs.title)}”)"):
                needed = {key: coming.get(key) or campaign.get(key) for key in theirs.references()}
                import_checks.any_record(campaign.rulebook, theirs, needed)
            if None in needed.values():
                remarks.append("Some who are in it are not in the file.")
            picture = Portrait.parse(theirs.portrait).digest
            if picture and not (picture in export.pictures or campaign.picture(picture)):
                remarks.append("Its portrait is not in the file.")
            namesake = (
                "" if theirs.trashed else namesakes.get((theirs.kind, matched_by(theirs.title)), "")
            )
            with at(f"`records[{number}]` (“{shortened(theirs.title)}”)"):
                past = export.lineage.get(theirs.id, lineage.UNKNOWN)
                fitted = self._with_our_fields(theirs, past, export.version)
                change = self._record(fitted, past, namesake)
            self._changes[theirs.id] = change._replace(remarks=(*change.remarks, *remarks))
            self._step()

    def _record(self, theirs: Record, in_file: json_export.Lineage, namesake: str) -> ImportItem:
        change = ImportItem(theirs.title, KINDS[theirs.kind].title, "new", theirs, in_file=in_file)
        if mine := self._campaign.get(theirs.id):
            is_copy = in_file.withheld or player_pages.is_players_copy(theirs)
            if isinstance(mine, Page) and is_copy and not player_pages.is_players_copy(mine):
                told = (player_pages.KEPT,)
                return change._replace(status="same", theirs=mine, mine=mine, remarks=told)
            kept = lineage.with_secrets_kept(mine, theirs, in_file)
            if any(
                getattr(theirs, n) not in ("", getattr(kept, n)) for n in lineage.secrets_of(kept)
            ):
                change = change._replace(remarks=("The player’s text for the GM is left out.",))
            change = change._replace(theirs=kept, mine=mine)
            if kept == mine:
                return change._replace(status="same")
            past = lineage.VersionComparison(self._known.get(theirs.id, lineage.UNKNOWN), in_file)
            if why := past.conflict(self._campaign, mine, kept):
                change = change._replace(merged=self._merge(mine, kept, past))
            change = change._replace(status="conflict" if why else "changed", why=why)
            if in_file.withheld and isinstance(mine, Character) and isinstance(kept, Character):
                is_gms = not past.in_campaign.withheld
                change = locked_parts.guarded(self._campaign.rulebook, change, is_gms)
            return change
        if theirs.id in self._campaign.index:
            return change._replace(status="conflict", why=UNREADABLE)
        mine = self._campaign.get(namesake)
        is_elsewhere = (
            isinstance(mine, Page) and isinstance(theirs, Page) and mine.folder != theirs.folder
        )
        if mine and not is_elsewhere:
            return change._replace(
                status="conflict", mine=mine, why="You have another of that name."
            )
        return change

    def _merge(self, mine: Record, theirs: Record, past: lineage.VersionComparison) -> Merge | None:
        if not (isinstance(mine, Character) and isinstance(theirs, Character)):
            return None
        if mine.trashed or past.is_old(theirs):
            return None
        rulebook, parts = self._campaign.rulebook, past.common_parts
        earlier = chain([mine], self._earlier.of(mine.id))
        if merge_base.DIGESTS in parts:
            base = merge_base.unpacked(parts)
        elif parts:
            base = merge_base.from_format_1(
                rulebook, parts, mine, theirs, self._earlier.of(mine.id)
            )
        elif ancestor := next(filter(past.is_ancestor, earlier), None):
            base = merge_base.of(rulebook, ancestor)
        else:
            base = merge_base.NOTHING_KNOWN
        gm_base = merge_base.NOTHING_KNOWN
        if mine.gm_fields != theirs.gm_fields and not past.in_file.withheld:
            common = next(filter(past.is_ancestor, chain([mine], self._earlier.of(mine.id))), None)
            if common and (common == mine or not self._earlier.has_imported_since(common)):
                gm_base = merge_base.of_fields(own_fields.held(common))
        adds = not past.have_crossed
        return Merge(rulebook, mine, theirs, base, adds_counters=adds, gm_fields_base=gm_base)

    def _merge_row(self, mine: object, made: BuiltRecord) -> Merge | None:
        """Merges a row over the version that it was exported from, if undo still has that."""
        rulebook, (ancestor, edited) = self._campaign.rulebook, made.over_ancestor or (None, None)
        if not (isinstance(mine, Character) and isinstance(made.record, Character)):
            return None
        if not (isinstance(ancestor, Character) and isinstance(edited, Character)):
            return Merge(rulebook, mine, made.record, merge_base.NOTHING_KNOWN)
        if edited == ancestor:
            return None
        base, adds = (
            merge_base.of(rulebook, ancestor),
            not self._earlier.has_imported_since(ancestor),
        )
        return Merge(rulebook, mine, edited, base, True, ancestor, adds)

    def _fights(self, export: json_export.Export) -> None:
        campaign = self._campaign
        for number, fight in enumerate(export.fights):
            with at(f"`fights[{number}]` (“{shortened(fight.name)}”)"):
                theirs = ImportedFight(_fight_dump(fight), fight.closed)
                import_checks.fight(campaign.rulebook, theirs.whole)
            with campaign.file.reading():
                whole = campaign.file.fights.whole(fight.id)
            mine = whole and ImportedFight(whole, runs.closed_as(campaign, fight.id))
            status: ImportStatus = "new" if not mine else "same" if mine == theirs else "conflict"
            why = "It stands at a different point here." if status == "conflict" else ""
            self._changes["fight", fight.id] = ImportItem(
                fight.name, "Fight", status, theirs, mine, why
            )
            self._step()

    def _lines(self, files: list[tuple[str, list[ImportRow]]]) -> None:
        if not any(lines for _, lines in files):
            return
        campaign = self._campaign

        def get(record_id: str) -> Any:
            earlier = self._changes.get(record_id)
            if found := earlier.theirs if earlier else campaign.get(record_id):
                return found
            row = campaign.index[record_id]  # it cannot be read, so its row starts afresh
            return replace(record_edits.blank(campaign, row.kind), id=row.id, name=row.name)

        known, failed = self._matchable(), self._sheets.failed
        rows = RecordBuilder(self._columns, known, get, self._earlier.of, failed)
        built, stored = rows.make(files, self._step), campaign.index.load()
        for made in built:
            self._progress(self._done, self._total)
            record = made.record
            earlier = self._changes.get(record.id)
            mine = campaign.get(record.id) if record.id in stored else None
            status: ImportStatus = "new" if not mine else "same" if mine == record else "changed"
            what = KINDS[record.kind].title
            change = ImportItem(record.title, what, status, record, mine, remarks=made.remarks)
            if not mine and record.id in stored:
                change = change._replace(status="conflict", why=UNREADABLE)
            if status == "changed" and made.outdated:
                change = change._replace(
                    status="conflict",
                    why="Yours has been changed since this row was exported.",
                    merged=self._merge_row(mine, made),
                )
            if earlier and earlier.status != "same":
                remarks = (*earlier.remarks, *made.remarks)
                change = earlier._replace(theirs=record, merged=None, remarks=remarks)
            self._changes[record.id] = change

    def _matchable(self) -> Iterator[tuple[str, str, str]]:
        for row in self._campaign.index.values():
            if not row.trashed and row.id not in self._changes:
                yield row.kind, row.name, row.id
        for record in (change.theirs for change in self._changes.values()):
            if isinstance(record, SpreadsheetRecord) and not record.trashed:
                yield record.kind, record.title, record.id


def _fight_dump(fight: json_export.ExportedFight) -> FightDump:
    def compact(raw: msgspec.Raw) -> bytes:
        return b"" if raw == json_export.NULL else msgspec.json.format(bytes(raw), indent=-1)

    row = FightRow._make(getattr(fight, name) for name in FightRow._fields)
    return FightDump(
        row._replace(pending=compact(fight.pending)),
        tuple(map(compact, fight.pieces)),
        tuple(StepDump(compact(s.command), compact(s.lines), s.pieces) for s in fight.steps),
    )
