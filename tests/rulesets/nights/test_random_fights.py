"""Seeded fights of random legal actions, choices and spends."""

from random import Random

from msgspec.structs import replace

from gamemanager.app.fight import live_fight as fights
from gamemanager.app.fight.play import CommandRunner
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import Correct, End, Join, Leave, Next, Remark
from gamemanager.core.combat.conditions import Impose, Lift
from gamemanager.core.combat.group_commands import Hide, Several, Together
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.prompts import ChoicePrompt, Picks, RollPrompt, SuccessCount
from gamemanager.core.combat.state import Condition
from gamemanager.core.combat.ways_out.commands import Surprise
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.value import document
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.combat.turns import Declare, HandOver, NightsReorder, Wait
from gamemanager.rulesets.nights.commands import skill_actions
from gamemanager.rulesets.nights.commands.attacks import (
    Attack,
    AutoFire,
    Grenade,
    SuppressLocations,
)
from gamemanager.rulesets.nights.commands.gm_actions import Afflict, ChooseAmmunition, Darkness
from gamemanager.rulesets.nights.commands.simple_actions import HANDLING, Handle, Ready, Reposition
from gamemanager.rulesets.nights.model.rules import DISTANCES
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.rulesets.nights.scripted_fight import COMBAT, RULES, built, person
from tests.rulesets.random_goals import assert_goals_sound, goal_candidates
from tests.rulesets.random_items import assert_items_conserved, item_candidates
from tests.rulesets.random_specials import assert_specials_sound, special_candidates, with_specials
from tests.rulesets.random_states import state_candidates
from tests.support import BUILT_INS

ITEMS = [record for record in BUILT_INS.records.values() if record.kind != "monster"]
MONSTERS = [record for record in BUILT_INS.records.values() if record.kind == "monster"]
GUNS = [built("Pistol", "Thermal"), built("Carbine", "Accelerator"), "Legionary Carbine Dayal-3"]
ARMS = ["Spear", "Knife", built("Whip", "Energy", ("Fire 1",)), *GUNS]
GRENADES = [item for item in ITEMS if item.name.endswith("grenade")]
SEEDS, STEPS = 10, 70


def somebody(chance, name):
    things = (chance.choice(ARMS), chance.choice(GRENADES), *chance.sample(ITEMS, 3))
    made = person(
        *things,
        kind=chance.choice(["agent", "npc"]),
        attributes=(5, 5, 3, 3),
        speed=chance.randint(1, 2),
        talents=tuple(talent.name for talent in chance.sample(RULES.talents, 6)),
    )
    return replace(made, name=name)


def tweaked(offers, chance):
    adjust = AS_OFFERED
    for offer in offers:
        for modifier in offer.modifiers:
            if chance.random() < 0.1:
                adjust = adjust.switch(offer.roll, modifier.key, not modifier.on)
    return adjust


def candidates(state, chance):
    pick, fighters = chance.choice, state.fighters
    me = pick(fighters) if state.turn is None or chance.random() < 0.1 else fighters[state.turn]
    foe, skill = pick(fighters), pick(RULES.skills).name
    kit, held = pick([*me.kit, me.weapon]).id, me.weapon.id
    alight = next((f for f in fighters if f.burning), foe)
    some = tuple(f.id for f in chance.sample(fighters, 2))
    mends = pick(["Resilience", "Fortitude", *(hurt.id for hurt in foe.sheet.hurts)])
    moving = pick(["move", "cover", "prone", "stand", "release"])
    return [
        *[Attack(me.id, foe.id, pick([held, kit, "bare"]), pick(DISTANCES), me.actions < 2)] * 8,
        *[Next(), AutoFire(me.id, held, some), SuppressLocations(me.id, held, some[:1])] * 4,
        *[Grenade(me.id, kit, tuple((who, pick(DISTANCES[:2])) for who in some))] * 3,
        *[Ready(me.id, pick(["aim", "defend", "overwatch"]))] * 2,
        Reposition(me.id, moving, pick(RULES.covers), chance.random() < 0.3),
        Handle(me.id, pick(list(HANDLING)), kit),
        Declare(((pick([me, foe]).id, skill),)),
        skill_actions.SkillRoll(actor=me.id, skill=skill, cost=chance.randint(0, 3)),
        *[
            skill_actions.Aid(actor=me.id, target=foe.id, mends=mends),
            skill_actions.BreakFree(actor=me.id, skill=pick(skill_actions.ESCAPES)),
            skill_actions.Douse(actor=me.id, patient=alight.id),
            skill_actions.Unjam(actor=me.id, weapon=held),
            Darkness(pick(["empty", "jam", "other", "gain"]), foe.id, 3, "An omen"),
        ]
        * 3,
        Correct(me.id, document(replace(me, jammed=() if me.weapon.natural else (held,)))),
        Attack(me.id, foe.id, held, as_before=True),
        HandOver(foe.id),
        Wait(me.id, skill),
        Afflict((foe.id,), 0, 10),
        *item_candidates(COMBAT, state, me.id, chance),
        *special_candidates(NIGHTS, state, me.id),
        *goal_candidates(COMBAT, state, me.id, chance),
        *state_candidates(COMBAT, state, chance),
        ChooseAmmunition(me.id, kit, "Vulcan"),
        skill_actions.Spot(actor=me.id, target=foe.id),
        Afflict((foe.id,), 1, 1, pick(["", "Injury", "Critical"])),
        Correct(foe.id, document(replace(foe, sheet=foe.sheet.with_resilience(9)))),
        pick([Leave((foe.id,)), Join(pick(MONSTERS), "Late"), Remark("2d6")]),
        Together(document(Attack(me.id, foe.id, held, pick(DISTANCES)))),
        pick(
            [
                Impose(some, Condition("Dazed", value=-1, until="end", of=foe.id)),
                Lift(some, "Dazed"),
            ]
        ),
        pick(
            [
                Hide(some) if foe.id % 2 else Several((document(Hide(some)),) * 2),
                NightsReorder(foe.id, pick([-1, 1])),
            ]
        ),
    ]


def answer(fight, chance):
    prompt = fight.waiting.prompt
    if isinstance(prompt, RollPrompt):
        counting = prompt.most_successes and chance.random() < 0.5
        most = min(4, prompt.most_successes)
        return SuccessCount(chance.randint(0, most)) if counting else prompt.rolled(chance)
    if isinstance(prompt, ChoicePrompt):
        offers = prompt.offers(AS_OFFERED) if prompt.offers else ()
        option = chance.choice([prompt.options[0], *prompt.options])
        return Picks((option.key,), tweaked(offers, chance))
    if prompt.prayer and chance.random() < 0.3:
        return Picks(("pray",))
    bought = []
    for purchase in chance.choices(prompt.purchases.items, k=8) if prompt.purchases else ():
        if not prompt.objection([*bought, purchase.key]):
            bought.append(purchase.key)
    assert sum(prompt.purchase(key).cost for key in bought) <= prompt.budget
    assert all(map(plain, fight.preview(Picks(tuple(bought)))))
    return Picks(tuple(bought))


def assert_sound(before, state):
    assert len(set(state.acted)) == len(state.acted)
    assert state.darkness_points >= 0
    assert_specials_sound(state)
    assert_goals_sound(COMBAT, state)
    if any(map(state.able, state.fighters)):
        assert state.able(state.fighters[state.turn])
    for was, now in zip(before.fighters, state.fighters, strict=False):
        if state.round == before.round:
            assert now.actions <= was.actions
            assert now.actions + now.overwatch <= was.actions + was.overwatch
    for fighter in state.fighters:
        sheet = fighter.sheet
        assert 0 <= fighter.actions <= 3 and 0 <= fighter.overwatch <= 2 and fighter.defends >= 0
        assert 0 <= sheet.current_resilience <= sheet.total_resilience
        assert 0 <= sheet.current_fortitude <= sheet.total_fortitude
        assert len({hurt.id for hurt in sheet.hurts}) == len(sheet.hurts)
        assert all(kit.count >= 0 for kit in fighter.kit)
        if fighter.held_by is None:
            assert not fighter.pinned
        else:
            assert fighter.held_by != fighter.id and state.able(state.fighters[fighter.held_by])
        assert COMBAT.particulars(state, fighter)
    assert len(COMBAT.standings(state)) == len(state.present)


def prepared(campaign, chance):
    encounter = Encounter(name="Brawl", ruleset="nights")
    cast = [with_specials(somebody(chance, name), chance) for name in "ABCDE"]
    for member in cast:
        encounter = roster.add(encounter, member)
    campaign.commit("Prepare", [*cast, encounter])
    return encounter


def step(fight, chance, unplayed=()):
    """Make one legal command, and return its kind."""
    state = fight.state
    command = next(legal(fight, chance, unplayed))
    assert len(command.outlook(state)) == 2
    fight.do(command, by_hand=True)
    while fight.waiting:
        fight.answer(answer(fight, chance))
    assert_sound(state, fight.state)
    assert_items_conserved(state, fight.state, isinstance(command, Grenade))
    return type(command)


def legal(fight, chance, unplayed):
    """Some commands are seldom legal, so one not yet played is taken when it is."""
    state = fight.state
    for command in candidates(state, chance) if state.round else ():
        if type(command) in unplayed and not fight.objection(command):
            yield command
    while True:
        command = chance.choice(candidates(state, chance)) if state.round else Next()
        if hasattr(command, "adjust") and not fight.objection(command):
            command = replace(command, adjust=tweaked(command.offers(state), chance))
        if not fight.objection(command):
            yield command


def condition(sheet):
    return sheet.current_resilience, sheet.current_fortitude, sheet.hurts


class Unsaved(CommandRunner):
    def _keep(self, action, trial):
        assert not any("overrules" in plain(line) for line in trial.table.lines)


def test_random_fights_use_every_command_and_stay_sound(campaign):
    made = {End, Surprise}
    for chance in map(Random, range(SEEDS)):
        fight = Unsaved(campaign, "nights", chance)
        fight.state, _ = fights.opening_state(campaign, prepared(campaign, chance))
        fight.do(Surprise((chance.randrange(5),)))
        for _ in range(STEPS):
            made.add(step(fight, chance, set(COMBAT.commands) - made))
        fight.do(End())
        for fighter in fight.state.fighters[:5]:
            written, _ = COMBAT.write_back(fight.state, fighter, fighter.joined_as)
            assert condition(SHEET.of(written)) == condition(fighter.sheet)
    assert made == set(COMBAT.commands)


def test_a_random_fight_undoes_exactly(campaign, reopen):
    chance = Random(1)
    fight = fights.LiveFight(campaign, fights.start(campaign, prepared(campaign, chance)), chance)
    states = [fight.state]
    for _ in range(STEPS):
        step(fight, chance)
        states.append(fight.state)
    fight = fights.LiveFight(reopen(campaign), fight.row.id, chance)
    for state in reversed(states[:-1]):
        fight.undo()
        assert fight.state == state
    for state in states[1:]:
        fight.redo()
        assert fight.state == state
