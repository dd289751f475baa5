"""Rehearsals: their results, their seeds and their tactics."""

from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing import active_children
from random import Random

import pytest

from gamemanager.app.fight import live_fight
from gamemanager.app.library import record_edits
from gamemanager.app.rehearsal.simulation import BATCH, ROUND_LIMIT, Rehearsal, RehearsalTally
from gamemanager.app.rehearsal.verdict import verdict
from gamemanager.app.rehearsal.workers import Workers
from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.tactics import Orders, SimulatedFight
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands.attacks import Attack, AutoFire, Grenade
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.profiles import SHEET, ViolenceSheet
from gamemanager.rulesets.violence.model.stat_block import Harm, HarmResponse, StatBlock
from tests.rulesets.infinitas.scripted_contest import person as contender
from tests.rulesets.nights.scripted_fight import fast, slow
from tests.rulesets.violence.scripted_fight import monster, person
from tests.support import BUILT_INS, record, shipped_rules

MONSTERS = [each for each in BUILT_INS.records.values() if each.kind == "monster"]
EACH_SYSTEM = pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.key)
IMMUNE = dict.fromkeys(
    ("shot", "melee", "explosive"), Harm(HarmResponse("ignore"), HarmResponse("ignore"))
)
GHOST = SHEET.put(
    Character(name="Ghost", kind="monster"), ViolenceSheet(block=StatBlock(harm=IMMUNE))
)


def staged(ruleset, *sides, fights=20, **orders):
    """The sides are A, B, C..., and the orders are A's."""
    combat, table = ruleset.combat, GameTable(source=rolling(Random(1)), overruled=True)
    state = combat.fight(id="test", name="", rules=shipped_rules(ruleset))
    for side, characters in zip("ABC", sides, strict=False):
        for character in characters:
            state, _ = combat.resolve(Join(character, side), state, table)
    return Rehearsal(ruleset, state, {"A": Orders(**orders)}, fights, "1")


def result(rehearsal, *play):
    return list(rehearsal.tallies(*play))[-1]


def near(tally, count, chance):
    return abs(tally.share(count) - chance) < 1.5 * tally.margin(count)


@pytest.fixture
def commands_of(monkeypatch):
    """Plays a rehearsal, and gives the first fighter's commands with the state before each."""
    done, do = [], SimulatedFight.do

    def watched(fight, command):
        before = fight.state
        do(fight, command)
        if getattr(command, "actor", None) == 0:
            done.append((command, before))

    def play(rehearsal, *kinds):
        done.clear()
        result(rehearsal)
        return [each for each in done if not kinds or isinstance(each[0], kinds)]

    monkeypatch.setattr(SimulatedFight, "do", watched)
    return play


def kinds(done):
    return {type(command) for command, _ in done}


@pytest.mark.parametrize(
    ("ours", "theirs", "chance"),
    [([contender(1)], [contender(0)], 0.8058), ([contender(points=2)] * 2, [contender()], 0.6419)],
)
def test_the_exact_infinitas_contests(ours, theirs, chance):
    tally = result(staged(INFINITAS, ours, theirs, fights=4000))
    assert near(tally, tally.wins["A"], chance)
    assert (tally.draws, tally.deaths.total()) == (0, 0)


def test_an_even_unarmed_duel():
    tally = result(staged(VIOLENCE, [person()], [person()], fights=4000))
    assert near(tally, tally.wins["A"], 0.3819) and near(tally, tally.wins["B"], 0.3819)
    assert near(tally, tally.draws, 0.2361)
    assert tally.rounds == {1: 4000}
    assert tally.wipe_outs["A"] == tally.fates[0, 1] == tally.wins["B"] + tally.draws
    assert near(tally, tally.deaths["A"], 0.6181 * 0.35)  # Down with one Injury dies on 14+


def test_a_seed_gives_the_same_result_here_and_on_any_number_of_workers():
    cast = [fast("Service pistol", "Knife"), slow("Sword")]
    rehearsals = [staged(each, cast, MONSTERS[:2], fights=2 * BATCH + 7) for each in RULESETS]
    here = [result(each) for each in rehearsals]
    for count in (1, 2):
        with closing(Workers(count)) as workers:
            assert [result(each, workers.play) for each in rehearsals] == here
    assert not active_children()
    assert result(rehearsals[0]._replace(seed="2")) != here[0]


def test_abandoned_workers_stop_in_the_middle_of_a_run():
    endless = staged(VIOLENCE, [GHOST] * 10, [GHOST] * 10, fights=200)
    with closing(Workers(1)) as workers:
        result(staged(VIOLENCE, [person()], [person()]), workers.play)
        workers.abandon()
        with pytest.raises(BrokenProcessPool):
            result(endless, workers.play)
    assert not active_children()


@EACH_SYSTEM
def test_a_fight_goes_the_same_way_watched_or_not(example, monkeypatch, ruleset):
    party = [record(example, name) for name in ("Dana Okafor", "Ilya Brandt", "Legionary")]
    rehearsal = staged(ruleset, party, MONSTERS[:3])
    unwatched = result(rehearsal)
    monkeypatch.setattr("gamemanager.core.combat.tactics._SimulatedTable.watched", True)
    assert result(rehearsal) == unwatched


def test_it_fills_in_a_batch_at_a_time():
    rehearsal = staged(INFINITAS, [contender()], [contender()], fights=2 * BATCH + 1)
    assert [tally.fights for tally in rehearsal.tallies()] == [BATCH, 2 * BATCH, 2 * BATCH + 1]


def test_a_fight_that_nobody_can_win_is_a_draw_at_the_limit():
    rehearsal = staged(VIOLENCE, [GHOST], [GHOST], fights=3)
    tally = result(rehearsal)
    assert (tally.draws, tally.rounds) == (3, {ROUND_LIMIT: 3})
    assert verdict(rehearsal, tally).startswith("A stalemate")


@pytest.mark.parametrize(
    ("wins", "deaths", "wipe_outs", "begins"),
    [
        (95, 5, 5, "An easy fight"),
        (95, 20, 5, "A tense fight"),
        (95, 40, 5, "A costly win"),
        (50, 40, 50, "A toss-up"),
        (2, 90, 98, "A massacre"),
        (2, 10, 10, "A rout"),
    ],
)
def test_the_verdict(wins, deaths, wipe_outs, begins):
    tally = RehearsalTally(100)
    tally.wins.update(A=wins, B=100 - wins)
    tally.deaths["A"], tally.wipe_outs["A"] = deaths, wipe_outs
    assert verdict(staged(VIOLENCE, [person()], [person()]), tally).startswith(begins)


def test_it_needs_two_sides_and_a_fight():
    for rehearsal in (staged(VIOLENCE, [person()]), staged(VIOLENCE, [GHOST], [GHOST], fights=0)):
        with pytest.raises(Problem):
            result(rehearsal)


@EACH_SYSTEM
def test_the_number_of_one_foe_can_be_varied(ruleset):
    rehearsal = staged(ruleset, [person()], [monster("Black Hound")] * 2 + [monster("Mi-Go")])
    for number in (1, 2, 5):
        varied = rehearsal.with_number(1, number)
        names = [fighter.record.name for fighter in varied.cast]
        assert (names.count("Black Hound"), len(names)) == (number, number + 2)
        assert result(varied).fights == 20


@pytest.mark.parametrize("name", ["Cold Storage", "The Spice Dock", "Over the Rooftops"])
def test_no_record_changes(example, name):
    encounter, rows = record(example, name), dict(example.index)
    state, _ = live_fight.opening_state(example, encounter)
    rehearsal = Rehearsal(example.rulebook.ruleset(encounter.ruleset), state, fights=20)
    before = repr(state)
    assert result(rehearsal).fates.total()
    assert (dict(example.index), repr(state)) == (rows, before)


@EACH_SYSTEM
def test_a_fight_under_way_is_taken_up_where_it_stands(ruleset):
    rehearsal = staged(ruleset, [fast("Sword")] * 2, [slow("Sword")] * 2)
    state, _ = ruleset.combat.resolve(Next(), rehearsal.state, GameTable(source=rolling(Random(1))))
    tally = result(rehearsal._replace(state=state))
    assert tally.rounds.total() == 20 and min(tally.rounds) >= 1 and tally.wins.total()


@EACH_SYSTEM
@pytest.mark.parametrize("side", "BC")
def test_it_waits_for_reinforcements(ruleset, side):
    rehearsal = staged(ruleset, [fast("Sword")], [slow()])
    late = Join(fast("Sword"), side, "6", template=True, arrives=4)
    table = GameTable(source=rolling(Random(1)), overruled=True)
    state, _ = ruleset.combat.resolve(late, rehearsal.state, table)
    assert result(rehearsal._replace(state=state)).wins[side] >= 17


@EACH_SYSTEM
def test_anybody_can_fight_anybody(campaign, ruleset):
    chance = Random(1)
    agents = record_edits.rolled_agents(campaign, 12, chance)
    npcs = [record_edits.roll_npc(campaign, n % 3, chance) for n in range(9)]
    gear = [each.name for each in BUILT_INS.records.values() if each.kind in ("weapon", "shield")]
    armed = [person(*gear[n::10], name=f"Bearer {n}") for n in range(10)]
    matches = [(chance.sample(agents, 3), [each] * 2) for each in MONSTERS]
    matches += [([one], [other]) for one in MONSTERS for other in MONSTERS]
    matches += [(agents[n::3], npcs[n::3], armed[n::3]) for n in range(3)]
    matches += [([each], [chance.choice(npcs)]) for each in armed]
    for sides in matches:
        orders = {"focus": chance.random() < 0.5, "rounds_at_range": chance.choice((0, 2))}
        tally = result(staged(ruleset, *sides, fights=3, burst=chance.choice((1, 30)), **orders))
        assert tally.rounds.total() == 3 and max(tally.rounds) <= ROUND_LIMIT


@EACH_SYSTEM
def test_a_side_that_flees_is_seldom_wiped_out(ruleset):
    sides = [slow("Knife")] * 4, [fast("Sword")] * 4
    if ruleset is INFINITAS:  # equals all fall in the same round
        sides = [contender(points=1), contender(points=5)], [contender(4)]
    stay, flee = (result(staged(ruleset, *sides, fights=30, flee_at=at)) for at in (0, 1))
    assert flee.wipe_outs["A"] < stay.wipe_outs["A"] / 2


def test_an_empty_gun_is_reloaded(commands_of):
    done = commands_of(staged(VIOLENCE, [person("Revolver")], [GHOST], burst=4, rounds_at_range=5))
    assert [getattr(command, "shots", Reload) for command, _ in done[:4]] == [4, 2, Reload, 4]


def test_the_best_gun_is_used(commands_of):
    rehearsal = staged(VIOLENCE, [person("Service pistol", "Assault rifle")], [person()])
    used = {
        state.fighters[0].arm(shot.weapon).name for shot, state in commands_of(rehearsal, Shoot)
    }
    assert used == {"Assault rifle"}


def test_bullets_are_not_wasted_on_hounds(commands_of):
    hunter, hound = person("Assault rifle", "Sword"), monster("Black Hound")
    assert kinds(commands_of(staged(VIOLENCE, [hunter], [hound]))) == {Melee}
    shots = commands_of(staged(VIOLENCE, [hunter], [hound, person()]), Shoot)
    assert {shot.target for shot, _ in shots} == {2}


@pytest.mark.parametrize(("ruleset", "blow"), [(VIOLENCE, Melee), (NIGHTS, Attack)])
def test_nobody_closes_in_during_the_rounds_at_range(commands_of, ruleset, blow):
    for rounds in (0, 2):
        done = commands_of(staged(ruleset, [fast("Sword")], [slow()], rounds_at_range=rounds), blow)
        assert min(state.round for _, state in done) == rounds + 1


@pytest.mark.parametrize(("ruleset", "shot"), [(VIOLENCE, Shoot), (NIGHTS, Attack)])
def test_focused_fire_goes_to_the_weakest(commands_of, ruleset, shot):
    weakest = slow(attributes=(1, 1, 4, 4)) if ruleset is NIGHTS else person(hurt=2)
    sides = [fast("Service pistol")], [slow(), weakest, slow()]
    for focus, targets in ((True, {2}), (False, {1, 2, 3})):
        done = commands_of(staged(ruleset, *sides, focus=focus, rounds_at_range=1, burst=1), shot)
        assert {command.target for command, state in done if state.round == 1} == targets


@pytest.mark.parametrize(("ruleset", "throw"), [(VIOLENCE, Throw), (NIGHTS, Grenade)])
def test_grenades_go_first_unless_they_are_forbidden(commands_of, ruleset, throw):
    sides = [fast("Service pistol", "Frag grenade")], [slow()] * 2
    assert isinstance(commands_of(staged(ruleset, *sides, rounds_at_range=1))[0][0], throw)
    without = kinds(commands_of(staged(ruleset, *sides, grenades=False)))
    assert without and throw not in without


def test_under_1001_nights_they_aim_auto_fire_and_reload(commands_of):
    sides = [fast("Vulcan Scorpion pistol", skills={"Ranged": 5})], [slow("Battle exo")] * 3
    assert kinds(commands_of(staged(NIGHTS, *sides, rounds_at_range=5))) >= {AutoFire, Handle}
    single = kinds(commands_of(staged(NIGHTS, *sides, rounds_at_range=5, burst=1)))
    assert single >= {Ready, Attack} and AutoFire not in single
