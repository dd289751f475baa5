"""Makes the format 2 files in tests/storage/released: python -m tests.storage.format_2

It is run on the program that is about to be released, and never after that.
"""

import json
import os
import shutil
import tempfile
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import Random

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.making import drafts
from gamemanager.cli.main import opener
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.value import replace
from gamemanager.gui.actions import dice_preference
from gamemanager.gui.making.kept_drafts import keep_text
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.printing import print_request
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.storage.migrations import MIGRATIONS, newest
from tests.formats.transfer import send
from tests.storage.format_2 import fights, library
from tests.storage.test_released_fights import FOLDER, stored_commands
from tests.support import record, run_sql


def as_read(campaign):
    """Returns what this program reads in a campaign, for later ones to be compared with."""
    found = {}
    for row in campaign.file.fights.all():
        fight = LiveFight(campaign, row.id, Random(1))
        steps = len(campaign.file.fights.whole(row.id).steps)
        asks = fight.waiting.prompt.label if fight.waiting else ""
        log = "\n".join(plain(line) for step in fight.log(0, steps) for line in step)
        modifiers = set()
        for number, command in stored_commands(fight):
            offers = command.offers(fight._read(row.id, number - 1)[1])
            modifiers |= {
                f"{offer.roll}/{each.key}" for offer in offers for each in offer.modifiers
            }
        found[row.id] = {
            "steps": steps,
            "asks": asks,
            "log": sha256(log.encode()).hexdigest()[:16],
            "modifiers": sorted(modifiers),
        }
    return {"records": len(campaign.index), "fights": found}


def write_preferences(campaign, folder):
    preferences, draft = Preferences(folder), drafts.first_draft(campaign)
    who = replace(record(campaign, "Ilya Brandt"), id=draft.character.id, name="Half-made Zoë")
    draft = replace(draft, character=who, step=2, picks={"kit": "Soldier"})
    keep_text(preferences, drafts.draft_key(campaign), drafts.draft_text(draft))
    dice_preference.save_mode(preferences, "players")
    dice_preference.save_exceptions(preferences, {record(campaign, library.DANA).id: False})
    print_request.remember(preferences, PaperLayout(paper="letter", bleed=3, tents=True))
    preferences.put("shortcuts/library", {"record.duplicate": "Ctrl+Shift+F7"})
    preferences.put("theme", "Dark")
    del preferences  # which writes the file
    return folder / "preferences.ini"


def make(folder):
    chance, path = Random(2), folder / "Format 2.campaign"
    with closing(opener().create(path, example=True)) as campaign:
        encounters = library.add_records(campaign, chance)
        for encounter in encounters:
            ended = fights.play_every_command(campaign, encounter, chance)
            fights.leave_half_answered(campaign, encounter, chance)
        aftermath.write_back(ended)
        library.add_settings(campaign, encounters[0])
        for_player, for_gm, character = library.pass_sheets(opener(), campaign, folder)
        library.add_verdict(campaign, encounters[0])
        files = {
            "format-2.campaign": path,
            "format-2.json": send(campaign, folder / "whole.json"),
            "format-2-for-player.gmsheet": for_player,
            "format-2-for-gm.gmsheet": for_gm,
            "format-2.character.campaign": character,
            "format-2.preferences.ini": write_preferences(campaign, folder),
        }
        expected = {"format-2.campaign": as_read(campaign)}
    run_sql(path, "VACUUM")
    for name, file in files.items():
        shutil.copyfile(file, FOLDER / name)
    (FOLDER / "format-2.expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
    steps = sum(each["steps"] for each in expected["format-2.campaign"]["fights"].values())
    print(f"Wrote {len(files) + 1} files to {FOLDER}, with {steps} steps of fights.")


if __name__ == "__main__":
    if newest(MIGRATIONS) != 2:
        raise SystemExit("Format 2 has been released, so its files are never made again.")
    with tempfile.TemporaryDirectory() as made:
        os.environ["GAMEMANAGER_HOME"] = made
        make(Path(made))
