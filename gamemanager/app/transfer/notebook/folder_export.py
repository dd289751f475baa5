"""Exports the notebook, or some of it, as a folder of Markdown."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver
from gamemanager.app.library import party
from gamemanager.app.notebook import pages
from gamemanager.app.printouts.character_sheets import Edition
from gamemanager.app.transfer import page_sources
from gamemanager.app.transfer.notebook import adventure, player_pages
from gamemanager.app.transfer.notebook.file_lists import some_named
from gamemanager.app.transfer.notebook.folder_contents import FolderContents
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, PLAYER_KINDS
from gamemanager.core.records.record_types import Evening, Page, Record
from gamemanager.core.text import counted, listed
from gamemanager.formats.markdown import folder_writing, manifest, page_files
from gamemanager.formats.markdown.file_names import safe_name


class FolderRequest(NamedTuple):
    ids: Sequence[str] | None  # None for the whole notebook
    edition: Edition = "gm"
    ruleset: str = ""  # for stat blocks; by default, the one being played
    replaces: bool = False  # files in the way that somebody else has written or changed


class FolderReport(NamedTuple):
    told: str
    warnings: list[str]
    in_the_way: int  # how many files were not written


def place_within(chosen: Path, name: str) -> Path:
    """Returns a folder of that name in the chosen one, unless that is empty or has notes."""
    try:
        names = [path.name.lower() for path in chosen.iterdir()]
    except OSError:
        return chosen
    has_notes = any(n in (manifest.NAME, ".obsidian") or n.endswith(".md") for n in names)
    is_empty = all(each.startswith(".") for each in names)
    return chosen if has_notes or is_empty else chosen / safe_name(name).rstrip(".")


def export(
    campaign: Campaign, wanted: FolderRequest, folder: Path, step: Callable[[], None] = lambda: None
) -> FolderReport:
    campaign.refresh()
    every = [page.id for page in pages.listed_pages(campaign)]
    ids = every if wanted.ids is None else list(dict.fromkeys(wanted.ids))
    is_whole, for_players = set(ids) == set(every), wanted.edition == "player"
    rules = campaign.rulebook.ruleset(wanted.ruleset or party.rules_in_use(campaign).key)
    contents, unreadable = FolderContents(campaign, rules, step), list[str]()
    if for_players:
        records = _for_players(campaign, ids, unreadable)
        contents.for_players(records)
    else:
        records = _with_linked_records(campaign, ids, unreadable, step)
        contents.for_a_gm(records)
    empty = contents.empty_folders(pages.folders(campaign) if is_whole and not for_players else ())
    imported = {source.text for source in page_sources.known(campaign).values()}

    def may_replace(path: Path) -> bool:
        """A file loses nothing if the campaign has imported it just as it is now."""
        if wanted.replaces or for_players or path.suffix != ".md":
            return wanted.replaces
        try:
            return page_files.digest(page_files.read(str(path)).text) in imported
        except Problem:
            return False

    def is_outdated(earlier: manifest.WrittenFile) -> bool:
        is_secret = for_players and not earlier.for_players
        return earlier.campaign == contents.mark and (is_whole or is_secret)

    outcome = folder_writing.write(folder, contents.files, empty, may_replace, is_outdated, step)
    written = sum(isinstance(record, Page) for record in records)
    numbers = {
        "stat block": len(records) - written,
        "picture": len(contents.files) - len(records),
    }
    parts = (counted(written, "page"), *(counted(n, what) for what, n in numbers.items() if n))
    told = [f"{'Some of' if outcome.in_the_way else 'Wrote'} {listed(parts)}"]
    told.append(f"went to “{folder}”." if outcome.in_the_way else f"to “{folder}”.")
    if not for_players:
        told.append("It has all of the GM’s text, so it is not for players.")
    elif kept_back := player_pages.public_among(campaign, ids).kept_back:
        told.append(player_pages.left_out(kept_back))
    if outcome.removed:
        told.append(f"Removed {counted(len(outcome.removed), 'file')} of an earlier export.")
    if outcome.replaced:
        told.append(f"Replaced {some_named(outcome.replaced)}.")
    warnings = list(_warnings(outcome, unreadable))
    if for_players and (others := folder_writing.strangers(folder, contents.files)):
        warnings.append(f"The folder also has {some_named(others)}. Look before you pass it on.")
    return FolderReport(" ".join(told), warnings, len(outcome.in_the_way))


def _warnings(outcome: folder_writing.FolderOutcome, unreadable: list[str]) -> Iterator[str]:
    if outcome.in_the_way:
        yield (
            f"Not written, since a different file is there already: "
            f"{some_named(outcome.in_the_way)}. Import those changes first, or use an empty folder."
        )
    if outcome.edited:
        yield f"Left from an earlier export, and changed since: {some_named(outcome.edited)}."
    if unreadable:
        yield f"Left out as unreadable: {some_named(unreadable)}."


def _for_players(campaign: Campaign, ids: list[str], unreadable: list[str]) -> list[Record]:
    rows = [campaign.index[key] for key in ids if key in campaign.index]
    if refused := sorted({row.kind for row in rows} - {"page", *PLAYER_KINDS}):
        raise Problem(f"{KINDS[refused[0]].plural_title} are not for a player’s eyes.")
    public = set(player_pages.public_among(campaign, ids).ids)
    return list(
        campaign.readable((r for r in rows if r.kind != "page" or r.id in public), unreadable)
    )


def _with_linked_records(
    campaign: Campaign, ids: list[str], unreadable: list[str], step: Callable[[], None]
) -> list[Record]:
    """Returns the records, and every record but a page that they lead to."""
    resolver, index = LinkResolver(campaign.file), campaign.index.load()
    rows, seen, records = [index[key] for key in ids if key in index], set(ids), list[Record]()
    while rows:
        added, linked = list(campaign.readable(rows, unreadable)), set[str]()
        for record in added:
            step()
            linked.update(adventure.linked_ids(resolver, record))
            linked.update(() if isinstance(record, Evening) else record.references())
        found = (index[key] for key in sorted(linked - seen) if key in index)
        rows = [row for row in found if row.kind != "page" and not row.trashed]
        records, seen = records + added, seen | linked
    return records
