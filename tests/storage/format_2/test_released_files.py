"""All that format 2 stored opens whole. test_released_fights undoes and redoes its campaign."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library.variants import GMS_VARIANTS
from gamemanager.app.making import drafts
from gamemanager.app.player import characters
from gamemanager.app.rehearsal import remembered
from gamemanager.app.transfer import import_checks, lineage, trip_settings
from gamemanager.app.transfer.sheet_files import player_copy, reading, review
from gamemanager.core.records import own_fields
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.value import document
from gamemanager.gui.actions import dice_preference
from gamemanager.gui.making.kept_drafts import kept_text
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.printing import print_request
from gamemanager.rulesets import RULESETS
from tests.formats.sheet_files.trips import CASH
from tests.formats.transfer import bring, everything, send
from tests.storage.format_2.fights import IMPOSSIBLE
from tests.storage.test_released_fights import FOLDER, holds, stored_commands
from tests.support import record

PLAYERS_OWN = {trip_settings.COPY_STATE, trip_settings.UNANSWERED, GMS_VARIANTS}
AGAIN = "Until format 2 is released, run python -m tests.storage.format_2"


@pytest.fixture
def released(opener, tmp_path):
    with closing(opener.open(Path(shutil.copy(FOLDER / "format-2.campaign", tmp_path)))) as opened:
        yield opened


def fights_of(campaign):
    return {row.id: LiveFight(campaign, row.id, Random(1)) for row in campaign.file.fights.all()}


def settings_of(campaign):
    keys = (key for key in campaign.setting_keys if key != lineage.KEY)
    return {key: campaign.setting(key, object) for key in keys}


def test_it_has_every_kind_setting_and_command_and_half_answered_actions(released):
    assert {row.kind for row in released.index.values()} == set(KINDS), AGAIN
    assert import_checks.SETTINGS.keys() - {*released.setting_keys} == PLAYERS_OWN, AGAIN
    fights = fights_of(released).values()
    found = {(f.ruleset.key, type(command)) for f in fights for _, command in stored_commands(f)}
    every = {(each.key, command) for each in RULESETS for command in each.combat.commands}
    assert every - found == IMPOSSIBLE, AGAIN
    waiting = {fight.ruleset.key for fight in fights if fight.waiting and fight.action.given}
    assert waiting == {each.key for each in RULESETS}


def test_its_export_imports_whole(released, campaign):
    bring(campaign, FOLDER / "format-2.json", choice="take")
    records = everything(released)
    stored = json.loads((FOLDER / "format-2.json").read_bytes())["records"]
    assert len(stored) == len(records)
    read = json.loads(json.dumps(document(records)))
    assert [each["name"] for each in stored if not holds(read[each["id"]], each)] == []
    assert {key: campaign.get(key) for key in records} == records
    assert settings_of(campaign) == settings_of(released)
    digests = set().union(*(each.pictures() for each in records.values()))
    assert all(campaign.picture(key) == released.picture(key) != b"" for key in digests)
    theirs = fights_of(campaign)
    for key, mine in fights_of(released).items():
        assert (theirs[key].state, theirs[key].action) == (mine.state, mine.action)
        assert theirs[key].log(0, mine.row.cursor) == mine.log(0, mine.row.cursor)
    brawl = record(campaign, "Brawl in Violence")
    assert remembered.orders_of(campaign, brawl)["Agents"].level == "careful"
    assert remembered.last_verdict(campaign, brawl).saved.brief == "50%"


def test_its_sheets_open_on_both_sides(released, campaign, opener, tmp_path):
    sheet = reading.for_a_player(FOLDER / "format-2-for-player.gmsheet")
    assert player_copy.take(campaign, sheet).outcome == "first"
    assert own_fields.value_of(record(campaign, "Dana Okafor"), CASH) == 40
    assert record(campaign, "Zoë’s letter").pictures()
    (found,) = review.of_sheets(
        released, review.returned_among([FOLDER / "format-2-for-gm.gmsheet"])
    )
    review.accept(released, [(found, found.safest)])
    copy = Path(shutil.copy(FOLDER / "format-2.character.campaign", tmp_path))
    with closing(opener.open(copy)) as player:
        assert player_copy.take(player, sheet).outcome == "same"
        assert {*player.setting_keys} >= PLAYERS_OWN
        for dana in (characters.own_character(player), record(released, "Dana Okafor")):
            assert (own_fields.value_of(dana, CASH), dana.role) == (25, "Diver")
        assert bring(campaign, send(player, tmp_path / "player.json")).changes


def test_its_preferences_are_read(released, tmp_path):
    shutil.copy(FOLDER / "format-2.preferences.ini", tmp_path / "preferences.ini")
    preferences = Preferences(tmp_path)
    draft = drafts.resumed_draft(released, kept_text(preferences, drafts.draft_key(released)))
    assert (draft.character.name, draft.step) == ("Half-made Zoë", 2)
    dice, layout = dice_preference.load(preferences), print_request.remembered(preferences)
    assert (dice.mode, dice.exceptions) == ("players", {record(released, "Dana Okafor").id: False})
    assert (layout.paper, layout.bleed, layout.tents) == ("letter", 3, True)
