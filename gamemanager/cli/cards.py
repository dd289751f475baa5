"""Runs the `cards` command, which prints stat cards to a PDF."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.cli.records import add_selection, readable_or_warn, selected
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.printing.paper_layout import PAPERS, SIZES, PaperLayout
from gamemanager.rulesets import RULESETS


def add(parser: ArgumentParser) -> None:
    keys = [ruleset.key for ruleset in RULESETS]
    parser.add_argument("out", type=Path, metavar="OUT.pdf")
    add_selection(parser)
    parser.add_argument("--rules", type=str.lower, choices=keys, default=keys[0])
    parser.add_argument("--size", type=str.lower, choices=SIZES, default="poker")
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="the default follows the locale"
    )
    parser.add_argument(
        "--backs", action="store_true", help="add backs, for flipping on the long edge"
    )
    parser.set_defaults(run=_run)


def _run(campaign: Campaign, arguments: Namespace) -> None:
    from gamemanager.app.printouts import print_subjects, record_cards  # not needed to start

    rows = readable_or_warn(campaign, selected(campaign, arguments))
    ruleset = campaign.rulebook.ruleset(arguments.rules)
    cards = [
        record_cards.card(campaign, ruleset, s.record)
        for s in print_subjects.subjects(campaign, (r.id for r in rows))
    ]
    if not cards:
        raise Problem("There is nothing of that kind to print.")

    # Imported here, so that the other commands need no Qt.
    from gamemanager.gui import preflight

    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    preflight.check()
    from gamemanager.printing import output
    from gamemanager.printing.pages import PageBuilder

    with output.without_a_window():
        paper, backs = arguments.paper or output.usual_paper(), arguments.backs
        layout = PaperLayout(
            size=SIZES[arguments.size], paper=paper, backs="long" if backs else "none"
        )
        builder = PageBuilder(layout, campaign.picture)
        for warning in builder.warnings(cards):
            print(f"gamemanager: warning: {warning}", file=sys.stderr)
        output.write_pdf(arguments.out, paper, builder.pages(cards))
    print(f"Wrote {counted(len(cards), 'record')} to {arguments.out}")
