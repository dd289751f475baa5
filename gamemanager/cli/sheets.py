"""Runs the `sheets` command, which prints character sheets to a PDF."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.cli.cards import write_pdf
from gamemanager.cli.records import add_selection, readable_or_warn, selected
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import counted
from gamemanager.printing.paper_layout import PAPERS, PaperLayout
from gamemanager.rulesets import RULESETS


def add(parser: ArgumentParser) -> None:
    keys = [ruleset.key for ruleset in RULESETS]
    parser.add_argument("out", type=Path, metavar="OUT.pdf")
    add_selection(parser)
    parser.add_argument("--rules", type=str.lower, choices=keys, default=keys[0])
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="the default follows the locale"
    )
    parser.set_defaults(run=_run)


def _run(campaign: Campaign, arguments: Namespace) -> None:
    from gamemanager.app.printouts import character_sheets, print_subjects  # not needed to start

    rows = readable_or_warn(campaign, selected(campaign, arguments))
    ruleset = campaign.rulebook.ruleset(arguments.rules)
    sheets = [
        character_sheets.sheet(
            campaign, ruleset, who, "player" if character_sheets.is_for(who, "player") else "gm"
        )
        for subject in print_subjects.subjects(campaign, (row.id for row in rows))
        if isinstance(who := subject.record, Character)
    ]
    if not sheets:
        raise Problem("There is nobody there to print. Only agents, NPCs and monsters have sheets.")
    write_pdf(campaign, arguments, PaperLayout(whole_pages=True), sheets)
    print(f"Wrote {counted(len(sheets), 'sheet')} to {arguments.out}")
