"""Plans the import of the orders that another campaign's encounters have for their rehearsals."""

from collections.abc import Collection

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.rehearsal import remembered
from gamemanager.app.rehearsal.remembered import REHEARSALS
from gamemanager.app.transfer import import_checks
from gamemanager.app.transfer.import_plan import ImportedSetting, ImportItem, ImportStatus
from gamemanager.core.value import document


def lacking(campaign: Campaign, other: Campaign, ids: Collection[str]) -> list[ImportItem]:
    """Returns one change for those of the encounters that have no orders here, or else none."""
    mine = remembered.memories(campaign)
    fresh = {
        key: memory
        for key, memory in remembered.memories(other).items()
        if key in ids and memory.orders and not (key in mine and mine[key].orders)
    }
    if not fresh:
        return []
    theirs = ImportedSetting(REHEARSALS, document(mine | fresh))
    stored, title = campaign.setting(REHEARSALS, object), import_checks.SETTINGS[REHEARSALS][1]
    status: ImportStatus = "new" if stored is None else "changed"
    return [ImportItem(title, "Setting", status, theirs, stored)]
