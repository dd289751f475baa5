"""A campaign as format 1 stored it must open whole in every later release."""

import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.logs.log import plain
from tests.formats.transfer import bring, everything
from tests.support import record


@pytest.fixture
def released(opener, tmp_path):
    copy = shutil.copy(Path(__file__).with_name("released") / "format-1.campaign", tmp_path)
    with closing(opener.open(Path(copy))) as opened:
        yield opened


def test_its_records_pictures_and_undo_are_whole(released):
    records = {record.name: record for record in map(released.get, released.index)}
    assert Counter(row.kind for row in released.index.values()) == Counter(
        agent=4, npc=4, monster=5, weapon=38, armour=12, shield=3, gear=7, encounter=3
    )
    assert records["Zoë Marsh"].notes == "Keeps a <diary> in 日本語"
    assert released.picture(records["Zoë Marsh"].portrait).startswith(b"\x89PNG")
    assert records["Old Tom"].trashed
    released.undo()
    assert not released.get(records["Old Tom"].id).trashed


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("Cold Storage", "Dana Okafor, to hit Black Hound 1"),
        ("The Spice Dock", "Does Dock foreman defend?"),
        ("Over the Rooftops", "Free roll"),
    ],
)
def test_its_fights_carry_on_and_undo(released, name, question):
    (row,) = (row for row in released.file.fights.all() if row.name == name)
    fight = LiveFight(released, row.id, Random(1))
    assert fight.waiting.prompt.label == question
    fighters = fight.state.fighters
    assert [(each.name, each.value, each.rounds) for each in fighters[0].conditions] == [
        ("Dazed", -1, 2)
    ]
    assert fighters[2].hidden and fighters[-1].arrives == 4
    assert any("The lights go out" in plain(line) for step in fight.log(0, 5) for line in step)
    fight.cancel()
    fight.rewind(0)
    assert fight.state.round == 0 and not fight.state.fighters[0].conditions


def test_its_export_imports_whole(released, campaign):
    bring(campaign, Path(__file__).with_name("released") / "format-1.json")
    assert everything(campaign) == everything(released)
    portrait = record(released, "Zoë Marsh").portrait
    assert campaign.picture(portrait) == released.picture(portrait)
    rows = released.file.fights.all()
    assert len(rows) == 3
    for row in rows:
        mine, theirs = (LiveFight(each, row.id, Random(1)) for each in (released, campaign))
        assert (theirs.state, theirs.action) == (mine.state, mine.action)
        assert theirs.log(0, row.cursor) == mine.log(0, row.cursor)
