import shutil
from base64 import b64decode
from pathlib import Path
from random import Random

import pytest

from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.app.library import game_setup, new_gear, record_edits
from gamemanager.app.transfer import from_campaign, import_plan
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import ITEM_KINDS
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.gear import GEAR
from tests.support import record

RELEASED = Path(__file__).parents[2] / "storage" / "released"
TINY_PNG = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
MODERN = GameSetup(("violence",), ("modern",))


@pytest.fixture
def modern(opener, tmp_path):
    campaign = opener.create(tmp_path / "Modern.campaign", setup=MODERN)
    yield campaign
    campaign.close()


def gear(campaign):
    return {each.name for each in campaign.index.of_kinds(ITEM_KINDS)}


def test_the_guide_names_every_built_in_item_and_nothing_else(campaign):
    guide = campaign.built_ins.gear_guide
    assert {name for period in guide.periods for name in period.gear} == gear(campaign)
    stand_ins = {name for some in guide.stand_ins.values() for name in some}
    assert {*guide.stand_ins, *stand_ins, *guide.cues} <= gear(campaign)


def test_a_modern_campaign_has_modern_gear(modern):
    assert not gear(modern) & {"Accelerator Nestera Parox Rifle", "Pistol", "Halberd", "Exo"}
    assert new_gear.find(modern, "pistol").name == "Service pistol"
    assert record_edits.restock(modern) == 0
    assert [each.key for each in modern.rulebook.shown] == ["violence"]


def test_both_pistols_can_be_had_from_the_whole_catalogue(campaign):
    assert new_gear.find(campaign, "pistol").name == "Service pistol"
    assert new_gear.find(campaign, "Pistol").name == "Pistol"
    game_setup.change(campaign, replace(MODERN, periods=("historical",)))
    assert new_gear.find(campaign, "pistol").name == "Pistol"


def test_changing_keeps_what_is_carried_or_edited(example):
    example.commit("Edit", [replace(record(example, "Halberd"), notes="Mine")])
    before, dana = gear(example), record(example, "Dana Okafor")
    game_setup.change(example, MODERN)
    assert {"Halberd", "Vulcan Carbine PDW", "Sword"} <= gear(example)
    assert not {"Exo", "Longbow"} & gear(example) and record(example, "Dana Okafor") == dana
    game_setup.change(example, replace(MODERN, periods=("modern", "historical", "future")))
    assert gear(example) == before and record(example, "Halberd").notes == "Mine"
    example.undo()
    example.undo()
    assert gear(example) == before and len(example.rulebook.shown) == 3


@pytest.mark.parametrize("period", ["modern", "historical", "future"])
def test_rolled_characters_get_fitting_gear(example, period):
    whole = record_edits.rolled_agents(example, 12, Random(3))
    game_setup.change(example, replace(MODERN, periods=(period,)))
    fitting = next(p.gear for p in example.built_ins.gear_guide.periods if p.key == period)
    npcs = [record_edits.roll_npc(example, level, Random(level)) for level in (0, 1, 2)]
    rolled = [*record_edits.rolled_agents(example, 12, Random(3)), *npcs]
    assert {copy.item.name for who in rolled for copy in who.inventory} <= set(fitting)
    assert all(npc.inventory[0].item.kind == "weapon" for npc in npcs)
    assert rolled[0].name == whole[0].name


@pytest.mark.parametrize(
    ("typed", "base"),
    [
        ("kevlar vest", "Concealed vest"),
        ("Vulcan cricket", "Cricket"),
        ("silenced pistol", "Service pistol"),
        ("Thermal pistol", "Pistol"),
        ("Glock 17", "Service pistol"),
        ("ouija board", None),
    ],
)
def test_unknown_gear_is_guessed_at(modern, typed, base):
    assert new_gear.find(modern, typed) is None
    guess = new_gear.likely_base(modern, typed)
    assert (guess and guess.name) == base


def test_a_technology_in_the_name_is_fitted(campaign):
    made = new_gear.made(campaign, "Vulcan cricket", "weapon", record(campaign, "Cricket"))
    assert (GEAR.of(made).built_on, GEAR.of(made).technology) == ("Cricket", "Vulcan")
    assert new_gear.near_matches(campaign, "shotgnu")[0].name == "Shotgun"
    with pytest.raises(Problem, match="already"):
        new_gear.made(campaign, "knife", "weapon", None)


def test_records_come_with_what_they_need(example, modern):
    dana = inventory.give(record(example, "Dana Okafor"), record(example, "Exo"))
    dana = replace(dana, portrait=example.keep_picture(TINY_PNG))
    example.commit("Edit", [dana])
    fight = record_edits.create(example, "encounter")
    before = set(modern.index)
    import_plan.carry_out(modern, from_campaign.plan(modern, example.file.path, [fight.id]), {})
    assert modern.get(dana.id) == dana and modern.picture(dana.portrait) == TINY_PNG
    assert set(fight.references()) <= set(modern.index) and "Exo" in gear(modern)
    assert "Battle exo" not in gear(modern)
    modern.undo()
    assert set(modern.index) == before


def test_a_released_file_is_read_and_left_alone(modern, tmp_path):
    (folder := tmp_path / "other").mkdir()
    path = Path(shutil.copy(RELEASED / "format-1.campaign", folder))
    other = from_campaign.read(modern, path)
    offered = {each.name: each.id for each in from_campaign.on_offer(modern, other)}
    other.close()
    assert "Rope" not in offered
    import_plan.carry_out(modern, from_campaign.plan(modern, path, [offered["Zoë Marsh"]]), {})
    assert record(modern, "Zoë Marsh").inventory
    assert list(folder.iterdir()) == [path]
    assert path.read_bytes() == (RELEASED / "format-1.campaign").read_bytes()


def test_other_files_are_refused(modern, tmp_path):
    (path := tmp_path / "notes.campaign").write_text("Not a campaign")
    with pytest.raises(Problem, match=r"notes\.campaign"):
        from_campaign.read(modern, path)
    with pytest.raises(Problem, match="is open"):
        from_campaign.read(modern, modern.file.path)
