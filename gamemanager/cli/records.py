"""Runs the `list` and `generate` commands, and selects records for the others."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from random import Random

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.library import record_edits, search
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import kinds_where
from gamemanager.core.records.record_types import Page, Record

LISTED_KINDS = kinds_where(lambda kind: kind.command_line == "listed")
NAMED_ONLY_KINDS = kinds_where(lambda kind: kind.command_line == "by name")
KIND_CHOICES = kinds_where(lambda kind: kind.command_line in ("listed", "by kind"))
MOST_AGENTS = 100_000


def add_list(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kind", type=str.lower, choices=KIND_CHOICES, help="only records of this kind"
    )
    parser.add_argument("--json", action="store_true", help="print an array of objects")
    parser.set_defaults(run=_list, name=())


def add_generate(parser: ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default 1)")
    parser.add_argument("--seed", metavar="S", help="the same seed rolls the same agents")
    parser.set_defaults(run=_generate)


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kind", type=str.lower, choices=KIND_CHOICES, help="only records of this kind"
    )
    parser.add_argument(
        "--name", action="append", default=[], help="a record or encounter; may be repeated"
    )


def selected(campaign: Campaign, arguments: Namespace) -> list[IndexEntry]:
    kinds = [arguments.kind] if arguments.kind else LISTED_KINDS
    rows = [row for kind in kinds for row in campaign.index.of_kinds([kind])]
    if not arguments.name:
        return rows
    rows += [] if arguments.kind else campaign.index.of_kinds(NAMED_ONLY_KINDS)
    return [row for name in arguments.name for row in search.all_named(rows, name)]


def readable_or_warn(campaign: Campaign, rows: list[IndexEntry]) -> list[Record]:
    skipped: list[str] = []
    found = list(campaign.readable(rows, skipped))
    for name in skipped:
        print(printable(f"gamemanager: warning: “{name}” cannot be read."), file=sys.stderr)
    return found


def printable(text: str) -> str:
    """Returns the text on one line, without any control character that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def _list(campaign: Campaign, arguments: Namespace) -> None:
    found = readable_or_warn(campaign, selected(campaign, arguments))
    if arguments.json:
        objects = [
            {"name": r.name, "kind": r.kind, "notes": r.notes, "tags": r.tags}
            | campaign.rulebook.facts(r)
            | _links(campaign, r)
            for r in found
        ]
        print(json.dumps(objects, indent=2))
    else:
        for record in found:
            _print(campaign, record)


def _links(campaign: Campaign, record: Record) -> dict[str, object]:
    if not isinstance(record, Page):
        return {}
    from gamemanager.app.notebook import links  # not needed to start

    names = [each.name for each in links.linked_from(campaign, record)]
    return {"tags": campaign.index[record.id].tags, "links": names}


def _generate(campaign: Campaign, arguments: Namespace) -> None:
    if not 1 <= arguments.count <= MOST_AGENTS:
        raise Problem(f"--count must be from 1 to {MOST_AGENTS:,}.")
    for agent in record_edits.roll_agents(campaign, arguments.count, Random(arguments.seed)):
        _print(campaign, agent)


def _print(campaign: Campaign, record: Record) -> None:
    line = campaign.rulebook.summary(record).line
    print(printable(f"{record.kind:8} {record.title:32} {line}").rstrip())
