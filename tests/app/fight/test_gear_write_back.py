"""Items that change hands, loot, corrections and survivors, from a stored fight to the sheets."""

from collections import Counter
from random import Random

import pytest

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.aftermath import AftermathChoices
from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import record_edits, roster
from gamemanager.core.combat.commands import Correct, End, Join
from gamemanager.core.combat.items import moving
from gamemanager.core.combat.items.commands import Drop, Give, PickUp, Take
from gamemanager.core.combat.ways_out.commands import TakeWayOut
from gamemanager.core.records.inventory import give, titled
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.core.value import document, replace
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET, Ammunition, Experience
from gamemanager.rulesets.violence.model.state import CarriedGear
from tests.rulesets.random_items import item_candidates
from tests.support import BUILT_INS, play, record

ADA, BO, CY, THUG, OTHER_THUG = range(5)
AGENTS = ("Ada", "Bo", "Cy")
SYSTEMS = ["violence", "nights", "infinitas"]


def carrying(name, kind, **items):
    who = Character(name=name, kind=kind)
    for item, count in items.items():
        who = give(who, BUILT_INS.records[item.replace("_", " ")], count)
    return who


def prepare(campaign, ruleset="violence"):
    """Ada's rifle has 24 of its 30 rounds, and 60 more."""
    ada = carrying("Ada", "agent", Assault_rifle=1, Frag_grenade=3)
    rifle = AMMUNITION.put(ada.inventory[0], Ammunition(6, 60))
    ada = replace(ada, inventory=(rifle, ada.inventory[1]))
    thug = carrying("Thug", "npc", Knife=1, Rope=2)
    cast = [ada, carrying("Bo", "agent"), carrying("Cy", "agent"), thug]
    encounter = Encounter(name="Pier", ruleset=ruleset)
    for each in (*cast, thug):
        encounter = roster.add(encounter, each)
    campaign.commit("Prepare", [*cast, encounter])


def opened(campaign):
    return LiveFight(campaign, start(campaign, record(campaign, "Pier")), Random(1))


@pytest.fixture
def pier(campaign):
    prepare(campaign)
    return opened(campaign)


def item(fight, who, name):
    return next(c.id for c in fight.state.fighters[who].record.inventory if c.item.name == name)


def pass_rifle(fight, giver=ADA, taker=BO):
    fight.do(Give(giver, taker, item(fight, giver, "Assault rifle")))


def fire(fight, who, shots):
    play(fight, Shoot(who, THUG, item(fight, who, "Assault rifle"), shots), "d20 1")


def close(fight, **choices):
    if not fight.state.over:
        fight.do(End())
    aftermath.write_back(fight, None, AftermathChoices(**choices))


def gear(campaign, *names):
    return [[titled(copy) for copy in record(campaign, name).inventory] for name in names]


def rounds(campaign, name):
    gun = next(c for c in record(campaign, name).inventory if c.item.name == "Assault rifle")
    return CarriedGear.of(gun).loaded, AMMUNITION.of(gun).spare


def edit(campaign, name, change):
    campaign.commit("Edit", [change(record(campaign, name))])


def correct(fight, who, change):
    fighter = fight.state.fighters[who]
    fight.do(Correct(who, document(fighter.with_record(change(fighter.as_record())))))


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_gun_and_part_of_a_stack_stay_with_their_new_owners(campaign, reopen, ruleset):
    prepare(campaign, ruleset)
    fight, before = opened(campaign), record(campaign, "Ada")
    pass_rifle(fight)
    fight.do(Give(ADA, CY, item(fight, ADA, "Frag grenade"), 2))
    close(fight)
    campaign = reopen(campaign)
    assert gear(campaign, *AGENTS) == [["Frag grenade"], ["Assault rifle"], ["Frag grenade ×2"]]
    assert rounds(campaign, "Bo") == (24, 60) and record(campaign, "Bo").inventory[0].equipped
    told = [entry.text for entry in record(campaign, "Evening 1").entries]
    assert "Bo: Gains Assault rifle from Ada" in told
    campaign.undo()
    assert record(campaign, "Ada") == before and gear(campaign, "Bo", "Cy") == [[], []]


def test_rounds_fired_by_both_holders_come_off_the_gun(pier):
    fire(pier, ADA, 3)
    pass_rifle(pier)
    fire(pier, BO, 2)
    close(pier)
    assert rounds(pier.campaign, "Bo") == (19, 60)


def test_what_comes_back_or_is_only_dropped_changes_no_sheet(pier):
    before = record(pier.campaign, "Ada").inventory
    pass_rifle(pier)
    pass_rifle(pier, BO, ADA)
    pier.do(Drop(ADA, item(pier, ADA, "Frag grenade"), 2))
    close(pier)
    assert record(pier.campaign, "Ada").inventory == before


@pytest.mark.parametrize("order", [1, -1])
def test_two_open_fights_cannot_both_give_away_one_gun(pier, order):
    other = opened(pier.campaign)
    pass_rifle(pier)
    fire(other, ADA, 4)
    pass_rifle(other, ADA, CY)
    first, second = [pier, other][::order]
    close(first)
    second.do(End())
    assert any("Does not gain" in c for each in aftermath.outcomes(second) for c in each.changes)
    close(second)
    assert gear(pier.campaign, "Bo", "Cy")[::order] == [["Assault rifle"], []]
    assert rounds(pier.campaign, ["Bo", "Cy"][::order][0]) == (20, 60)


def test_a_reload_and_a_restock_on_the_sheet_meanwhile_are_kept(pier):
    def restocked(ada):
        rifle, grenades = ada.inventory
        return replace(
            ada, inventory=(AMMUNITION.put(rifle, Ammunition(0, 54)), replace(grenades, count=5))
        )

    pass_rifle(pier)
    fire(pier, BO, 2)
    pier.do(Give(ADA, CY, item(pier, ADA, "Frag grenade"), 3))
    edit(pier.campaign, "Ada", restocked)
    close(pier)
    assert gear(pier.campaign, "Ada", "Cy") == [["Frag grenade ×2"], ["Frag grenade ×3"]]
    assert rounds(pier.campaign, "Bo") == (28, 54)


def test_a_gift_stays_with_a_friend_who_dies_and_is_offered_as_loot(pier):
    pass_rifle(pier)
    correct(pier, BO, lambda bo: replace(bo, dead=True))
    assert [lot.items[0].holder for lot in aftermath.loot_of(pier).lots] == [BO]
    close(pier)
    assert gear(pier.campaign, "Bo") == [["Assault rifle"]]


def test_a_gift_to_an_agent_since_deleted_stays_with_the_giver(pier):
    pass_rifle(pier)
    record_edits.purge(pier.campaign, [record(pier.campaign, "Bo").id])
    close(pier)
    assert gear(pier.campaign, "Ada") == [["Assault rifle", "Frag grenade ×3"]]


def test_a_prisoner_is_searched_and_kept_with_his_wound_and_the_template_is_whole(pier):
    campaign, template = pier.campaign, record(pier.campaign, "Thug")
    play(pier, Melee(BO, THUG), "d12 12, 1")
    pier.do(TakeWayOut((THUG,), "captured"))
    pier.do(Take(BO, THUG, item(pier, THUG, "Knife")))
    play(pier, End(), "d20 1")
    (rope,) = aftermath.loot_of(pier).lots
    close(pier, shares={rope.key: {CY: 1}}, names={THUG: "Sal"})
    assert gear(campaign, "Bo", "Cy", "Sal") == [["Knife"], ["Rope"], ["Rope"]]
    sal = record(campaign, "Sal")
    assert (len(SHEET.of(sal).injuries), SHEET.of(sal).dying, sal.tags) == (1, True, ("prisoner",))
    assert record(campaign, "Thug") == template
    assert not any(row.name == "Thug 2" for row in campaign.index.values())
    campaign.undo()
    assert sal.id not in campaign.index and gear(campaign, "Bo", "Cy") == [[], []]


def test_like_loot_is_one_lot_and_no_more_is_shared_than_there_is(pier):
    pier.do(TakeWayOut((THUG, OTHER_THUG), "surrendered"))
    pier.do(End())
    knives, ropes = aftermath.loot_of(pier).lots
    assert (knives.number, ropes.number) == (2, 4)
    close(pier, shares={ropes.key: {BO: 3, CY: 9}}, kept={THUG: False})
    assert gear(pier.campaign, "Bo", "Cy", "Thug 2") == [["Rope ×3"], ["Rope"], ["Knife"]]


def test_an_npc_who_joined_alone_is_a_template_once_there_are_more(pier):
    guard = carrying("Guard", "npc", Baton=1)
    pier.campaign.commit("New", [guard])
    for _ in range(2):
        pier.do(Join(guard, "Opposition"))
    pier.do(TakeWayOut((5,), "captured"))
    pier.do(Take(BO, 5, item(pier, 5, "Baton")))
    close(pier)
    assert record(pier.campaign, "Guard") == guard and gear(pier.campaign, "Bo") == [["Baton"]]


def test_a_foe_who_flees_keeps_a_gun_and_one_who_is_caught_gives_it_back(campaign):
    prepare(campaign)
    for how, left in (("captured", 2), ("fled", 1)):
        fight = opened(campaign)
        fight.do(Drop(ADA, item(fight, ADA, "Assault rifle")))
        fight.do(PickUp(THUG, ADA, fight.state.ground[0].copy.id))
        fight.do(TakeWayOut((THUG,), how))
        close(fight)
        assert len(record(campaign, "Ada").inventory) == left
    assert gear(campaign, "Thug 1") == [["Knife", "Rope ×2"]]


def test_gear_that_only_the_encounter_gave_can_be_passed_on(campaign):
    prepare(campaign)
    armed = give(record(campaign, "Bo"), BUILT_INS.records["Shotgun"])
    edit(campaign, "Pier", lambda pier: roster.change_one(campaign, pier, BO, armed))
    fight = opened(campaign)
    fight.do(Give(BO, CY, item(fight, BO, "Shotgun")))
    close(fight)
    assert gear(campaign, "Bo", "Cy") == [[], ["Shotgun"]]


def test_experiences_gear_and_corrections_are_offered_and_can_be_declined(pier):
    def changed(ada):
        sheet = replace(SHEET.of(ada), experiences=(Experience("The eye", True),), shooting=True)
        ada = replace(SHEET.put(ada, sheet), inventory=ada.inventory[:1], carry=("Key",))
        return give(give(ada, BUILT_INS.records["Rope"]), BUILT_INS.records["Club"])

    correct(pier, ADA, changed)
    edit(pier.campaign, "Ada", lambda a: SHEET.put(a, replace(SHEET.of(a), traits=("Brave",))))
    pier.do(End())
    keys = {words: key for key, words in aftermath.outcomes(pier)[ADA].offers}
    assert set(keys) == {
        "Dictated experience: The eye",
        "Trained to shoot: no → yes",
        "Loses Frag grenade ×3",
        "Gains Rope",
        "Everyday carry: Key added",
        "Gains Club",
    }
    close(pier, declined=(keys["Gains Club"], keys["Trained to shoot: no → yes"]))
    sheet = SHEET.of(record(pier.campaign, "Ada"))
    assert sheet.experiences == (Experience("The eye", True),)
    assert (sheet.shooting, sheet.traits) == (False, ("Brave",))
    assert gear(pier.campaign, "Ada") == [["Assault rifle", "Rope"]]
    assert record(pier.campaign, "Ada").carry == ("Key",)


@pytest.mark.parametrize("ruleset", ["nights", "infinitas"])
def test_a_corrected_skill_is_kept_beside_one_edited_meanwhile(campaign, ruleset):
    prepare(campaign, ruleset)
    fight, slot = opened(campaign), campaign.rulebook.ruleset(ruleset).sheet
    correct(fight, BO, lambda bo: slot.put(bo, replace(slot.of(bo), skills={"Melee": 3})))
    edit(campaign, "Bo", lambda bo: slot.put(bo, replace(slot.of(bo), skills={"Pilot": 1})))
    close(fight)
    assert slot.of(record(campaign, "Bo")).skills == {"Pilot": 1, "Melee": 3}


@pytest.mark.parametrize("ruleset", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_overlapping_fights_neither_make_nor_lose_the_partys_gear(campaign, ruleset, seed):
    def stock():
        found = Counter()
        for copy in (copy for name in AGENTS for copy in record(campaign, name).inventory):
            found[copy.item.name] += copy.count
            found["spare rounds"] += AMMUNITION.of(copy).spare or 0
        return found

    prepare(campaign, ruleset)
    chance, before, fights = Random(seed), stock(), [opened(campaign) for _ in range(3)]
    for fight in fights:
        for _ in range(20):
            some = item_candidates(fight.combat, fight.state, chance.randrange(3), chance)
            for command in chance.sample(some, len(some))[:1]:
                if command.target_id in (None, ADA, BO, CY) and not fight.objection(command):
                    fight.do(command)
    assert any(moving.held_by(f.combat, f.state.fighters[who]) for f in fights for who in (BO, CY))
    for fight in fights:
        close(fight)
        assert stock() == before
