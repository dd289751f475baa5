from gamemanager.app.fight import aftermath
from gamemanager.app.library import pass_time
from gamemanager.core.combat.commands import End, Next
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.time.game_time import DAY
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.infinitas.combat.commands import Adjust
from gamemanager.rulesets.infinitas.combat.contest import Stance
from gamemanager.rulesets.infinitas.sheet import Preset
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands.attacks import Attack
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import Skill
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, WoundSuggestion
from tests.app.builders import enrol, house_rule, prepare, run, story
from tests.rulesets.nights.scripted_fight import Answers
from tests.support import play, record


def close(fight, dice=""):
    play(fight, End(), dice)
    aftermath.write_back(fight)


def test_one_roster_runs_under_every_system(campaign):
    ann = enrol(campaign, "Ann", "Sword", "Mail shirt")
    encounter = prepare(campaign, "Ann", "Black Hound", "Black Hound")
    systems = [("violence", ""), ("violence", PSEUDOHISTORICAL), ("nights", ""), ("infinitas", "")]
    for ruleset, variant in systems:
        state = run(campaign, encounter, ruleset=ruleset, variant=variant).state
        assert isinstance(state, campaign.rulebook.ruleset(ruleset).combat.fight)
        assert state.variant == variant
        assert [(fighter.name, fighter.side) for fighter in state.fighters] == [
            ("Ann", "Agents"),
            ("Black Hound 1", "Opposition"),
            ("Black Hound 2", "Opposition"),
        ]
        assert state.fighters[0].record.inventory == ann.inventory


def test_a_fight_under_way_keeps_its_rules(campaign, restart):
    enrol(campaign, "Ann", "Revolver")
    enrol(campaign, "Bo", kind="npc")
    encounter = prepare(campaign, "Ann", "Bo")
    under_way = run(campaign, encounter)
    house_rule(campaign, VIOLENCE, down_on=15)
    under_way = restart(under_way)
    fights = (under_way, run(under_way.campaign, encounter))
    for fight in fights:
        play(fight, Shoot(0, 1, fight.state.fighters[0].arms[0].id), "d20 16; d20 12")
    assert [fight.state.fighters[1].down for fight in fights] == [True, False]


def test_a_contest_under_way_keeps_its_presets_and_stances(campaign, restart):
    enrol(campaign)
    enrol(campaign, "Bo", kind="npc")
    fight = run(campaign, prepare(campaign, "Ann", "Bo", ruleset="infinitas"))
    play(fight, Adjust(((0, Stance(presets=("Fear",))),)))
    house_rule(campaign, INFINITAS, presets=(Preset("Fear", -5),))
    fight = restart(fight)
    play(fight, Next(), "d6 4, 2")
    assert [fighter.last for fighter in fight.state.fighters] == [3, 2]


def test_one_agent_through_three_systems_and_a_month_of_rest(campaign, reopen):
    house_rule(campaign, VIOLENCE, wounds=(WoundSuggestion("Gash", "melee", 14),), days_to_train=30)
    ann = enrol(campaign, "Ann", "Knife", skills=(Skill("Latin", in_training=True),))
    enrol(campaign, "Bo", "Knife", kind="npc")
    encounter = prepare(campaign, "Ann", "Bo")

    contest = run(campaign, encounter, ruleset="infinitas")
    for _ in range(2):
        play(contest, Next(), "d6 1, 6")
    assert contest.state.sides == ["Opposition"]
    close(contest)
    assert not campaign.index[ann.id].ailing

    brawl = run(campaign, encounter, ruleset="nights")
    stab = Attack(1, 0, brawl.state.fighters[1].weapon.id)
    for command, answers in (
        (stab, Answers(1, [])),
        (Afflict((0,), shock=3, wound="Injury: Broken nose"), Answers("d6 2")),
    ):
        brawl.do(command, by_hand=True)
        while brawl.waiting:
            brawl.answer(answers(brawl.waiting.prompt))
    close(brawl)
    body = NIGHTS.sheet.of(record(campaign, "Ann"))
    assert (body.current_resilience, body.current_fortitude, len(body.hurts)) == (7, 5, 1)

    duel = run(campaign, encounter)
    play(duel, Melee(1, 0), "d12 12, 1")
    close(duel, "d20 13")
    campaign = reopen(campaign)
    wounds = campaign.rulebook.summary(record(campaign, "Ann")).wounds
    assert {wound.split(",")[0] for wound in wounds} == {
        *("Critically Injured", "Gash", "Broken nose", "Resilience 7 of 8", "Fortitude 5 of 8")
    }

    month = ElapsedTime(30 * DAY, resting=True)
    (threatened,) = pass_time.plan(campaign, month, {}).undecided
    pass_time.apply(campaign, month, {threatened.key: "treat"})
    campaign = reopen(campaign)
    ann = record(campaign, "Ann")
    assert campaign.rulebook.summary(ann).wounds == ("Fortitude 6 of 8",)
    assert VIOLENCE.sheet.of(ann).skills == (Skill("Latin"),)
    assert [text.split(".")[0] for text in story(campaign)] == [
        *("Pier (Infinitas)", "Pier (1001 Nights)", "Pier (Violence)", "1 month of rest")
    ]
