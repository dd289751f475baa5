"""Compares a file's settings, and its rows of the rules' tables, with the campaign's."""

from collections.abc import Iterator

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.app.transfer import import_checks
from gamemanager.app.transfer.import_plan import (
    ImportedSetting,
    ImportedTableRow,
    ImportItem,
    ImportStatus,
    merged,
    table,
)
from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.formats.json_export import Export


def items(
    campaign: Campaign, export: Export, only_new: bool
) -> Iterator[tuple[object, ImportItem]]:
    """Yields each with a key that is the same for that setting or row in any file."""
    import_checks.settings(campaign, export.settings)
    for key, value in export.settings.items():
        stored = campaign.setting(key, object)
        if key == party.PARTY and stored is None:
            stored = party.member_ids(campaign) or None
        mine = table(campaign, key) if key.startswith("rules/") else stored
        status: ImportStatus = (
            "conflict" if stored is not None else "new" if mine is None else "changed"
        )
        status = "same" if value in (mine, stored) else status
        yield ("setting", key), _item(campaign, ImportedSetting(key, value), mine, status)
    rulesets = campaign.rulebook.rulesets
    tables = {f"rules/{each.key}/{part}" for each in rulesets for part in each.referred_to}
    for key, rows in export.entries.items():
        if key not in tables or not all(isinstance(row.get("name"), str) for row in rows):
            raise Problem(f"`entries` has no table “{shortened(key)}” of named rows.")
        own = table(campaign, key)
        import_checks.settings(campaign, {key: [*own, *rows]})
        for row in rows:
            mine = next((each for each in own if each["name"] == row["name"]), None)
            if not (only_new and mine):
                status = "same" if merged(own, row) == own else "conflict" if mine else "new"
                item = _item(campaign, ImportedTableRow(key, row), mine, status)
                yield ("setting", key, row["name"]), item


def _item(
    campaign: Campaign,
    theirs: ImportedSetting | ImportedTableRow,
    mine: object,
    status: ImportStatus,
) -> ImportItem:
    if theirs.key in import_checks.SETTINGS:
        title = import_checks.SETTINGS[theirs.key][1]
    else:
        _, ruleset, part = theirs.key.split("/")
        title = f"{campaign.rulebook.name_of(ruleset)} {part.replace('_', ' ')}"
    why = "This campaign has its own." if status == "conflict" else ""
    if isinstance(theirs, ImportedTableRow):
        return ImportItem(f"{title}: {theirs.row['name']}", "Rule", status, theirs, mine, why)
    return ImportItem(title, "Setting", status, theirs, mine, why)
