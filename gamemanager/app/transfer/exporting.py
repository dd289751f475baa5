"""Writes some records, or the whole campaign, to a file."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.fight import runs, stored_fight
from gamemanager.app.printouts import print_subjects, record_cards
from gamemanager.app.printouts.character_sheets import Edition
from gamemanager.app.transfer import import_checks, lineage
from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_parts, own_fields, player_visible
from gamemanager.core.records.kinds import (
    CARD_KINDS,
    KINDS,
    PLAYER_KINDS,
    SPREADSHEET_KINDS,
    goes_in_spreadsheets,
    prints_as_card,
)
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    Character,
    Item,
    Page,
    Record,
)
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.core.text import counted, listed
from gamemanager.core.value import document, replace
from gamemanager.formats import json_export, rpg_cards
from gamemanager.formats.markdown import stat_block
from gamemanager.formats.spreadsheet import delimited
from gamemanager.formats.spreadsheet.columns import GUIDE, ColumnSet
from gamemanager.storage.stores.fight_store import FightDump

ExportFormat = Literal["json", "csv", "tsv", "xlsx", "rpg-cards", "adventure"]
SPREADSHEETS = ("xlsx", "csv", "tsv")
SHEETS = {
    title: tuple(key for key, kind in KINDS.items() if kind.worksheet == title)
    for title in (KINDS[key].worksheet for key in SPREADSHEET_KINDS)
}
GM_ONLY = "Secrets, tags, history, marked text and notes on NPCs"
GM_ONLY_WITH_FIELDS = "Secrets, GM-only fields, tags, history, marked text and notes on NPCs"


class ExportRequest(NamedTuple):
    ids: Sequence[str] | None  # None for the whole campaign
    format: ExportFormat
    edition: Edition = "gm"
    ruleset: str = ""  # for cards


def columns(rulebook: Rulebook) -> ColumnSet:
    """Returns a campaign's spreadsheet columns, those of its own fields among them."""
    return ColumnSet(
        (c for each in rulebook.rulesets for c in each.engine.columns(rulebook.rules(each))),
        rulebook.own_fields,
    )


def headers_in_use(rulebook: Rulebook) -> dict[str, set[str]]:
    """Returns the spreadsheet headers of each rule system that a campaign plays, by its name."""
    return {
        each.name: {column.header for column in each.engine.columns(rulebook.rules(each))}
        for each in rulebook.shown
    }


def export(
    campaign: Campaign, wanted: ExportRequest, path: Path, step: Callable[[], None] = lambda: None
) -> str:
    """Returns what was written, and what was not, in words."""
    campaign.refresh()
    if wanted.format == "adventure":
        return _adventure(campaign, wanted.ids, path, step)
    records, remarks = _records_to_export(campaign, wanted)
    if wanted.format == "json":
        data = json_export.write(_json_export(campaign, records, wanted, step))
    else:
        fits = prints_as_card if wanted.format == "rpg-cards" else goes_in_spreadsheets
        flat = [record for record in records if fits(record)]
        if left_out := {record.kind for record in records if not fits(record)}:
            remarks.append(f"{_plurals(left_out)} are left out; only JSON holds them.")
        data, records = _spreadsheet_or_cards(campaign, flat, wanted, step), [*flat]
    kept_back = (gm_only_parts.any_in(r) for r in records if r.kind in PLAYER_KINDS)
    if wanted.format != "rpg-cards" and any(kept_back):
        hides_fields = any(isinstance(each, Character) and each.gm_fields for each in records)
        remarks.append(
            f"{GM_ONLY_WITH_FIELDS if hides_fields else GM_ONLY} are "
            + ("left out." if wanted.edition == "player" else "in it, so it is not for players.")
        )
    output_files.write(path, data)
    return " ".join((f"Wrote {counted(len(records), 'record')} to “{path}”.", *remarks))


def _adventure(
    campaign: Campaign, ids: Sequence[str] | None, path: Path, step: Callable[[], None]
) -> str:
    from gamemanager.app.transfer.notebook import adventure  # not needed to start

    every = [row.id for row in campaign.index.of_kinds(["page"])]
    records, unreadable = adventure.gather(campaign, every if ids is None else ids, step)
    if not records:
        raise Problem("There are no pages there to make an adventure of.")
    request = ExportRequest([record.id for record in records], "json")
    made = replace(_json_export(campaign, records, request, step), adventure=True)
    output_files.write(path, json_export.write(made))
    told = f"Wrote an adventure of {adventure.in_words(records)} to “{path}”. It is for a GM."
    return " ".join((told, *_unreadable(unreadable)))


def _unreadable(names: list[str]) -> list[str]:
    return [f"Left out as unreadable: {listed(dict.fromkeys(names))}."] if names else []


def in_memory(
    campaign: Campaign, ids: Sequence[str], step: Callable[[], None]
) -> tuple[json_export.Export, list[str]]:
    """Returns what a GM's file of those records would hold, checked as one is, and any remarks."""
    wanted = ExportRequest(ids, "json")
    records, remarks = _records_to_export(campaign, wanted)
    data = json_export.write(_json_export(campaign, records, wanted, step))
    return json_export.read(data), remarks


def _plurals(kinds: Collection[str]) -> str:
    """Returns the kinds' plural names as the start of a sentence."""
    first, *rest = (kind for key, kind in KINDS.items() if key in kinds)
    return listed((first.plural_title, *(kind.plural for kind in rest)))


def write_template(campaign: Campaign, path: Path, format: ExportFormat) -> None:
    known = columns(campaign.rulebook)
    if format == "xlsx":
        sheets = {title: [known.headers(kinds)] for title, kinds in SHEETS.items()}
        output_files.write(path, _workbook({**sheets, GUIDE: known.guide()}))
    else:
        output_files.write(path, _delimited(known.table([], True), format))


def stat_blocks(campaign: Campaign, ids: Iterable[str], ruleset: Ruleset[Any]) -> str:
    found = print_subjects.subjects(campaign, ids)
    return "\n".join(
        stat_block.write(record_cards.card(campaign, ruleset, each.record)) for each in found
    )


def _records_to_export(campaign: Campaign, wanted: ExportRequest) -> tuple[list[Record], list[str]]:
    """Returns the records to export, with all those that they need, and any remarks."""
    rows, unreadable = campaign.index, list[str]()
    if wanted.edition == "player" and wanted.format == "json":
        asked = rows.of_kinds(["page"]) if wanted.ids is None else map(rows.get, wanted.ids)
        if page_ids := {row.id for row in asked if row and row.kind == "page"}:
            return _with_pages_for_players(campaign, wanted, page_ids)
    if wanted.ids is None:
        chosen = [row for row in rows.values() if wanted.format == "json" or not row.trashed]
    else:
        chosen = [rows[each] for each in wanted.ids if each in rows]
    records = {record.id: record for record in campaign.readable(chosen, unreadable)}
    # A character needs tables only for special actions, which only a GM's JSON holds.
    is_whole = wanted.edition == "gm" and wanted.format == "json"
    added = list(records.values())
    while (
        needed := {
            key
            for record in added
            if is_whole or not isinstance(record, Character)
            for key in record.references()
        }
        - records.keys()
    ):
        joining = (rows[each] for each in needed if each in rows and not rows[each].trashed)
        added = list(campaign.readable(joining, unreadable))
        records |= {record.id: record for record in added}
    kinds = KINDS.keys() if wanted.ids is None else {record.kind for record in records.values()}
    if wanted.edition == "player" and (gm_only := kinds - {*PLAYER_KINDS}):
        raise Problem(
            f"{_plurals(gm_only)}, and so the whole campaign, are not for a player’s eyes."
        )
    if not records and wanted.ids is not None:
        raise Problem("There is nothing there to export.")
    order = list(KINDS)
    ordered = sorted(records.values(), key=lambda r: (order.index(r.kind), rows[r.id].folded, r.id))
    return ordered, _unreadable(unreadable)


def _with_pages_for_players(
    campaign: Campaign, wanted: ExportRequest, page_ids: set[str]
) -> tuple[list[Record], list[str]]:
    """Returns the players' copies of the pages that they may have, after any other records."""
    from gamemanager.app.transfer.notebook import player_pages  # not needed to start

    others = [key for key in wanted.ids or () if key not in page_ids]
    public, kept_back = player_pages.public_among(campaign, page_ids)
    if not (public or others):
        if wanted.ids is None:
            raise Problem(
                "The whole campaign is not for a player’s eyes, and no page is shown or public."
            )
        raise Problem("Pages that are neither shown nor public are not for a player’s eyes.")
    records, remarks = (
        _records_to_export(campaign, wanted._replace(ids=others)) if others else ([], [])
    )
    unreadable = list[str]()
    found = campaign.readable((campaign.index[key] for key in public), unreadable)
    records += player_pages.copies(campaign, found)
    remarks += [player_pages.left_out(kept_back)] if kept_back else []
    return records, remarks + _unreadable(unreadable)


def _spreadsheet_or_cards(
    campaign: Campaign,
    records: list[Character | Item],
    wanted: ExportRequest,
    step: Callable[[], None],
) -> bytes:
    def shown(kinds: Collection[str]) -> Iterable[Any]:
        for record in (record for record in records if record.kind in kinds):
            step()
            yield player_visible.for_a_player(record) if wanted.edition == "player" else record

    def table(kinds: Collection[str]) -> list[list[CellValue]]:
        return known.table(shown(kinds), wanted.edition == "gm", kinds, stamped=True)

    if wanted.format == "rpg-cards":
        ruleset = campaign.rulebook.ruleset(wanted.ruleset)
        cards = map(player_visible.for_a_card, shown(CARD_KINDS))
        return rpg_cards.write((record_cards.card(campaign, ruleset, r), r.tags) for r in cards)
    known, kinds = columns(campaign.rulebook), {r.kind for r in records} or {*CHARACTER_KINDS}
    if wanted.format != "xlsx":
        return _delimited(table(kinds), wanted.format)
    sheets = {title: kinds & {*some} for title, some in SHEETS.items()}
    return _workbook({title: table(some) for title, some in sheets.items() if some})


def _delimited(table: list[list[CellValue]], format: ExportFormat) -> bytes:
    return delimited.write(table, "\t" if format == "tsv" else ",")


def _workbook(sheets: dict[str, Any]) -> bytes:
    from gamemanager.formats.spreadsheet import workbook

    return workbook.write(sheets)


def _json_export(
    campaign: Campaign, records: list[Record], wanted: ExportRequest, step: Callable[[], None]
) -> json_export.Export:
    known, lineages, whole = lineage.known(campaign), {}, wanted.ids is None
    player = wanted.edition == "player"
    whole = whole and not player
    # For a player, each page is a copy that has been built for them already.
    sent = tuple(
        player_visible.for_a_player(r) if player and not isinstance(r, Page) else r for r in records
    )
    for record in sent:
        step()
        known_lineage = known.get(record.id, lineage.UNKNOWN)
        edited = campaign.index[record.id].changed
        lineages[record.id] = (
            lineage.for_a_player(record, known_lineage, edited)
            if player
            else lineage.for_a_gm(record, known_lineage, edited, whole)
        )
    with campaign.file.reading():
        store = campaign.file.fights
        fights = [each for row in (store.all() if whole else []) if (each := store.whole(row.id))]
    digests = set[str]().union(
        *(record.pictures() for record in sent),
        *(stored_fight.pictures(fight.pieces) for fight in fights),
    )
    return json_export.Export(
        records=sent,
        lineage=lineages,
        entries={} if whole else named_table_rows(campaign.rulebook, msgspec.json.encode(sent)),
        fields=campaign.rulebook.own_fields if whole else _fields(campaign.rulebook, sent, player),
        settings=_settings(campaign) if whole else {},
        fights=tuple(_exported_fight(campaign, each) for each in fights),
        pictures={key: data for key in sorted(digests) if (data := campaign.picture(key))},
    )


def _fields(
    rulebook: Rulebook, records: Iterable[Record], for_a_player: bool
) -> tuple[OwnField, ...]:
    """Returns those of the campaign's own fields that are on the records' sheets."""
    allowed = [each for each in rulebook.own_fields if not (for_a_player and each.gm_only)]
    people = (record for record in records if isinstance(record, Character))
    used = {each.field.id for who in people for each in own_fields.on_sheet(allowed, who)}
    return tuple(each for each in allowed if each.id in used)


def _settings(campaign: Campaign) -> dict[str, Any]:
    """Returns the settings that an import takes. A file has the campaign's fields elsewhere."""
    known = import_checks.SETTINGS.keys() - {OWN_FIELDS}
    keys = (key for key in campaign.setting_keys if key in known or key.startswith("rules/"))
    return {key: campaign.setting(key, object) for key in sorted(keys)}


def named_table_rows(rulebook: Rulebook, text: bytes) -> dict[str, tuple[dict[str, Any], ...]]:
    """Returns the GM's own talents, features and so on that are named in the records' JSON."""
    found = {}
    for ruleset in rulebook.rulesets:
        rules, shipped = rulebook.rules(ruleset), rulebook.shipped(ruleset)
        for part in ruleset.referred_to:
            own = (entry for entry in getattr(rules, part) if entry not in getattr(shipped, part))
            if named := [entry for entry in own if is_named(entry.name, text)]:
                found[f"rules/{ruleset.key}/{part}"] = tuple(document(named))
    return found


def is_named(name: str, text: bytes) -> bool:
    """Says whether the JSON has that name as a value, alone or followed by a rating."""
    return bool(re.search(re.escape(msgspec.json.encode(name)[:-1]) + rb'( \d+)?"', text))


def _exported_fight(campaign: Campaign, whole: FightDump) -> json_export.ExportedFight:
    def raw(json: bytes) -> msgspec.Raw:
        return msgspec.Raw(json) if json else json_export.NULL

    fields: dict[str, Any] = whole.row._asdict() | {"pending": raw(whole.row.pending)}
    return json_export.ExportedFight(
        **fields,
        closed=runs.closed_as(campaign, whole.row.id),
        pieces=tuple(map(raw, whole.pieces)),
        steps=tuple(
            json_export.ExportedStep(raw(s.command), raw(s.lines), s.pieces) for s in whole.steps
        ),
    )
