"""The list and generate commands."""

import json
from argparse import ArgumentParser, Namespace
from random import Random

from gamemanager.app import library, search
from gamemanager.app.campaign import Campaign, decode
from gamemanager.core.errors import Problem
from gamemanager.core.records import CHARACTER_KINDS, ITEM_KINDS, Record

KINDS = (*CHARACTER_KINDS, *ITEM_KINDS)
MOST_AGENTS = 100_000


def add_list(parser: ArgumentParser) -> None:
    parser.add_argument("--kind", type=str.lower, choices=KINDS, help="only records of this kind")
    parser.add_argument("--json", action="store_true", help="print an array of objects")
    parser.set_defaults(run=_list)


def add_generate(parser: ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default 1)")
    parser.add_argument("--seed", metavar="S", help="the same seed rolls the same agents")
    parser.set_defaults(run=_generate)


def _list(campaign: Campaign, arguments: Namespace) -> None:
    kinds = [arguments.kind] if arguments.kind else KINDS
    found = [decode(row) for kind in kinds for row in search.of_kinds(campaign, [kind])]
    if arguments.json:
        objects = [
            {"name": r.name, "kind": r.kind, "notes": r.notes, "tags": r.tags}
            | campaign.rulebook.facts(r)
            for r in found
        ]
        print(json.dumps(objects, indent=2))
    else:
        for record in found:
            _print(campaign, record)


def _generate(campaign: Campaign, arguments: Namespace) -> None:
    if not 1 <= arguments.count <= MOST_AGENTS:
        raise Problem(f"--count must be from 1 to {MOST_AGENTS:,}.")
    for agent in library.roll_agents(campaign, arguments.count, Random(arguments.seed)):
        _print(campaign, agent)


def _print(campaign: Campaign, record: Record) -> None:
    print(f"{record.kind:8} {record.title:32} {campaign.rulebook.summary(record).line}".rstrip())
