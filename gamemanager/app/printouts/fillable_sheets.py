"""Says what goes on a sheet that is filled in on a screen. It is always the player's edition."""

from typing import Any, NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.printouts import character_sheets
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.sheet_content import SheetContent
from gamemanager.core.text import dotted
from gamemanager.formats.pdf_form.form_contents import INVITATION


class FillableSheet(NamedTuple):
    content: SheetContent
    character: Character  # as a player sees it
    ruleset: str


def fillable_sheet(campaign: Campaign, ruleset: Ruleset[Any], who: Character) -> FillableSheet:
    content = character_sheets.sheet(campaign, ruleset, who, "player")
    content = content._replace(footer=dotted(content.footer, INVITATION))
    return FillableSheet(content, player_visible.for_a_player(who), ruleset.key)
