"""Runs the `cards` command, which prints stat cards to a PDF."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.cli.records import add_selection, readable_or_warn, selected
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.printing.paper_layout import PAPERS, SIZES, PaperLayout
from gamemanager.rulesets import RULESETS

if TYPE_CHECKING:  # sheets are not needed to start
    from gamemanager.core.sheet_content import Printout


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
    from gamemanager.app.library import variants  # not needed to start
    from gamemanager.app.printouts import print_subjects, record_cards

    rows = readable_or_warn(campaign, selected(campaign, arguments))
    ruleset = campaign.rulebook.ruleset(arguments.rules)
    played = variants.in_campaign(campaign, ruleset)
    cards = [
        record_cards.card(campaign, ruleset, s.record, played)
        for s in print_subjects.subjects(campaign, (r.id for r in rows))
    ]
    if not cards:
        raise Problem("There is nothing of that kind to print.")
    layout = PaperLayout(size=SIZES[arguments.size], backs="long" if arguments.backs else "none")
    write_pdf(campaign, arguments, layout, cards)
    print(f"Wrote {counted(len(cards), 'record')} to {arguments.out}")


@contextmanager
def ready_to_print(arguments: Namespace) -> Iterator[str]:
    """Starts Qt with no window, and yields the paper to print on."""
    # Imported here, so that the other commands need no Qt.
    from gamemanager.gui import preflight

    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    preflight.check()
    from gamemanager.printing import output

    with output.without_a_window():
        yield arguments.paper or output.usual_paper()


def write_pdf(
    campaign: Campaign, arguments: Namespace, layout: PaperLayout, printouts: Sequence["Printout"]
) -> None:
    """Writes cards or sheets to the file, and on the paper, that the arguments name."""
    with ready_to_print(arguments) as paper:
        from gamemanager.printing import output
        from gamemanager.printing.pages import PageBuilder

        builder = PageBuilder(replace(layout, paper=paper), campaign.picture)
        for warning in builder.warnings(printouts):
            print(f"gamemanager: warning: {warning}", file=sys.stderr)
        output.write_pdf(arguments.out, paper, builder.pages(printouts))
