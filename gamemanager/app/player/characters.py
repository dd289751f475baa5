"""Keeps each of a player's characters as a small campaign of its own, in the data folder."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from gamemanager import paths
from gamemanager.app.campaign import backups
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.app.library import party
from gamemanager.core.combat.state import Badge
from gamemanager.core.errors import Problem
from gamemanager.core.held_files import discard, patiently
from gamemanager.core.records.record_types import Character, Item, Page
from gamemanager.core.text import dotted, file_stem, name_order
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.failures import cause

OWN_CHARACTER = "own_character"  # the setting that holds its id
ENDING = ".character.campaign"
NOTES = Page(id="own notes", name="My notes")


class KeptCharacter(NamedTuple):
    path: Path
    name: str
    line: str
    badges: tuple[Badge, ...] = ()


def folder() -> Path:
    return paths.user_folder() / "characters"


def is_kept(path: Path) -> bool:
    return path.resolve().parent == folder().resolve()


def _mark(character_id: str) -> str:
    """Returns the end of the name of every file that holds that character."""
    return f" {blake2b(character_id.encode(), digest_size=4).hexdigest()}{ENDING}"


def is_backup(backup: backups.Backup) -> bool:
    """Says whether a backup is of a player's character, and not of a GM's campaign."""
    return bool(re.fullmatch(r".* [0-9a-f]{8}\.character", backup.campaign, re.DOTALL))


def file_of(character_id: str) -> Path | None:
    """Returns the character's file. If a backup has been restored too, it is the one used last."""
    found = folder().glob(f"*{_mark(character_id)}")
    return max(found, key=lambda path: path.stat().st_mtime, default=None)


def _free_path(name: str, mark: str, within: Path) -> Path:
    try:
        within.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"“{within}” could not be made: {error.strerror}.") from error
    names = (f"{name}{f' ({n})' if n > 1 else ''}{mark}" for n in count(1))
    return next(within / each for each in names if not (within / each).exists())


def _parts(stem: str) -> tuple[str, str]:
    name, _, mark = stem.rpartition(" ")
    return name, f" {mark}.campaign"


def own_character(campaign: Campaign) -> Character:
    who = campaign.get(campaign.setting(OWN_CHARACTER, str) or "")
    if not isinstance(who, Character):
        raise Problem(f"“{campaign.file.path.name}” has no character that can be read.")
    return who


def game_name(campaign: Campaign) -> str:
    """Returns the name of the GM's campaign, or nothing until the GM has sent a sheet."""
    return campaign.setting("name", str) or ""


def notes(campaign: Campaign) -> Page:
    page = campaign.get(NOTES.id)
    return page if isinstance(page, Page) else NOTES


@contextmanager
def creating(opener: CampaignOpener, who: Character) -> Iterator[Campaign]:
    """Yields a new file that holds the built-in gear and nothing else, for `who` to be put into.

    Undo cannot go back past the end of the block. If the block fails, the file is deleted.
    """
    path = _free_path(file_stem(who.title), _mark(who.id), folder())
    own = msgspec.json.encode(who.id)
    CampaignFile.create(path, lambda file: file.records.put_setting(OWN_CHARACTER, own))
    campaign = opener.open(path)
    try:
        gear = (each for each in opener.built_ins.records.values() if isinstance(each, Item))
        campaign.commit("Add the gear", gear)
        yield campaign
        campaign.file.write(campaign.file.history.forget)
    except Problem:
        campaign.close()
        discard(path)
        raise


def create(opener: CampaignOpener, who: Character, ruleset: str) -> Campaign:
    with creating(opener, who) as campaign:
        campaign.commit(who.title, [who])
        party.use_rules(campaign, ruleset)
    return campaign


def _described(opener: CampaignOpener, path: Path) -> KeptCharacter:
    try:
        with closing(opener.open(path)) as campaign:
            who = own_character(campaign)
            rules = party.rules_in_use(campaign).name
            line = dotted(who.summary_line(), game_name(campaign), rules)
            return KeptCharacter(path, who.title, line, campaign.rulebook.summary(who).badges)
    except Problem as problem:
        name = _parts(path.stem)[0] or path.stem
        return KeptCharacter(path, name, str(problem), (Badge("Cannot be opened", "bad"),))


def kept(opener: CampaignOpener) -> list[KeptCharacter]:
    found = (_described(opener, path) for path in sorted(folder().glob(f"*{ENDING}")))
    return sorted(found, key=lambda each: name_order(each.name))


def move(path: Path, is_removed: bool) -> Path:
    """Takes a character off the list, or puts one back. No file is deleted."""
    to = _free_path(*_parts(path.stem), folder() / "removed" if is_removed else folder())
    try:
        patiently(lambda: path.rename(to))
    except OSError as error:
        raise Problem(f"“{path.name}” could not be moved: {cause(error)}.") from error
    return to


def restore(backup: backups.Backup) -> Path:
    """Brings a backup back as one more character, so that a wrong choice loses nothing."""
    name, mark = _parts(backup.campaign)
    path = _free_path(name, mark, folder())
    backups.restore(backup, path)
    return path
