"""Runs the `rehearse` command, which plays a fight many times over."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from random import Random

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import roster, search
from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.rehearsal.simulation import BATCH, USUAL_FIGHTS, Rehearsal
from gamemanager.app.rehearsal.verdict import verdict
from gamemanager.cli.records import printable
from gamemanager.core.combat.commands import Join
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.goals.commands import SetGoals
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import HIGHEST_NUMBER, Goal, GoalSet
from gamemanager.core.records.kinds import FIGHTING_KINDS
from gamemanager.core.value import new_id, replace

WORTH_MORE_CORES = 10 * BATCH


def _names(campaign: Campaign, side: str) -> list[str]:
    """Splits a side at its commas, but for those inside a name such as “Voll, the elder”."""
    rows, parts, names = campaign.index.of_kinds(FIGHTING_KINDS), side.split(","), []

    def is_one_name(size: int) -> bool:
        name = roster.split_line(campaign, ",".join(parts[:size]))[1]
        return bool(search.exactly_named(rows, name))

    while parts:
        size = next(filter(is_one_name, range(len(parts), 1, -1)), 1)
        names.append(",".join(parts[:size]))
        del parts[:size]
    return [name for name in names if name.strip()]


def read_sides(campaign: Campaign, arguments: Namespace) -> list[Join]:
    if len(arguments.side) < 2:
        raise Problem("Give --side at least twice.")
    return [
        replace(roster.join(campaign, roster.read_line(campaign, name), f"Side {n}"), warnings=())
        for n, side in enumerate(arguments.side, 1)
        for name in _names(campaign, side)
    ]


def seed_of(arguments: Namespace) -> str:
    return new_id() if arguments.seed is None else str(arguments.seed)


def staged(
    campaign: Campaign, arguments: Namespace, commands: Sequence[Command], seed: str
) -> Rehearsal:
    """Sets up a fight under `--rules`, and checks that each `--side` has somebody in it."""
    ruleset = campaign.rulebook.ruleset(arguments.rules)
    state = ruleset.combat.fight(id="rehearsal", name="", rules=campaign.rulebook.rules(ruleset))
    table = GameTable(source=rolling(Random(seed)), overruled=True)  # an agent may come twice
    for command in commands:
        state, _ = ruleset.combat.resolve(command, state, table)
    rehearsal = Rehearsal(ruleset, state, seed=seed)
    for number, side in enumerate(arguments.side, 1):
        if f"Side {number}" not in rehearsal.sides:
            raise Problem(f"Nobody on the side “{side}” is fit to fight.")
    return rehearsal


def print_warnings(rehearsal: Rehearsal) -> None:
    for warning in rehearsal.warnings:
        print(printable(f"gamemanager: warning: {warning}"), file=sys.stderr)


def _of_sides(campaign: Campaign, arguments: Namespace) -> Rehearsal:
    commands: list[Command] = [*read_sides(campaign, arguments)]
    if arguments.hold is not None:
        if not 1 <= arguments.hold <= HIGHEST_NUMBER:
            raise Problem(f"--hold must be from 1 to {HIGHEST_NUMBER} rounds.")
        hold = Goal(kind="hold", number=arguments.hold)
        commands.append(SetGoals(GoalSet(side="Side 1", goals=(hold,))))
    return staged(campaign, arguments, commands, seed_of(arguments))


def _of_encounter(campaign: Campaign, arguments: Namespace) -> Rehearsal:
    if arguments.side or arguments.hold is not None:
        raise Problem("An encounter has its own sides and goals, so leave out --side and --hold.")
    row = search.one_named(campaign.index.of_kinds(["encounter"]), arguments.encounter)
    return PreparedEncounter(campaign, row.id).rehearsal()._replace(seed=seed_of(arguments))


def _names_on(rehearsal: Rehearsal, side: str) -> str:
    numbers = Counter(fighter.record.title for fighter in rehearsal.cast if fighter.side == side)
    return printable(", ".join(name if n == 1 else f"{n} {name}" for name, n in numbers.items()))


def run(campaign: Campaign, arguments: Namespace) -> None:
    prepare = _of_sides if arguments.encounter is None else _of_encounter
    fights = USUAL_FIGHTS if arguments.fights is None else arguments.fights
    rehearsal = prepare(campaign, arguments)._replace(fights=fights)
    rehearsal.check()
    print_warnings(rehearsal)
    if rehearsal.fights > WORTH_MORE_CORES:
        from gamemanager.app.rehearsal.workers import Workers  # slow to load

        with closing(Workers()) as workers:
            tally = rehearsal.played(workers.play)
    else:
        tally = rehearsal.played()
    sides = rehearsal.sides
    wins = [tally.wins[side] for side in sides]
    if arguments.json:
        found = {
            "fights": tally.fights,
            "wins": list(map(tally.share, wins)),
            "margins": list(map(tally.margin, wins)),
            "draws": tally.share(tally.draws),
            "deaths": [tally.share(tally.deaths[side]) for side in sides],
        }
        print(json.dumps(found, indent=2))
        return
    print(printable(verdict(rehearsal, tally)))
    members = arguments.side or [_names_on(rehearsal, side) for side in sides]
    for side, names, count in zip(sides, members, wins, strict=True):
        share = f"{tally.share(count):6.1%} ± {tally.margin(count):.1%}"
        print(f"{printable(side)} wins {share}  {names}")
    print(f"Draws       {tally.share(tally.draws):6.1%}, in {tally.fights:,} fights")
