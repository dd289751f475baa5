"""Special actions, and conditions that modify rolls against their bearer, in every rule system."""

from random import Random

import pytest

from gamemanager.app.fight import live_fight as fights
from gamemanager.app.fight import player_view, special_tables
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import Correct, Next
from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.group_commands import Hide
from gamemanager.core.combat.logs import transcript
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.modifiers import Adjustments
from gamemanager.core.combat.rolls.prompts import DECLINE, ChoicePrompt, Picks
from gamemanager.core.combat.special import offering
from gamemanager.core.combat.state import Condition
from gamemanager.core.combat.whose_dice import WhoseDice
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records.goals import TaskCheck
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import Carried, Character, Encounter, RandomTable
from gamemanager.core.records.special_actions import ActionResult, RollChange, SpecialAction
from gamemanager.core.value import document, replace
from gamemanager.rulesets.infinitas.combat.commands import Adjust
from gamemanager.rulesets.infinitas.combat.contest import Stance
from gamemanager.rulesets.nights.commands.attacks import Attack
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet
from gamemanager.rulesets.violence.commands.melee import Melee
from tests.support import Script, chance_of, record

SYSTEMS = ["violence", "nights", "infinitas"]
SHAKEN = ActionResult(kind="condition", name="Shaken", own=RollChange(-1), rounds=2)
HOWL = SpecialAction(
    name="Howl", targets="foes", checks={"violence": TaskCheck("", 12)}, results=(SHAKEN,), uses=1
)
HAG, ANN, BO = range(3)


def begun(campaign, ruleset, *actions, armour=""):
    """The Hag, whose turn it is, against Ann and Bo. Ann wears the armour."""
    worn = (Carried(item=record(campaign, armour), equipped=True),) if armour else ()
    cast = [
        Character(name="Hag", kind="npc", special_actions=actions),
        Character(name="Ann", kind="agent", inventory=worn),
        Character(name="Bo", kind="agent"),
    ]
    cast = [SHEET.put(c, NightsSheet(skills={"Athletics": 2 - n})) for n, c in enumerate(cast)]
    encounter = Encounter(name="Brawl", ruleset=ruleset)
    for member in cast:
        encounter = roster.add(encounter, member)
    campaign.commit("Prepare", [*cast, encounter])
    fight = fights.LiveFight(campaign, fights.start(campaign, encounter), Random(3))
    if ruleset != "infinitas":
        play(fight, Next(), "d20 20, 10, 5" if ruleset == "violence" else "")
    return fight


def play(fight, command, dice=""):
    """Types in the scripted dice, and declines any prayer."""
    with Script(dice) as script:
        fight.do(command, by_hand=True)
        while fight.waiting:
            prompt = fight.waiting.prompt
            fight.answer(Picks((DECLINE,)) if isinstance(prompt, ChoicePrompt) else script(prompt))


def offered(fight):
    def tables(action):
        return special_tables.copies(fight.campaign, action)

    rules = fight.ruleset.engine.specials
    return offering.prepared(rules, fight.combat, fight.state, HAG, None, tables)


def usable(fight):
    return [command for command in offered(fight) if offering.is_usable(command, fight.state)]


def last_lines(fight):
    return fight.log(fight.row.cursor, fight.row.cursor)[0]


def told(fight):
    return "\n".join(map(plain, last_lines(fight)))


def odds(fight, command):
    return fight.ruleset.engine.odds(command, fight.state)


def pool(fight, who, skill, sixes=0, more=0):
    count = fight.state.fighters[who].sheet.dice(skill, fight.state.rules) + more
    return "d6 " + ", ".join(["6"] * sixes + ["1"] * (count - sixes)), count


def test_everyone_checks_against_12_or_has_a_disadvantage_for_two_rounds(campaign):
    fight = begun(campaign, "violence", HOWL)
    (howl,) = offered(fight)
    (bar,) = odds(fight, howl).bars
    assert (bar.title, chance_of(bar, "Fails")) == ("Each of them", pytest.approx(0.6))
    play(fight, howl, "d20 12, 13")
    assert [f.conditions for f in fight.state.fighters] == [
        (),
        (Condition("Shaken", 0, "Disadvantage", "rounds", 2),),
        (),
    ]
    assert "Hag uses Howl on Ann and Bo (house). 0 of 1 use left." in told(fight)


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_uses_run_out_and_undo_restores_them(campaign, reopen, ruleset):
    fight = begun(campaign, ruleset, replace(HOWL, test="none"))
    before, (howl,) = fight.state, usable(fight)
    play(fight, howl)
    fight = fights.LiveFight(reopen(campaign), before.id, Random(1))
    assert usable(fight) == []
    refusal = fight.objection(howl)
    assert isinstance(refusal, Refusal) and "Hag has none left" in str(refusal)
    fight.undo()
    assert fight.state == before and usable(fight) == [howl]


@pytest.mark.parametrize("ruleset", ["nights", "infinitas"])
def test_an_action_without_a_limit_still_has_a_cost(campaign, ruleset):
    fight = begun(campaign, ruleset, replace(HOWL, test="none", uses=0))
    (howl,) = offered(fight)
    play(fight, howl)
    assert isinstance(fight.objection(howl), Refusal) and not usable(fight)
    assert fight.state.fighters[ANN].conditions[0].value == {"nights": -2, "infinitas": -1}[ruleset]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_only_the_players_are_asked_for_dice_and_a_hidden_user_stays_hidden(campaign, ruleset):
    fight = begun(campaign, ruleset, HOWL)
    fight.do(Hide((HAG,)))
    fight.whose_dice, owners = lambda: WhoseDice("players"), []
    fight.do(offered(fight)[0])
    while fight.waiting:
        prompt = fight.waiting.prompt
        if isinstance(prompt, ChoicePrompt):
            fight.answer(Picks((DECLINE,)))
        else:
            owners.append(prompt.owner)
            fight.answer(prompt.typed(" ".join("1" for _ in prompt.sides)))
    assert owners == [ANN, BO]
    seen = repr((player_view.order(fight), player_view.last_rolls(fight)))
    assert "Shaken" in seen and "Hag" not in seen and "Howl" not in seen


def test_violence_harm_is_an_injury_check_that_armour_lowers(campaign):
    burn = ActionResult(kind="harm", name="Acid burn")
    spit = SpecialAction(name="Spit", targets="foes", test="attack", results=(burn,))
    fight = begun(campaign, "violence", spit, armour="Modern heavy armour")
    rules, (command,) = fight.state.rules, offered(fight)
    assert chance_of(odds(fight, command).bars[0], "Hit") == pytest.approx(0.25)
    play(fight, command, "d20 16, 20; d20 13, 10")  # a hardsuit takes 4 from Ann's 13
    _, ann, bo = fight.state.fighters
    assert ([each.name for each in ann.sheet.injuries], ann.down) == (["Acid burn"], False)
    assert (bo.sheet.injuries, bo.down, fight.state.rules) == ((), True, rules)


def test_nights_stress_is_lessened_by_armour_and_shock_is_not(campaign):
    results = (
        ActionResult(kind="harm", amounts={"nights": "2"}),
        ActionResult(kind="shock", amounts={"nights": "d3"}),
    )
    wail = replace(HOWL, checks={"nights": TaskCheck("Insight", -1)}, results=results)
    fight = begun(campaign, "nights", wail, armour="Modern heavy armour")
    before, (command,) = fight.state.fighters, offered(fight)
    fails, count = pool(fight, ANN, "Insight", more=-1)
    assert chance_of(odds(fight, command).bars[0], "Fails") == pytest.approx((5 / 6) ** count)
    play(fight, command, f"{fails}; {pool(fight, BO, 'Insight', 1, -1)[0]}; d3 2")
    lost = [
        (
            was.sheet.current_resilience - now.sheet.current_resilience,
            was.sheet.current_fortitude - now.sheet.current_fortitude,
        )
        for was, now in zip(before, fight.state.fighters, strict=True)
    ]
    assert lost == [(0, 0), (1, 2), (0, 0)]


def test_a_nights_attack_rolls_its_injury_on_the_table(campaign):
    bite = SpecialAction(name="Bite", test="attack", results=(ActionResult(kind="wound"),))
    fight = begun(campaign, "nights", bite)
    play(fight, offered(fight)[0], f"{pool(fight, HAG, 'Ranged', 1)[0]}; d3 2; d6 5; d6 3")
    assert [each.name for each in fight.state.fighters[ANN].sheet.hurts] == ["Broken nose"]


def test_in_infinitas_a_tie_resists_and_harm_costs_points(campaign):
    fight = begun(campaign, "infinitas", replace(HOWL, results=(ActionResult(kind="harm"),)))
    (command,) = offered(fight)
    assert chance_of(odds(fight, command).bars[0], "Fails") == pytest.approx(15 / 36)
    play(fight, command, "d6 4, 3; d6 4, 4")
    assert [each.lost for each in fight.state.fighters] == [0, 1, 0]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_table_is_rolled_with_its_dice_and_its_other_tables(campaign, ruleset):
    birds = RandomTable(name="Birds", rows=(RandomRow(low=1, high=1, text="crows"),))
    rows = (
        RandomRow(low=1, high=3, text="1d4 [[Birds]] %%are spies%%"),
        RandomRow(low=4, high=6, text="Rain"),
    )
    omens = RandomTable(name="Omens", dice="d6", rows=rows, no_repeats=True)
    campaign.commit("Tables", [birds, omens])
    result = ActionResult(kind="table", table=omens.id, name="Omens")
    fight = begun(campaign, ruleset, replace(HOWL, test="none", results=(result,)))
    play(fight, offered(fight)[0], "d6 2; d4 3; d6 1")  # Bo's row has been drawn
    assert "Ann, Omens: 3 crows\n" in told(fight) and "Bo, Omens: Rain" in told(fight)
    assert [line.tone for line in last_lines(fight) if "spies" in plain(line)] == [transcript.ASIDE]
    fight.undo()
    campaign.commit("Trash", [replace(omens, trashed=True)])
    play(fight, offered(fight)[0])
    assert "The table “Omens” is not in the library." in told(fight)


def test_an_action_needs_its_owner_and_a_target(campaign):
    fight = begun(campaign, "violence", HOWL)
    (howl,) = offered(fight)
    with pytest.raises(Problem, match="Choose whom Howl is used on"):
        fight.do(replace(howl, targets=()))
    with pytest.raises(Problem, match="Ann has no special action called Howl"):
        fight.do(replace(howl, actor=ANN))


def test_violence_attacks_count_their_targets_condition_until_it_is_switched_off(campaign):
    fight = begun(campaign, "violence", SpecialAction(test="attack"))
    fight.do(Impose((ANN,), Condition("Marked", against_unit="Advantage")))
    assert "Ann: Marked, Advantage on rolls against them, until it is removed." in told(fight)
    (shot,) = offered(fight)
    off = replace(shot, adjust=Adjustments().switch(f"hit {ANN}", "against Marked", False))
    assert [odds(fight, each).lead.chance for each in (shot, off)] == pytest.approx([0.425, 0.25])
    fight.do(Impose((ANN,), Condition("Marked", against=4)))
    assert Melee(HAG, ANN).bonuses(fight.state) == (4, 0)
    assert Melee(ANN, HAG).bonuses(fight.state) == (0, 4)
    bar = odds(fight, Melee(HAG, ANN)).bars[0]
    assert bar.slices[0].chance == pytest.approx(0.5417, abs=1e-4)
    off = Adjustments().switch("attacker", "against Marked", False)
    assert Melee(HAG, ANN, adjust=off).bonuses(fight.state) == (0, 0)


def test_nights_attacks_count_their_targets_condition_until_it_is_switched_off(campaign):
    fight = begun(campaign, "nights")
    attack = Attack(HAG, ANN, fight.state.fighters[HAG].weapon.id)
    plain_odds, count = odds(fight, attack), len(attack.blow(fight.state).pool.sides)
    fight.do(Impose((ANN,), Condition("Marked", against=2)))
    assert len(attack.blow(fight.state).pool.sides) == count + 2
    assert odds(fight, attack).lead.chance > plain_odds.lead.chance
    off = replace(attack, adjust=Adjustments().switch("pool", "against Marked", False))
    assert odds(fight, off) == plain_odds


def test_infinitas_foes_count_a_condition_once_until_it_is_switched_off(campaign):
    fight = begun(campaign, "infinitas")
    even = odds(fight, Next())
    fight.do(Impose((ANN, BO), Condition("Marked", against=2)))
    assert odds(fight, Next()) != even
    play(fight, Next(), "d6 3, 4, 4")
    assert [(f.last, f.lost) for f in fight.state.fighters] == [(5, 0), (4, 1), (4, 1)]
    fight.do(Adjust(((HAG, Stance(ignored=("against Marked",))),)))
    assert odds(fight, Next()) == even


def test_targets_with_different_chances_have_a_bar_each(campaign):
    fight = begun(campaign, "violence", HOWL)
    fight.do(Impose((BO,), Condition("Blessed", 2)))
    bars = odds(fight, offered(fight)[0]).bars
    assert {bar.title: chance_of(bar, "Fails") for bar in bars} == pytest.approx(
        {"Ann": 0.6, "Bo": 0.5}
    )


def test_in_a_nights_tie_its_harm_waits_for_the_end_of_the_moment(campaign):
    crush = ActionResult(kind="harm", amounts={"nights": "20"})
    fight = begun(campaign, "nights", SpecialAction(test="none", results=(crush,)))
    hag, ann, _ = fight.state.fighters
    fight.do(Correct(ANN, document(replace(ann, rank=hag.rank))))
    play(fight, offered(fight)[0])
    ann = fight.state.fighters[ANN]
    assert ann.sheet.broken and fight.state.able(ann)
