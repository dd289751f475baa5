"""Plays short fights that hold every command of each rule system between them."""

from random import Random

from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.fight.play import CommandRunner
from gamemanager.core.combat.commands import Correct, End, Join, Leave, Next, Remark
from gamemanager.core.combat.conditions import Impose, Lift
from gamemanager.core.combat.group_commands import Hide, Several, Together
from gamemanager.core.combat.positions import SetPosition
from gamemanager.core.combat.state import Condition
from gamemanager.core.combat.ways_out.commands import Surprise
from gamemanager.core.errors import Problem
from gamemanager.core.value import document, replace
from gamemanager.rulesets.infinitas.combat import commands as infinitas
from gamemanager.rulesets.infinitas.combat.contest import Stance
from tests.rulesets.nights import test_random_fights as nights
from tests.rulesets.random_goals import goal_candidates
from tests.rulesets.random_items import item_candidates
from tests.rulesets.random_specials import special_candidates
from tests.rulesets.random_states import state_candidates
from tests.rulesets.violence import test_random_fights as violence
from tests.support import record

# Infinitas has no attack to make together, and neither cover nor range.
IMPOSSIBLE = {("infinitas", Together), ("infinitas", SetPosition)}
MOST_TRIES, MOST_FIGHTS = 60, 8


class _Trial(CommandRunner):
    def _keep(self, action, progress):
        """Nothing is stored."""


def _nights_candidates(fight, chance):
    """Dice seldom set anybody alight or hold them, so the GM may."""
    who, holder = chance.sample(fight.state.fighters, 2)
    caught = Correct(who.id, document(replace(who, burning=1, held_by=holder.id)))
    return [*nights.candidates(fight.state, chance), *[caught] * 8]


def _infinitas_candidates(fight, chance):
    state, combat = fight.state, fight.combat
    who = chance.choice(state.fighters).id
    return [
        infinitas.Adjust(((who, Stance(way="Weapon", equipment=1, presets=("Dusk",))),)),
        infinitas.TakeSides(((who, "Turncoats"),)),
        infinitas.Withdraw(who),
        infinitas.Kill(who, "Zoë"),
        infinitas.RollAlone(who, "Unarmed", against=1),
        *item_candidates(combat, state, who, chance),
        *special_candidates(fight.ruleset, state, who),
        *goal_candidates(combat, state, who, chance),
        *state_candidates(combat, state, chance),
    ]


OWN_CANDIDATES = {
    "violence": violence.candidates,
    "nights": _nights_candidates,
    "infinitas": _infinitas_candidates,
}


def _candidates(fight, chance):
    own, who = OWN_CANDIDATES[fight.ruleset.key](fight, chance), chance.choice(fight.state.fighters)
    return [
        *own,
        Remark("2d6+1"),
        Impose((who.id,), Condition("Dazed", value=-1, rounds=9)),
        Lift((who.id,), "Dazed"),
        Hide((who.id,)),
        Several((document(Remark("Rain")), document(Remark("Thunder")))),
        Correct(who.id, document(replace(who, name=f"{who.name} Jr"))),
        *(Together(document(each)) for each in own if each.target_id is not None),
        Join(record(fight.campaign, "Black Hound"), "Latecomers"),
        Leave((who.id,)),
        *[Next()] * 3,
    ]


def _make(fight, command, seed):
    chance = Random(seed)
    fight.do(command, by_hand=True)
    while fight.waiting:
        fight.answer(nights.answer(fight, chance))


def _way_to_one_of(wanted, fight, chance, most_steps):
    """Plays at random on a copy, and returns the steps if they come to a wanted command."""
    trial, steps = _Trial(fight.campaign, fight.ruleset.key, chance), []
    trial.state = fight.state
    for _ in range(most_steps):
        offered = _candidates(trial, chance)
        first = [each for each in offered if type(each) in wanted]
        chance.shuffle(offered)
        command = next(each for each in (*first, *offered) if not trial.objection(each))
        steps.append((command, chance.random()))
        try:
            _make(trial, *steps[-1])
        except Problem:  # it was refused after a roll
            return []
        if type(command) in wanted:
            return steps
    return []


def begun(campaign, encounter, chance):
    fight = LiveFight(campaign, start(campaign, encounter), chance)
    _make(fight, Surprise((len(fight.state.fighters) - 1,)), 0)
    _make(fight, Next(), 0)
    return fight


def play_every_command(campaign, encounter, chance):
    """Plays as few fights as it takes, each to its end."""
    key = encounter.ruleset
    commands = campaign.rulebook.ruleset(key).combat.commands
    wanted = {each for each in commands if (key, each) not in IMPOSSIBLE} - {Surprise, Next, End}
    for _ in range(MOST_FIGHTS):
        fight, tries = begun(campaign, encounter, chance), 0
        while wanted and tries < MOST_TRIES:
            steps = _way_to_one_of(wanted, fight, chance, 1 + tries // 5)
            tries = 0 if steps else tries + 1
            for command, seed in steps:
                _make(fight, command, seed)
                wanted.discard(type(command))
        _make(fight, End(), 0)
        if not wanted:
            return fight
    raise AssertionError(f"Add {sorted(c.__name__ for c in wanted)} to the candidates for {key}.")


def leave_half_answered(campaign, encounter, chance):
    """Leaves a fight in an action that has had one answer and waits for another."""
    fight = begun(campaign, encounter, chance)
    for _ in range(1000):
        if not fight.objection(command := chance.choice(_candidates(fight, chance))):
            cursor = fight.row.cursor
            fight.do(command, by_hand=True)
            if fight.waiting:
                fight.answer(nights.answer(fight, chance))
            if fight.waiting:
                return fight.keep_typed(("4",))
            fight.rewind(cursor)
    raise AssertionError(f"No action under {encounter.ruleset} asks twice.")
