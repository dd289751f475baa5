"""Brings chosen records in from another campaign's file, which is never changed."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver
from gamemanager.app.campaign.indexing.record_index import IndexEntry, a_to_z
from gamemanager.app.transfer import exporting, importing, rehearsal_orders
from gamemanager.app.transfer.import_plan import ImportPlan
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, RandomTable
from gamemanager.storage.campaign_file import CampaignFile


def read(campaign: Campaign, path: Path) -> Campaign:
    """Returns a copy in memory of the other campaign, in either format. The caller closes it."""
    if path.resolve() == campaign.file.path.resolve():
        raise Problem("That is the campaign that is open. Choose another.")
    file = CampaignFile.read_into_memory(path)
    try:
        return Campaign(file, campaign.rulebook.rulesets, campaign.built_ins)
    except Problem:
        file.close()
        raise


def on_offer(campaign: Campaign, other: Campaign) -> list[IndexEntry]:
    """Returns the other's records that this one lacks or has otherwise, the built-in ones last."""
    entries = a_to_z(each for each in other.index.values() if not each.trashed)
    shared = [each.id for each in entries if each.id in campaign.index]
    same = {key for key in shared if campaign.get(key) == other.get(key)}
    built_in = {each.id for each in campaign.built_ins.records.values()}
    return sorted((e for e in entries if e.id not in same), key=lambda each: each.id in built_in)


def plan(
    campaign: Campaign,
    path: Path,
    ids: Sequence[str],
    progress: importing.ProgressCallback = lambda *_: None,
) -> ImportPlan:
    """Plans the import of those records, with their pictures and all that they refer to."""
    with closing(read(campaign, path)) as other:
        sources = [*_gear_carried(campaign, other, ids), *_tables_rolled(campaign, other, ids)]
        export, remarks = exporting.in_memory(other, [*ids, *sources], lambda: progress(0, 0))
        orders = rehearsal_orders.lacking(campaign, other, ids)
    found = importing.plan_export(campaign, path.name, export, progress)
    found.changes += orders
    found.remarks += remarks
    return found


def _gear_carried(campaign: Campaign, other: Campaign, ids: Sequence[str]) -> list[str]:
    """Returns the catalogue's entries for what the chosen carry, where this campaign has none."""
    chosen = list(other.readable(other.index[key] for key in ids if key in other.index))
    needed = (key for record in chosen for key in record.references() if key in other.index)
    records = (*chosen, *other.readable(other.index[key] for key in needed))
    people = (each for each in records if isinstance(each, Character))
    carried = dict.fromkeys(copy.item.id for each in people for copy in each.inventory)
    sources = (other.index.get(key) for key in carried if key not in ids)
    return [
        each.id
        for each in sources
        if each and not each.trashed
        if each.id not in campaign.index and not campaign.index.named(each.name)
    ]


def _tables_rolled(campaign: Campaign, other: Campaign, ids: Sequence[str]) -> list[str]:
    """Returns the tables that the chosen roll on, however deeply, where this campaign has none."""
    from gamemanager.app.transfer.notebook.adventure import linked_ids  # not needed to start

    resolver, seen, found = LinkResolver(other.file), set[str](), list[str]()
    lacking = {
        each.id
        for each in other.index.of_kinds(["table"])
        if each.id not in campaign.index
        if not any(mine.kind == "table" for mine in campaign.index.named(each.name))
    }
    wanted = set(ids)
    while wanted := wanted - seen:
        seen |= wanted
        records = list(other.readable(other.index[key] for key in wanted if key in other.index))
        tables = (record for record in records if isinstance(record, RandomTable))
        linked = {key for table in tables for key in linked_ids(resolver, table)} & lacking
        found += sorted(linked - seen)
        wanted = linked.union(*(record.references() for record in records))
    return found
