"""Each talent, against the same fighter without it."""

import pytest

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.rulesets.nights.commands.simple_actions import Ready
from gamemanager.rulesets.nights.model.effects import Effect
from gamemanager.rulesets.nights.model.rules import Talent
from tests.rulesets.nights.scripted_fight import NOSE, RULES, ScriptedFight, duel, person, ticked

SOFT = {"Intimidate", "Subdue", "Upper Hand"}
NECTAR = "The Lotus’s Nectar"
DEADLY = {
    "Flower in the Moonlight",
    "No Wasted Energy",
    "Her Focus",
    "Her Skill",
    "Use What You Are",
    "Path of the Heart",
}


def both(talent, *things, **more):
    """Without it, and with it."""
    return duel(*things, **more), duel(*things, talents=(talent,), **more)


def test_there_are_twenty_and_the_veteran_and_two_empty_styles():
    assert len(RULES.talents) == 21
    empty = set(RULES.styles) - {talent.style for talent in RULES.talents}
    assert empty == {"Alley Diplomacy", "Dance Around the Sun"}


def test_just_six_allow_wounds_unarmed():
    prices = {t.name: duel(talents=(t.name,)).prices() for t in RULES.talents}
    for key in ("Injury", "Critical"):
        assert {name for name in prices if key in prices[name]} == DEADLY


@pytest.mark.parametrize(
    ("talent", "things", "ticks", "attack", "defence"),
    [
        ("Her Sword", ["Spear"], [], 2, 2),
        ("Her Sword", ["Rifle"], [], 0, 0),
        ("Blade in the Dark", [], ["Blind"], 3, 0),
        ("Use What You Are", [], [], 2, 2),
        ("Use What You Are", ["Exo"], [], 0, 0),
        ("Use What You Are", ["Knife"], [], 0, 0),
        ("Use What You Have", ["Improvised weapon"], [], 2, 2),
        ("Use What You Have", ["Club"], [], 0, 0),
        ("Use Where You Are", [], [], 0, 0),
        ("Use Where You Are", [], ["Confined space"], 2, 2),
        ("Use Where You Are", [], ["In formation"], 2, 2),
        ("Use Where You Are", [], ["Confined space", "In formation"], 2, 2),
        ("Use Where You Are", ["Rifle"], ["In formation"], 0, 2),
        ("Path of the Heart", ["Sword"], [], 0, 2),
        *(
            (talent, *row)
            for talent in ("Alien Worlds", "Path of the Sky")
            for row in (
                (["Spear"], ["Bad ground"], 1, 1),
                (["Spear"], ["Confined space"], 2, 0),
                (["Spear"], ["Blind"], 0, 0),
                ([], ["Foe on bad ground"], 2, 0),
                (["Spear"], ["Foe on bad ground"], 0, 0),
            )
        ),
    ],
)
def test_the_dice_that_a_talent_adds(talent, things, ticks, attack, defence):
    plain, trained = both(talent, *things, signature="Spear")
    adjust = ticked(*ticks)
    assert trained.dice(adjust=adjust) - plain.dice(adjust=adjust) == attack
    assert len(trained.defence(adjust)) - len(plain.defence(adjust)) == defence


@pytest.mark.parametrize(
    ("talent", "spends"),
    [
        ("Rise From the Waters", {"Disarm"}),
        ("Mysteries Preserved", {"Disarm"}),
        (NECTAR, set()),
        ("Path of the Body", {"Grapple", "Pin", "Throw"}),
        ("Path of the Land", {"Knock Back", "Trip", "Sweep"}),
        ("Use What You Have", {"Disarm", "Grapple", "Knock Back", "Trip"}),
    ],
)
def test_a_talent_that_trades_spends_for_dice(talent, spends):
    _, bout = both(talent, "Improvised weapon", foe=["Knife"])
    taken = ticked(improved=talent)
    assert bout.dice(adjust=taken) - bout.dice() == 2
    assert len(bout.defence(taken)) - len(bout.defence()) == 2
    assert set(bout.prices(adjust=taken)) == SOFT | spends
    assert "Injury" in bout.prices()


def test_a_veteran_is_faster_and_takes_less_stress():
    bouts = [
        ScriptedFight(person("Shotgun"), person("Club", talents=t))
        for t in ((), ("Combat Veteran",))
    ]
    assert [(bout.stress(), bout.next()[1].rank[0]) for bout in bouts] == [(2, 6), (1, 8)]


def test_flower_in_the_moonlight_surprises_with_agility():
    plain, trained = both("Flower in the Moonlight", speed=5)
    surprise = ticked("Surprise")
    assert (plain.dice(adjust=surprise), trained.dice(adjust=surprise), trained.dice()) == (6, 9, 6)


def test_many_petal_strike_is_seen_only_by_beating_it():
    plain, trained = both("Many Petal Strike")
    hidden = ticked("Disguised")
    assert plain.attack(2, [], adjust=hidden).questions == ["Does B defend?"]
    assert trained.attack(2, 2, [], adjust=hidden).questions == []
    assert trained.attack(2, 3, [], adjust=hidden).questions == ["Does B defend?"]
    assert len(trained.attack(0).rolled) == 1


@pytest.mark.parametrize("talent", ["Rise From the Waters", "Mysteries Preserved"])
@pytest.mark.parametrize(("where", "held"), [("Into A’s hand", "Sword"), ("Stowed", "Knife")])
def test_an_improved_disarm_takes_the_item(talent, where, held):
    plain, trained = both(talent, "Knife", foe=["Sword"])
    assert len(plain.attack(1, ["Disarm"])[0].kit) == 1
    trained.attack(1, ["Disarm"], where)
    assert (trained[0].weapon.name, len(trained[0].kit), trained[1].kit) == (held, 2, ())


def test_a_gun_that_is_taken_is_still_empty():
    bout = duel(talents=("Mysteries Preserved",), foe=["Pistol"]).attack(0, actor=1, target=0)
    assert bout.attack(1, ["Disarm"], "Into A’s hand")[0].empty == (bout.kit(0),)


def test_the_nectar_doubles_subdue_and_nothing_else():
    stress = [(b.stress("Subdue", "Subdue"), b.stress("Intimidate")) for b in both(NECTAR)]
    assert stress == [(3, 2), (5, 2)]


@pytest.mark.parametrize("talent", ["No Wasted Energy", "Her Focus"])
def test_a_success_buys_dice_and_a_free_success_that_can_hit(talent):
    plain, trained = both(talent)
    assert "Press" not in plain.prices()
    trained.attack(1, ["Press"]).attack(0, ["Subdue"])
    assert (len(trained.rolled[0]), trained.resilience()) == (8, 5)
    assert (trained.dice(), trained.pool().free) == (6, 0)


def test_her_conviction():
    plain, trained = both("Her Conviction", resilience=3, fortitude=3)
    assert not {"Regain Resilience", "Regain Fortitude"} & set(plain.prices())
    trained.attack(2, ["Regain Resilience", "Regain Fortitude"])
    assert (trained.resilience(0), trained[0].sheet.current_fortitude) == (5, 4)


@pytest.mark.parametrize(("things", "gain"), [([], 1), (["Exo"], 0), (["Knife"], 0)])
def test_her_skill_pierces_with_bare_hands(things, gain):
    plain, trained = both("Her Skill", *things, foe=["Modern heavy armour"])
    assert (trained.stress() - plain.stress(), trained.prices()["Injury"]) == (gain, 4 - gain)


def test_her_sword_may_be_a_gun():
    assert [bout.dice() for bout in both("Her Sword", "Rifle", signature="Rifle")] == [6, 8]


def test_blade_in_the_dark_needs_to_hear_and_works_in_smoke():
    plain, trained = (bout.correct(1, smoke=1) for bout in both("Blade in the Dark"))
    deaf = AS_OFFERED.switch("situation", "Can hear the target", False)
    assert (plain.dice(), trained.dice(), trained.dice(adjust=deaf)) == (3, 6, 3)


def test_use_what_you_are_allows_no_wound_from_an_exo():
    assert "Injury" not in duel("Exo", talents=("Use What You Are",)).prices()


@pytest.mark.parametrize(("weapon", "dice"), [("Rifle", 8), ("Spear", 8), ("Knife", 6)])
def test_a_foes_own_penalty_is_noticed(weapon, dice):
    bout = duel(talents=("Path of the Sky",), foe=[weapon])
    assert bout.attack(0, actor=1, target=0, adjust=ticked("Confined space")).dice() == dice


def test_path_of_the_land_trips_and_knocks_back_for_one_success():
    plain, trained = both("Path of the Land")
    assert "Sweep" not in plain.prices()
    trained.attack(1, ["Sweep"])
    assert (trained[1].prone, "knocked back" in trained.log) == (True, True)
    assert [trained.dice(), trained.attack(0).dice()] == [9, 8]


def growing(attacker, *things):
    return ScriptedFight(attacker, person(*things, talents=("Only Growth",)))


def test_only_growth_strikes_back_before_the_wound():
    bout = growing(person("Club"))
    bout.attack(2, ["Injury: Small rib fracture"], "Strike back", 0, ["Subdue"], "d6 1")
    assert (len(bout.rolled[1]), bout.resilience(0), bout.resilience(1)) == (6, 6, 7)
    assert bout.hurts() == ["Small rib fracture"]


@pytest.mark.parametrize(
    ("bout", "buys", "distance", "offered"),
    [
        (duel("Club"), [NOSE], "Short", False),
        (growing(person("Club")), ["Trip"], "Short", False),
        (growing(person("Rifle")), [NOSE], "Short", False),
        (growing(person("Rifle")), [NOSE], "Close", True),
    ],
)
def test_only_growth_needs_a_wound_from_within_reach(bout, buys, distance, offered):
    bout.attack(2, buys, *["d6 1"] * (NOSE in buys), distance=distance)
    assert any("strike back" in question for question in bout.questions) == offered


def test_only_growth_is_not_set_off_by_another():
    bout = growing(person("Club", talents=("Only Growth",)), "Club")
    bout.attack(2, [NOSE], "Strike back", 1, [NOSE], "d6 1", "d6 1")
    assert sum("strike back" in question for question in bout.questions) == 1
    assert bout.hurts(0) == bout.hurts(1) == ["Broken nose"]


def test_only_growth_works_bare_handed_in_a_grapple():
    bout = growing(person("Knife"), "Sword").attack(1, ["Grapple"])
    assert bout.attack(2, [NOSE], "Strike back", 0, [], "d6 1").resilience(0) == 7


def test_a_gms_own_talent_works_from_its_effects():
    own = Talent("Low blow", effects=(Effect("cheaper", 1), Effect("dice", 3, ("Attack",))))
    bout = ScriptedFight(person("Club", talents=("Low blow", "Deleted")), person(), talents=(own,))
    assert (bout.do(Ready(0, "aim")).dice(), bout.prices()["Injury"]) == (11, 1)
