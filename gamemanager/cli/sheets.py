"""Runs the `sheets` command, which prints character sheets to a PDF."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.cli.cards import ready_to_print, write_pdf
from gamemanager.cli.records import add_selection, readable_or_warn, selected
from gamemanager.core import output_files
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
    parser.add_argument(
        "--fillable", action="store_true", help="with boxes to fill in on a screen, and import"
    )
    parser.set_defaults(run=_run)


def _run(campaign: Campaign, arguments: Namespace) -> None:
    from gamemanager.app.printouts import character_sheets, print_subjects  # not needed to start

    rows = readable_or_warn(campaign, selected(campaign, arguments))
    ruleset = campaign.rulebook.ruleset(arguments.rules)
    subjects = print_subjects.subjects(campaign, (row.id for row in rows))
    people = [who for subject in subjects if isinstance(who := subject.record, Character)]
    if people and arguments.fillable:
        _write_fillable(campaign, arguments, people)
        return
    sheets = [
        character_sheets.sheet(
            campaign, ruleset, who, "player" if character_sheets.is_for(who, "player") else "gm"
        )
        for who in people
    ]
    if not sheets:
        raise Problem("There is nobody there to print. Only agents, NPCs and monsters have sheets.")
    write_pdf(campaign, arguments, PaperLayout(whole_pages=True), sheets)
    print(f"Wrote {counted(len(sheets), 'sheet')} to {arguments.out}")


def _write_fillable(campaign: Campaign, arguments: Namespace, people: list[Character]) -> None:
    from gamemanager.app.printouts import character_sheets, fillable_sheets  # not needed to start

    ruleset = campaign.rulebook.ruleset(arguments.rules)
    sheets = [
        fillable_sheets.fillable_sheet(campaign, ruleset, who)
        for who in people
        if character_sheets.is_for(who, "player")
    ]
    if not sheets:
        raise Problem("A fillable sheet is for a player, so a monster has none.")
    output_files.check(arguments.out)
    with ready_to_print(arguments) as paper:
        from gamemanager.printing.fillable_pdf import FillablePdf
        from gamemanager.printing.pages import PageBuilder

        builder = PageBuilder(PaperLayout(paper=paper, whole_pages=True), campaign.picture)
        warnings = builder.warnings(each.content for each in sheets)
        if left_out := len(people) - len(sheets):
            warnings.append(f"Left out {counted(left_out, 'monster')}, whose figures are secret.")
        for warning in warnings:
            print(f"gamemanager: warning: {warning}", file=sys.stderr)
        pdf = FillablePdf(paper, campaign.picture).made(arguments.out.stem, sheets)
    output_files.write(arguments.out, pdf)
    print(f"Wrote {counted(len(sheets), 'fillable sheet')} to {arguments.out}")
