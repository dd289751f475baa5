"""Works out where a sheet file belongs on this computer, and takes one in for a player."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.app.library import party
from gamemanager.app.player import characters
from gamemanager.app.transfer.sheet_files import player_copy, reading
from gamemanager.app.transfer.sheet_files.player_copy import TakenSheet
from gamemanager.core.errors import Problem
from gamemanager.formats.pdf_form import form_contents
from gamemanager.formats.sheet_file import SheetForGm, SheetForPlayer
from gamemanager.storage.campaign_file import CampaignFile


class Arrival(NamedTuple):
    is_for_gm: bool
    campaign: Path | None  # for a returned sheet, the GM's campaign that has the character
    kept: Path | None  # the player's own file of the character


def read(path: Path, campaigns: Sequence[Path]) -> Arrival:
    if form_contents.is_pdf(path):
        who, is_for_gm = reading.filled_forms(path)[0].printing.character.id, True
    else:
        sheet = reading.read(path)
        who, is_for_gm = sheet.character.id, isinstance(sheet, SheetForGm)
    holding = (each for each in campaigns if is_for_gm and _holds(each, who))
    return Arrival(is_for_gm, next(holding, None), characters.file_of(who))


def _holds(path: Path, character_id: str) -> bool:
    """Looks in a copy, since opening a campaign in an older format would change its file."""
    with suppress(Problem), closing(CampaignFile.read_into_memory(path)) as file:
        return bool(file.read(lambda records: records.bodies([character_id])))
    return False


def take_first(opener: CampaignOpener, sheet: SheetForPlayer) -> tuple[Campaign, TakenSheet]:
    """Makes the file for a character who is new to this computer."""
    who = sheet.character
    with characters.creating(opener, who) as campaign:
        taken = player_copy.take(campaign, sheet)
        filled = [each for each in campaign.rulebook.shown if each.sheet.filled(who)]
        if filled and not sheet.has_rules:
            party.use_rules(campaign, filled[0].key)
    return campaign, taken
