"""Odds against a frame, rehearsals against only rolling their dice, and the levels of play."""

import tracemalloc
from collections import deque
from contextlib import closing
from functools import partial
from random import randint
from time import process_time

from gamemanager.app.fight.play import combat_of
from gamemanager.app.library import roster
from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.cli.main import opener
from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.tactics import PLAY_LEVELS, Orders
from gamemanager.rulesets.nights.commands.attacks import Attack, AutoFire, Grenade
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.commands.suppression import Suppress
from tests.benchmarks.measure import report, timed
from tests.rulesets.tactics import spread

FRAME = 16  # ms
PARTY = "Dana, Ilya, Ruth, Zoë"


def staged(campaign, key, *sides):
    ruleset, combat = campaign.rulebook.ruleset(key), combat_of(campaign, key)
    state = combat.fight(id="benchmark", name="", rules=campaign.rulebook.rules(ruleset))
    for number, side in enumerate(sides):
        for line in side.split(", "):
            join = roster.join(campaign, roster.read_line(campaign, line), str(number))
            state, _ = combat.resolve(join, state, GameTable())
    return Rehearsal(ruleset, state, seed="1")


def actions(key, state):
    """Every foe gets the heaviest actions of its system."""
    dana, ilya = state.fighters[:2]
    gun, grenade, foes = dana.record.inventory[0].id, ilya.record.inventory[3].id, range(4, 10)
    if key == "violence":
        dark = AS_OFFERED.add("check", "Dark", unit="Disadvantage")
        yield from (Shoot(0, foe, gun, 10, adjust=dark) for foe in foes)
        yield from (Melee(0, foe) for foe in foes)
        yield from (Shoot(5, 0, shots=10), Melee(4, 0, assistants=(5, 0)))
        yield Suppress(0, gun, tuple(foes), double=True)
        yield Throw(1, grenade, tuple((foe, "kill") for foe in foes))
    elif key == "nights":
        yield from (Attack(0, foe, weapon) for foe in foes for weapon in (gun, "bare"))
        yield Attack(0, 4, "bare", adjust=AS_OFFERED.add("pool", "A horde", 100))
        yield AutoFire(0, gun, tuple(foes))
        yield Grenade(1, grenade, tuple((foe, "Close") for foe in foes))
    else:
        yield Next()


def play(rehearsal):
    return deque(rehearsal.tallies(), 1)[0]


def only_the_dice(count):
    for _ in range(count):
        randint(1, 6)


def by_turns(rehearsal):
    """Each batch and then its dice, in CPU time, so that a busy machine slows both alike."""
    fights = dice = rolled = 0
    began = process_time()
    for tally in rehearsal.tallies():
        played = process_time()
        only_the_dice(tally.dice - rolled)
        fights, dice = fights + played - began, dice + process_time() - played
        rolled, began = tally.dice, process_time()
    return 1000 * fights, 1000 * dice


def against_the_dice(what, rehearsal, target):
    pairs = [by_turns(rehearsal) for _ in range(5)]
    report(f"{rehearsal.fights:,} fights, {what}", *zip(*pairs, strict=True), "ms", target)


def compare_levels(ruleset, fights):
    """Differences are in standard errors, so that chance alone seldom gives more than 3."""
    leads, gaps = [], []
    for name in (name for name, (rules, *_) in spread.SPREAD.items() if rules.key == ruleset.key):
        careful, reckless = spread.careful_against_reckless(name, fights)
        leads.append(spread.standard_errors(careful, reckless, fights))
        print(f"  {name}: Careful wins {careful / fights:.0%}, Reckless {reckless / fights:.0%}")
        for level in PLAY_LEVELS:
            both_ways = spread.forwards_and_backwards(name, fights, level)
            gaps.append(abs(spread.standard_errors(*both_ways, fights)))
    is_better = min(leads) > -3 and max(leads) > 3
    print(
        f"Careful's lead over Reckless: from {min(leads):.1f} to {max(leads):.1f} "
        f"(target: none under -3 and some over 3, {'met' if is_better else 'MISSED'})"
    )
    print(
        f"The most that listing the sides backwards changes: {max(gaps):.1f} "
        f"(target: under 3.5, {'met' if max(gaps) < 3.5 else 'MISSED'})"
    )


def peak(rehearsal):
    tracemalloc.start()
    play(rehearsal)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most / 1024


def run(folder, scale):
    with closing(opener().create(folder / "Rehearsal.campaign", example=True)) as campaign:
        for ruleset in campaign.rulebook.rulesets:
            print(ruleset.name)
            bestiary = "The Dead, Mi-Go, hound, augur, entropy, foreman"
            state = staged(campaign, ruleset.key, PARTY, bestiary).state
            commands = list(actions(ruleset.key, state))
            ruleset.engine.odds(commands[-1], state)  # loads icepool
            slowest = [
                max(timed(partial(ruleset.engine.odds, c, state)) for c in commands)
                for _ in range(5)
            ]
            report("The slowest odds, against a frame", slowest, [FRAME], "ms", 1)
            rehearsal = staged(campaign, ruleset.key, PARTY, "2 Legionary, foreman, hound")
            rehearsal = rehearsal._replace(fights=400 * scale)
            against_the_dice("4 against 4", rehearsal, 25)
            # Straight after, so that neither of the two pays for preparing the fight.
            many, few = (peak(rehearsal._replace(fights=n * scale)) for n in (500, 100))
            report("Peak memory, for five times the fights", [many], [few], "KB", 1.5)
            if ruleset.engine.tactics.levels:
                careful = dict.fromkeys(rehearsal.sides, Orders(level="careful"))
                against_the_dice("both sides Careful", rehearsal._replace(orders=careful), None)
                compare_levels(ruleset, (250 if ruleset.key == "nights" else 1000) * scale)
