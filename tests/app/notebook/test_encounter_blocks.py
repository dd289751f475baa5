import pytest

from gamemanager.app.library import party
from gamemanager.app.notebook import encounter_blocks
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.parser import parse
from gamemanager.core.records.record_types import Character, Page


def block_in(campaign, *lines):
    text = "```encounter\nname: Ambush\ncreatures:\n" + "".join(f" - {n}\n" for n in lines) + "```"
    page = Page(name="Road", notes=text)
    beasts = [Character(name=name, kind="monster") for name in ("Wolf", "Skeleton")]
    campaign.commit("Add", [page, Page(name="Wolf", notes="Lore."), *beasts])
    return page, parse(text)[0]


def test_a_block_becomes_the_party_against_its_creatures(example):
    page, block = block_in(example, "1d4: skeletons", "2: [[Wolf|Grey]]", "Wolf", "3: Lich")
    made = encounter_blocks.make_encounter(example, page, block, lambda dice: 3)
    stored = encounter_blocks.made_from(example, page, block)
    foes = {example.index[e.record].name: e.count for e in stored.roster if e.side == "Opposition"}
    assert (stored.name, foes) == ("Ambush", {"Skeleton": 3, "Wolf": 3})
    assert stored.size == 6 + len(party.living_members(example))
    assert (made.unknown, made.rolled) == (("Lich",), ("1d4 Skeleton: 3",))


def test_making_it_again_adds_nothing_twice(campaign):
    page, block = block_in(campaign, "1d4-2: Wolf")
    for total in (2, -1):
        encounter_blocks.make_encounter(campaign, page, block, lambda dice, total=total: total)
    (only,) = campaign.index.of_kinds(["encounter"])
    assert campaign.read(only.id).roster == ()


@pytest.mark.parametrize(("line", "cause"), [("9999: Wolf", "at most"), ("1d0: Wolf", "sides")])
def test_a_bad_count_names_its_creature(campaign, line, cause):
    page, block = block_in(campaign, line)
    with pytest.raises(Problem, match=f"Wolf.*{cause}"):
        encounter_blocks.make_encounter(campaign, page, block, lambda dice: 1)
    assert not encounter_blocks.made_from(campaign, page, block)
