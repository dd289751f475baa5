"""Runs the `rehearse` command, which plays a fight many times over."""

import json
import sys
from argparse import Namespace
from collections import deque
from contextlib import closing
from random import Random

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight.play import combat_of
from gamemanager.app.library import roster, search
from gamemanager.app.rehearsal.simulation import BATCH, USUAL_FIGHTS, Rehearsal
from gamemanager.app.rehearsal.verdict import verdict
from gamemanager.cli.records import printable
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.errors import Problem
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


def _prepare(campaign: Campaign, arguments: Namespace) -> Rehearsal:
    if len(arguments.side) < 2:
        raise Problem("Give --side at least twice.")
    ruleset, combat = (
        campaign.rulebook.ruleset(arguments.rules),
        combat_of(campaign, arguments.rules),
    )
    seed = new_id() if arguments.seed is None else arguments.seed
    state = combat.fight(id="rehearsal", name="", rules=campaign.rulebook.rules(ruleset))
    table = GameTable(
        source=rolling(Random(seed)), overruled=True
    )  # so that an agent can come twice
    for number, side in enumerate(arguments.side, 1):
        for name in _names(campaign, side):
            join = roster.join(campaign, roster.read_line(campaign, name), f"Side {number}")
            state, _ = combat.resolve(replace(join, warnings=()), state, table)
    rehearsal = Rehearsal(
        ruleset,
        state,
        fights=USUAL_FIGHTS if arguments.fights is None else arguments.fights,
        seed=seed,
    )
    for number, side in enumerate(arguments.side, 1):
        if f"Side {number}" not in rehearsal.sides:
            raise Problem(f"Nobody on the side “{side}” is fit to fight.")
    return rehearsal


def run(campaign: Campaign, arguments: Namespace) -> None:
    rehearsal = _prepare(campaign, arguments)
    rehearsal.check()
    for warning in rehearsal.gear_warnings:
        print(printable(f"gamemanager: warning: {warning}"), file=sys.stderr)
    if rehearsal.fights > WORTH_MORE_CORES:
        from gamemanager.app.rehearsal.workers import Workers  # slow to load

        with closing(Workers()) as workers:
            tally = deque(rehearsal.tallies(workers.play), 1)[0]
    else:
        tally = deque(rehearsal.tallies(), 1)[0]
    wins = [tally.wins[side] for side in rehearsal.sides]
    if arguments.json:
        shares = {"wins": list(map(tally.share, wins)), "margins": list(map(tally.margin, wins))}
        print(
            json.dumps(
                {"fights": tally.fights, **shares, "draws": tally.share(tally.draws)}, indent=2
            )
        )
        return
    print(verdict(rehearsal, tally))
    for side, names, count in zip(rehearsal.sides, arguments.side, wins, strict=True):
        print(f"{side} wins {tally.share(count):6.1%} ± {tally.margin(count):.1%}  {names}")
    print(f"Draws       {tally.share(tally.draws):6.1%}, in {tally.fights:,} fights")
