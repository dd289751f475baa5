"""An export holds every picture that is shown by something in it, and no other."""

import json

import pytest
from msgspec.structs import replace

from gamemanager.app.fight import stored_fight
from gamemanager.app.library import roster
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character, Item
from tests.app.builders import prepare, run
from tests.formats.transfer import send


@pytest.fixture
def digests(campaign):
    return [campaign.keep_picture(b"picture %d" % number) for number in range(5)]


@pytest.fixture
def ann(campaign, digests):
    """She has the first picture, and her lamp has the second."""
    lamp = Item(name="Lamp", kind="gear", portrait=digests[1])
    who = inventory.give(Character(name="Ann", kind="npc", portrait=digests[0]), lamp)
    campaign.commit("Add", [who])
    return who


@pytest.fixture
def exported(campaign, tmp_path):
    return lambda *names: set(
        json.loads(send(campaign, tmp_path / "out.json", *names).read_bytes())["pictures"]
    )


def test_a_character_brings_the_pictures_of_what_they_carry(ann, digests, exported):
    assert exported("Ann") == set(digests[:2])


def test_an_encounter_brings_the_pictures_of_its_changed_copies(campaign, ann, digests, exported):
    (lamp,) = ann.inventory
    lamp = replace(lamp, item=replace(lamp.item, portrait=digests[3]))
    changed = replace(ann, portrait=digests[2], inventory=(lamp,))
    changed = inventory.give(changed, Item(name="Map", kind="gear", portrait=digests[4]))
    encounter = roster.change_one(campaign, prepare(campaign, "Ann"), 0, changed)
    campaign.commit("Change one", [encounter])
    assert encounter.pictures() == set(digests[2:])
    assert exported("Pier") == set(digests)


@pytest.mark.parametrize("ruleset", ["violence", "nights", "infinitas"])
def test_a_fight_keeps_pictures_that_its_records_have_lost(
    campaign, ann, digests, exported, ruleset
):
    run(campaign, prepare(campaign, "Ann", ruleset=ruleset))
    campaign.commit("Edit", [replace(ann, portrait="", inventory=())])
    assert exported("Ann") == set()
    assert exported() == set(digests[:2])


def test_a_damaged_piece_of_a_fight_does_not_hide_the_pictures_of_the_rest():
    piece = b'{"record": {"type": "Character", "name": "Ann", "kind": "npc", "portrait": "a1"}}'
    assert stored_fight.pictures([b'{"record": 3}', b"{", piece]) == {"a1"}
