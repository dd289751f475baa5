"""Whose dice are asked for, in each mode and each rule system."""

import re
from random import Random

import pytest

from gamemanager.app.fight import live_fight
from gamemanager.app.fight.play import CommandRunner
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import End, Join, Next, Remark
from gamemanager.core.combat.rolls.prompts import Faces, RollPrompt
from gamemanager.core.combat.whose_dice import MOST_EXCEPTIONS, WhoseDice
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.combat.commands import RollAlone, Withdraw
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from tests.app.builders import enrol, prepare, run
from tests.rulesets.nights import test_random_fights as nights
from tests.rulesets.violence import test_random_fights as violence
from tests.support import Script, record

PLAYERS = WhoseDice("players")
# How each roll's own words name whoever should roll it, apart from the owner that it is given.
ROLLER = re.compile(
    r"(?:Initiative|Melee|Injury Check|Check|Dodge|The round,|Time away|.* table.*) for (?P<a>.+)"
    r"|Does (?P<b>.+) live\?|(?:Suppressing fire|Fire) on (?P<c>.+)"
    r"|(?!The blast)(?P<d>.+), to hit .+"
    r"|(?!Special action)(?P<e>[^:]+): (?!\w+ to (?:live|heal)$).+"
)
GMS_OWN = ("Number of", "Free roll", "Whose bullet", "The opposing roll")


class Unsaved(CommandRunner):
    def _keep(self, action, progress):
        pass


def candidates(system, fight, chance):
    if system == "violence":
        return [*violence.candidates(fight, chance), Remark("2d6")]
    if system == "nights":
        return nights.candidates(fight.state, chance)
    who = chance.choice(fight.state.fighters).id
    newcomer = Join(record(fight.campaign, "Black Hound"), chance.choice("XY"), "1d2")
    returns = Withdraw(who, chance.random() < 0.5)
    return [Next(), Next(), RollAlone(who, "Unarmed", against=1), newcomer, returns]


def opening(system, campaign, chance):
    if system == "nights":
        return nights.prepared(campaign, chance)
    encounter = replace(record(campaign, "Cold Storage"), ruleset=system)
    return roster.add(encounter, record(campaign, "Mi-Go"))


def made_and_asked(fight, command, chance, rolled):
    """Plays one command, and returns the rolls that the program made and those it asked for."""
    asked = []
    rolled.clear()
    fight.do(command)
    while fight.waiting:
        prompt, fighters = fight.waiting.prompt, fight.waiting.so_far.fighters
        if not isinstance(prompt, RollPrompt):
            fight.answer(nights.answer(fight, chance))
            continue
        group, known = fight.asked_rolls
        form = [each for each, faces in zip(group.rolls, known, strict=True) if faces is None]
        assert form[0] is prompt
        for place, each in enumerate(group.rolls):
            terms = group.terms(place, known) if group.terms else each.terms and each.terms()
            for bar in terms.odds.bars if terms and terms.odds else ():
                assert sum(part.chance for part in bar.slices) == pytest.approx(1)
        assert all(each.owner < len(fighters) for each in form)
        asked += form
        fight.answer(*(Faces(tuple(chance.randint(1, n) for n in each.sides)) for each in form))
    return list(rolled), asked


@pytest.mark.parametrize("system", ["violence", "nights", "infinitas"])
def test_exactly_the_players_rolls_are_asked_for(example, monkeypatch, system):
    rolled, roll, counts = [], RollPrompt.rolled, [0, 0, 0]
    monkeypatch.setattr(RollPrompt, "rolled", lambda p, c: (rolled.append(p), roll(p, c))[1])
    for chance in map(Random, range(7)):
        fight = Unsaved(example, system, chance)
        fight.whose_dice = lambda: PLAYERS
        fight.state, _ = live_fight.opening_state(example, opening(system, example, chance))
        for step in range(41):
            command = End() if step == 40 else Next()
            while 0 < step < 40 and fight.objection(
                command := chance.choice(candidates(system, fight, chance))
            ):
                pass
            made, asked = made_and_asked(fight, command, chance, rolled)
            fighters = fight.state.fighters
            agents = {each.id for each in fighters if each.record.kind == "agent"}
            assert all(each.owner in agents for each in asked)
            assert not any(each.owner in agents for each in made)
            counts[0], counts[1] = counts[0] + len(made), counts[1] + len(asked)
            for each in made + asked:
                if each.label.startswith(GMS_OWN):
                    assert each.owner is None
                elif found := ROLLER.fullmatch(each.label):
                    owner, named = fighters[each.owner], found[found.lastgroup]
                    assert named == owner.name or named.startswith(f"{owner.group} ×"), each.label
                    counts[2] += 1
    assert min(counts) > 20, counts


def mixed(fight, whose=PLAYERS):
    fight.whose_dice = lambda: whose
    return fight


def begun(campaign, *names, ruleset="violence"):
    enrol(campaign, "Ann", "Service pistol", "Frag grenade")
    enrol(campaign, "Bo", "Service pistol", kind="npc")
    fight = run(campaign, prepare(campaign, "Ann", "Bo", *names, ruleset=ruleset))
    fight.do(Next())
    return fight


def owners(fight, command, dice):
    """Types in the dice, and returns the first word of each roll with the id of its owner."""
    fight.do(command, by_hand=True, overruled=True)
    found = []
    with Script(dice) as script:
        while fight.waiting:
            found.append((fight.waiting.prompt.label.split()[0], fight.waiting.prompt.owner))
            fight.answer(script(fight.waiting.prompt))
    return found


def test_the_shooter_rolls_to_hit_and_the_target_makes_the_injury_check(campaign):
    fight = begun(campaign)
    gun, grenade = (arm.id for arm in fight.state.fighters[0].arms)
    shot = owners(fight, Shoot(0, 1, gun, 2), "d20 20; d2 1; d20 1")
    assert shot == [("Ann,", 0), ("Shots", 0), ("Injury", 1)]
    for weapon, thrower in ((grenade, 0), ("", None)):
        blast = owners(fight, Throw(0, weapon, ((1, "shrapnel"),)), "d6 1; d20 1")
        assert blast == [("Injuries", thrower), ("The", thrower)]


def test_a_player_rolls_for_the_time_that_they_have_to_live(campaign):
    fight = mixed(begun(campaign, ruleset="nights"))
    fight.do(Afflict((1,), 0, wound="Critical: Head trauma"))
    assert not fight.waiting
    fight.do(Afflict((0,), 0, wound="Critical: Head trauma"))
    assert fight.waiting.prompt.label == "Head trauma: minutes to live"


@pytest.mark.parametrize(
    ("whose", "asked"),
    [
        (WhoseDice(is_chosen=False), ["Ann"]),
        (PLAYERS, ["Ann"]),
        (WhoseDice("all"), ["Ann", "Bo"]),
        (WhoseDice("rolled"), []),
    ],
)
def test_a_death_roll_is_made_for_a_player_only_if_the_gm_chose_that(campaign, whose, asked):
    fight = begun(campaign)
    owners(fight, Melee(0, 1), "d12 7, 8")
    mixed(fight, whose).do(End())
    for name in asked:
        assert fight.waiting.prompt.label == f"Does {name} live?"
        assert fight.waiting.prompt.terms().needs == "Dies if the die shows 14 or more"
        fight.answer(Faces((13,)))
    assert fight.state.over
    assert not any(each.dead for each in fight.state.fighters if each.name in asked)


def test_what_was_rolled_beside_a_players_die_survives_a_restart_and_going_back(campaign, reopen):
    for name, kind in (("Ann", "agent"), ("Bo", "npc"), ("Cy", "agent"), ("Di", "npc")):
        enrol(campaign, name, kind=kind)
    encounter = prepare(campaign, "Ann", "Bo", "Cy", "Di")
    fight = mixed(run(campaign, encounter))
    fight.do(Next())
    names, known = fight.asked_rolls.group.names, fight.asked_rolls.known
    assert [n for n, faces in zip(names, known, strict=True) if not faces] == ["Ann", "Cy"]
    fight = mixed(live_fight.LiveFight(reopen(campaign), fight.row.id, Random(7)))
    assert fight.asked_rolls.known == known
    with pytest.raises(Problem, match="cannot show 21"):
        fight.answer(Faces((3,)), Faces((21,)))
    fight.answer(Faces((3,)))
    fight.back()
    assert fight.asked_rolls.known == known
    fight.answer(Faces((3,)), Faces((4,)))
    expected = {n: faces[0] for n, faces in zip(names, known, strict=True) if faces}
    found = {each.name: each.initiative for each in fight.state.fighters}
    assert found == expected | {"Ann": 3, "Cy": 4}
    fight.undo()
    assert (fight.state.round, fight.waiting) == (0, None)


def test_a_setting_follows_an_individual_to_the_next_fight_and_tells_copies_apart(example):
    first, second = (run(example, record(example, "Cold Storage")).state for _ in range(2))
    dana, hound, other = (first.fighters[n] for n in (0, 4, 5))
    assert (hound.name, other.name) == ("Black Hound 1", "Black Hound 2")
    whose = PLAYERS.setting(first, dana, False).setting(first, hound, True)
    assert [whose.types(first, n) for n in (0, 1, 4, 5, None)] == [False, True, True, False, False]
    assert [whose.types(second, n) for n in (0, 1, 4)] == [False, True, False]
    assert whose.setting(first, dana, True).setting(first, hound, False) == PLAYERS
    full = WhoseDice("players", dict.fromkeys(map(str, range(MOST_EXCEPTIONS)), True))
    kept = full.setting(first, dana, False).exceptions
    assert len(kept) == MOST_EXCEPTIONS and "0" not in kept and dana.record.id in kept
