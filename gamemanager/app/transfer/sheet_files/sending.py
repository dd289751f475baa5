"""Builds the sheets that the GM sends, each from the lists of what a player may see."""

import math
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.notebook import pages
from gamemanager.app.transfer.notebook import player_pages
from gamemanager.app.transfer.sheet_files import travelling_rules
from gamemanager.app.transfer.trip_settings import (
    ANSWERS,
    LAST_SENT,
    PLAYER_GEAR,
    SheetAnswers,
)
from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import ITEM_KINDS, Character, Item
from gamemanager.core.value import replace
from gamemanager.formats import sheet_file
from gamemanager.formats.markdown.file_names import FilePaths
from gamemanager.formats.sheet_file import SheetForPlayer


def all_gear(campaign: Campaign) -> list[IndexEntry]:
    return campaign.index.of_kinds(ITEM_KINDS)


def _shipped_ids(campaign: Campaign) -> set[str]:
    return {each.id for each in campaign.built_ins.records.values()}


def allowed_gear(campaign: Campaign) -> set[str]:
    """Returns the ids of the gear that players may have.

    Until the GM chooses, it is the built-in gear, since the GM's own may give away the plot.
    """
    chosen, shipped = campaign.setting(PLAYER_GEAR, dict[str, bool]) or {}, _shipped_ids(campaign)
    return {row.id for row in all_gear(campaign) if chosen.get(row.id, row.id in shipped)}


def allow_gear(campaign: Campaign, choices: Mapping[str, bool]) -> None:
    """Says, for some items, whether players may have them. It is one undo step."""
    chosen = {**(campaign.setting(PLAYER_GEAR, dict[str, bool]) or {}), **choices}
    shipped = _shipped_ids(campaign)
    unusual = {key: allowed for key, allowed in chosen.items() if allowed != (key in shipped)}
    campaign.commit("Choose the players’ gear", settings={PLAYER_GEAR: unusual or None})


def handout_ids(campaign: Campaign) -> list[str]:
    return [page.id for page in pages.listed_pages(campaign) if page.listing.shown]


def sheets(campaign: Campaign, ids: Sequence[str]) -> list[SheetForPlayer]:
    """Returns what each of those characters' players would get. It writes nothing."""
    campaign.refresh()
    allowed = allowed_gear(campaign)
    items = campaign.readable(row for row in all_gear(campaign) if row.id in allowed)
    gear = tuple(player_visible.for_a_player(each) for each in items if isinstance(each, Item))
    shown = (campaign.index[key] for key in handout_ids(campaign))
    handouts = tuple(player_pages.copies(campaign, campaign.readable(shown)))
    common = set[str]().union(*(each.pictures() for each in (*gear, *handouts)))
    answers = campaign.setting(ANSWERS, dict[str, SheetAnswers]) or {}
    # A later sheet must be known for the later one, even if the computer's clock has gone back.
    sent = max(time.time(), math.nextafter(campaign.setting(LAST_SENT, float) or 0, math.inf))
    settings, made = travelling_rules.of(campaign, {*ids, *allowed}), []
    for who in campaign.read_many(ids):
        if not isinstance(who, Character):
            raise Problem(f"“{who.title}” is not a character, so it has no sheet to send.")
        who, answered = player_visible.for_a_player(who), answers.get(who.id, SheetAnswers())
        held = {each.id for each in who.own_fields or ()}
        public = (each for each in campaign.rulebook.own_fields if not each.gm_only)
        digests = sorted(common | who.pictures())
        made.append(
            SheetForPlayer(
                sent=sent,
                character=replace(who, trashed=False),
                settings=settings,
                fields=tuple(each for each in public if who.kind in each.kinds or each.id in held),
                gear=gear,
                handouts=handouts,
                reviewed=answered.reviewed,
                declined=answered.declined,
                pictures={key: data for key in digests if (data := campaign.picture(key))},
            )
        )
    return made


def file_names(people: Sequence[Character]) -> list[str]:
    """Returns a name for each one's file. No two are alike, even where the characters' are."""
    paths = FilePaths()
    return [paths.file("", who.title, sheet_file.ENDING) for who in people]


def send(campaign: Campaign, ids: Sequence[str], folder: Path) -> list[Path]:
    """Writes a file for each of those characters into a folder, and returns their paths."""
    made = sheets(campaign, ids)
    if not made:
        raise Problem("Choose at least one character to send.")
    paths = [folder / name for name in file_names([each.character for each in made])]
    files = [sheet_file.write(each) for each in made]
    campaign.set_without_undo(LAST_SENT, made[0].sent)
    output_files.write_all(zip(paths, files, strict=True))
    return paths
