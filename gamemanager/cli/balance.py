"""Runs the `balance` command, which finds how many of one foe give a wanted risk."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import search
from gamemanager.app.rehearsal.balancing import Balancer, leeway
from gamemanager.app.rehearsal.risk import risk_kinds, usual_risk_kind
from gamemanager.app.rehearsal.simulation import USUAL_FIGHTS, Rehearsal
from gamemanager.app.rehearsal.variations import MOST_FOES, Foes, RosterChange, Variation
from gamemanager.app.rehearsal.verdict import verdict
from gamemanager.app.rehearsal.workers import Workers
from gamemanager.cli import rehearse
from gamemanager.cli.records import printable
from gamemanager.core.combat.commands import MOST_COMBATANTS
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import FIGHTING_KINDS
from gamemanager.core.text import listed, shortened
from gamemanager.core.value import replace


def _varied(campaign: Campaign, base: Rehearsal, name: str) -> Foes:
    """Finds the foe whom `--vary` names. A whole name is never taken for a part of another."""
    last = [fighter for fighter in base.cast if fighter.side == base.sides[-1]]
    ids, rows = {f.record.id for f in last}, campaign.index.of_kinds(FIGHTING_KINDS)
    meant = search.exactly_named(rows, name) or search.by_name(rows, name)
    if not (name.strip() and (found := [row for row in meant if row.id in ids])):
        there = shortened(listed(dict.fromkeys(f.record.title for f in last)), 120)
        raise Problem(f"“{name}” is not on the last side, which has {there}.")
    row = found[0] if len(found) == 1 else search.one_named(found, name)
    return Foes(row.id, base.sides[-1], row.name, sum(f.record.id == row.id for f in last))


def _show_progress(text: str) -> None:
    """Rewrites one line of a terminal. A script that reads stderr is given none of it."""
    if sys.stderr.isatty():
        print(f"\r{printable(text):70.70}\r", end="", file=sys.stderr, flush=True)


def run(campaign: Campaign, arguments: Namespace) -> None:
    if not 0 <= arguments.risk <= 1:
        raise Problem(
            f"--risk must be from 0 to 1, such as 0.2 for 20%, and not {arguments.risk:g}."
        )
    joins, seed = rehearse.read_sides(campaign, arguments), rehearse.seed_of(arguments)

    def changed(change: RosterChange) -> Rehearsal:
        counts = {foes.key: str(foes.number) for foes in change}
        recounted = []
        for join in joins:
            key = (join.record.id, join.side)
            recounted.append(replace(join, count=counts.get(key, join.count)))
            if key in counts:
                counts[key] = "0"  # for a name that is given twice
        return rehearse.staged(campaign, arguments, recounted, seed)._replace(fights=USUAL_FIGHTS)

    base = changed(())
    foes = _varied(campaign, base, arguments.vary)
    rehearse.print_warnings(base)
    most = min(MOST_FOES, MOST_COMBATANTS - len(base.state.fighters) + foes.number)
    rosters = [(foes._replace(number=number),) for number in range(1, most + 1)]
    kind = usual_risk_kind(base)
    try:
        with closing(Workers()) as workers:
            balancer = Balancer(
                base,
                changed,
                kind,
                arguments.risk,
                workers.play,
                lambda doing, change: _show_progress(f"{doing} {change[0]}…"),
            )
            change, risk, tally = balancer.nearest(Variation(rosters, min(foes.number, most) - 1))
    except KeyboardInterrupt:
        raise Problem("Stopped.") from None
    finally:
        _show_progress("")
    if arguments.json:
        found = {"count": change[0].number, "risk": risk.chance, "margin": risk.margin}
        print(json.dumps(found, indent=2))
        return
    chance = f"the chance that {risk_kinds(base)[kind]} is {risk.chance:.1%} ± {risk.margin:.1%}"
    print(printable(f"Against {change[0]}, {chance}."))
    if abs(risk.chance - arguments.risk) > leeway(arguments.risk):
        print(f"No number from 1 to {most} gives {percent(arguments.risk)}. This is the nearest.")
    print(verdict(base, tally))
