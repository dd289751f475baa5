"""Copies the random tables that a special action rolls on, so that its command needs no library."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.core.combat.special.table_rolls import TableCopy, row_inlines
from gamemanager.core.markdown import tree
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.records.special_actions import SpecialAction


def copies(campaign: Campaign, action: SpecialAction) -> tuple[TableCopy, ...]:
    """Returns the action's tables and all that their rows lead to, but none from the trash."""
    waiting, found = action.tables(), dict[str, TableCopy]()
    while waiting:
        key = waiting.pop()
        table = None if key in found else campaign.get(key)
        if isinstance(table, RandomTable) and not table.trashed:
            bare = RandomTable(
                id=key,
                name=table.name,
                dice=table.dice,
                rows=table.rows,
                no_repeats=table.no_repeats,
            )
            found[key] = TableCopy(bare, _links(campaign, table))
            waiting += found[key].links.values()
    return tuple(found.values())


def _links(campaign: Campaign, table: RandomTable) -> dict[str, str]:
    resolver = LinkResolver(campaign.file)
    inlines = (each for row in table.rows if "[" in row.text for each in row_inlines(row.text))
    targets = dict.fromkeys(e.target for e in inlines if isinstance(e, tree.Link) and e.target)
    places = {target: resolver.resolve(target, place_of(table)) for target in targets}
    return {target: place.id for target, place in places.items() if place and place.kind == "table"}
