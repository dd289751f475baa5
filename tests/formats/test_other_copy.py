"""Bringing into one copy of a campaign what another has changed."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamemanager.app.campaign import campaign_time
from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import record_edits
from gamemanager.app.transfer import import_plan, other_copy
from gamemanager.core.combat.commands import Remark
from tests.app.builders import enrol, run
from tests.formats.transfer import everything, statuses
from tests.storage.other_programs import edit
from tests.support import record

DANA, ILYA = "Dana Okafor", "Ilya Brandt"


@pytest.fixture
def part(example, opener, tmp_path):
    """Copies the campaign as a sync program does, and opens the copy."""
    opened = []

    def copy():
        opened.append(opener.open(Path(shutil.copy(example.file.path, tmp_path / "B.campaign"))))
        return opened[-1]

    yield copy
    opened[-1].close()


def bring(campaign, other):
    plan = other_copy.plan(campaign, other.file.path)
    import_plan.carry_out(campaign, plan, {n: c.safest for n, c in enumerate(plan.changes)})
    return statuses(plan)


@pytest.mark.parametrize("seed", range(4))
def test_edits_to_different_things_give_the_same_campaign_either_way(example, part, seed):
    chance = Random(seed)
    names = chance.sample(sorted({row.name for row in example.index.values()}), 8)
    for name in names[::2]:
        edit(example, name, notes="Before they parted")
    other, wanted = part(), {}
    for campaign, own in ((example, names[:4]), (other, names[4:])):
        for number in range(6):
            edit(campaign, chance.choice(own), notes=chance.choice(["", f"Edit {number}"]) + "!")
        new = enrol(campaign, f"Friend of {own[0]}")
        wanted |= {each.id: each for each in (new, *(record(campaign, name) for name in own))}
    assert "conflict" not in bring(example, other).values()
    assert everything(example).items() >= wanted.items()
    example.undo()
    bring(other, example)
    example.undo(redo=True)
    assert everything(other) == everything(example) and bring(example, other) == {}


def test_two_edits_to_one_agent_are_merged(example, part):
    other = part()
    edit(example, DANA, age=61)
    edit(other, DANA, role="Chief", secret="A mole", tags=("watched",))
    assert bring(example, other) == {DANA: "conflict"}
    dana = record(example, DANA)
    assert (dana.age, dana.role, dana.secret, dana.tags) == (61, "Chief", "A mole", ("watched",))


def test_two_edits_to_one_item_are_a_conflict_that_keeps_mine(example, part):
    other = part()
    edit(example, "Knife", notes="Mine")
    edit(other, "Knife", notes="Theirs")
    assert bring(example, other) == {"Knife": "conflict"}
    assert record(example, "Knife").notes == "Mine"


def test_the_clock_a_portrait_a_deletion_and_an_undo_come_too(example, part):
    age = record(example, DANA).age
    edit(example, DANA, age=61)
    other = part()
    enrol(example, "Ann")
    other.undo()
    assert bring(example, other) == {DANA: "changed"} and record(example, DANA).age == age
    edit(other, ILYA, portrait=(digest := other.keep_picture(b"\x89PNG")))
    other.commit("Pass time", settings={campaign_time.CLOCK: 86_400})
    record_edits.purge(other, [record(other, "Rope").id])
    bring(example, other)
    assert example.picture(digest) == b"\x89PNG" and campaign_time.now(example) == 86_400
    assert record(example, "Rope").trashed and not record(example, "Ann").trashed


@pytest.mark.parametrize(
    ("mine", "theirs", "status", "cursor"),
    [("", "ab", "changed", 3), ("ab", "a", None, 3), ("a", "bc", "conflict", 2)],
)
def test_a_fight_comes_if_it_was_only_played_further(example, part, mine, theirs, status, cursor):
    fight = run(example, record(example, "Cold Storage"))
    fight.do(Remark("Both have this"))
    other = part()
    enrol(example, "Ann")
    for campaign, remarks in ((example, mine), (other, theirs)):
        for remark in remarks:
            LiveFight(campaign, fight.row.id, Random(1)).do(Remark(remark))
    assert bring(example, other).get("Cold Storage") == status
    assert [row.cursor for row in runs.every(example)] == [cursor]


def test_a_format_1_copy_is_read_and_left_as_it_is(campaign, opener, tmp_path):
    released = Path(__file__).parents[1] / "storage" / "released" / "format-1.campaign"
    old = Path(shutil.copyfile(released, tmp_path / "Old.campaign"))
    plan = other_copy.plan(campaign, old)
    assert old.read_bytes() == released.read_bytes()
    import_plan.carry_out(campaign, plan, {})
    with closing(opener.open(old)) as opened:
        assert everything(campaign) == everything(opened) and len(runs.every(campaign)) == 3
