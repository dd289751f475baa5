"""Runs the `import` and `export` commands."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.cli.console import expanded
from gamemanager.cli.records import add_selection, printable, selected
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, PLAYER_KINDS, SPREADSHEET_KINDS
from gamemanager.rulesets import RULESETS

if TYPE_CHECKING:
    from gamemanager.app.transfer.sheet_files.review import SheetReview

FORMATS = ("json", "csv", "tsv", "xlsx", "rpg-cards", "markdown")


def add_import(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE|FOLDER")
    parser.add_argument(
        "--merge",
        action="store_true",
        help="in a conflict, keep your changes as well as the file’s",
    )
    parser.add_argument(
        "--kind",
        type=str.lower,
        choices=(*SPREADSHEET_KINDS, "page", "table"),
        help="what a spreadsheet’s rows are, where they do not say",
    )
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="THEIRS=OURS",
        help='take a column as one of ours, as in "Weapon=Name"; may be repeated',
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="how the text was saved, as in windows-1250"
    )
    parser.set_defaults(run=_import)


def add_export(parser: ArgumentParser) -> None:
    keys = [ruleset.key for ruleset in RULESETS]
    parser.add_argument("out", type=Path, metavar="OUT")
    add_selection(parser)
    parser.add_argument("--format", type=str.lower, choices=FORMATS, help="default: OUT’s ending")
    parser.add_argument("--rules", type=str.lower, choices=keys, help="for cards and stat blocks")
    parser.add_argument(
        "--for",
        dest="edition",
        type=str.lower,
        choices=("gm", "player"),
        help="default: player if --name gives an agent, so that no secret goes with it",
    )
    parser.add_argument("--template", action="store_true", help="a blank spreadsheet")
    parser.set_defaults(run=_export)


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty() and done and (done % 200 == 0 or done == total):
        print(f"{done:,} of {total:,}" if done < total else " " * 24, end="\r", file=sys.stderr)


def _converted(picture: bytes) -> bytes:
    # Imported here, so that no other import needs Qt.
    from gamemanager.gui import preflight

    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    preflight.check()
    from gamemanager.gui.pictures.storing import converted

    return converted(picture)


def _import(campaign: Campaign, arguments: Namespace) -> None:
    from gamemanager.app.transfer import (
        import_plan,  # not needed to start
        importing,  # not needed to start
    )
    from gamemanager.app.transfer.sheet_files import review  # not needed to start
    from gamemanager.app.transfer.spreadsheets.corrections import Corrections
    from gamemanager.formats.encodings import codec_name

    corrections = Corrections(
        kind=arguments.kind or "",
        columns=(*arguments.column,),
        encoding=codec_name(arguments.encoding) if arguments.encoding else "",
    )
    files = list(expanded(arguments.files))
    sheets = review.returned_among(files)
    review.of_sheets(campaign, sheets)  # so that a bad one stops the import before it begins
    others = [path for path in files if path not in sheets]
    plan = importing.plan(campaign, others, _show_progress, _converted, corrections)
    choices: dict[int, import_plan.ImportChoice] = {
        number: ("merge" if change.merged else change.safest) if arguments.merge else "take"
        for number, change in enumerate(plan.changes)
        if change.status == "conflict"
    }
    if warning := import_plan.carry_out(campaign, plan, choices):
        print(f"gamemanager: warning: {warning}", file=sys.stderr)
    for number, change in enumerate(plan.changes):
        outcome = f"{change.why} {change.choices[choices[number]]}." if change.why else ""
        if change.status != "same" or change.remarks:
            told = " ".join(filter(None, (outcome, *change.remarks)))
            line = f"{change.status:8} {change.what:9} {change.title}{': ' if told else ''}{told}"
            print(printable(line))
        for clash in change.merged.clashes if change.merged and arguments.merge else ():
            print(printable(f"{'clash':8} {change.what:9} {change.title}: {clash.outcome}"))
    for remark in plan.remarks:
        print(printable(remark))
    reviews = review.of_sheets(campaign, sheets)
    _accept_sheets(campaign, reviews, arguments.merge)
    statuses = [each.status for each in plan.changes] + [each.status for each in reviews]
    print(f"{import_plan.summary(statuses)}.")


def _accept_sheets(campaign: Campaign, reviews: "list[SheetReview]", keeps_mine: bool) -> None:
    """Accepts the players' changes, but never one that the rules do not let a player make."""
    from gamemanager.app.transfer.sheet_files import review  # not needed to start

    decided = [
        (each, each.safest)
        if keeps_mine or each.is_doubtful
        else (each, {c.path for c in each.changes if not c.is_locked})
        for each in reviews
    ]
    if warning := review.accept(campaign, decided):
        print(f"gamemanager: warning: {warning}", file=sys.stderr)
    for each, paths in decided:
        what = KINDS[each.proposed.kind].title
        for change in each.changes:
            how = ("changed" if each.mine else "new") if change.path in paths else "declined"
            line = f"{how:8} {what:9} {each.title}: {change.in_full}. {change.caution}"
            print(printable(line.rstrip()))
        for remark in each.remarks:
            print(printable(remark))


def _export(campaign: Campaign, arguments: Namespace) -> None:
    from gamemanager.app.transfer import exporting  # not needed to start

    format = arguments.format or arguments.out.suffix.lower().removeprefix(".")
    if format not in FORMATS or (format == "markdown" and not arguments.format):
        raise Problem(
            f"End “{arguments.out.name}” in .json, .csv, .tsv or .xlsx, or give --format."
        )
    if arguments.template:
        if format not in exporting.SPREADSHEETS:
            raise Problem("A template is a spreadsheet: .xlsx, .csv or .tsv.")
        exporting.write_template(campaign, arguments.out, format)
        print(f"Wrote a blank template to “{arguments.out}”.")
        return
    rows = selected(campaign, arguments) if arguments.kind or arguments.name else None
    kinds = {row.kind for row in rows or ()}
    handed_out = arguments.name and "agent" in kinds and kinds <= {*PLAYER_KINDS}
    edition: Literal["gm", "player"] = arguments.edition or ("player" if handed_out else "gm")
    ids = None if rows is None else [row.id for row in rows]
    if format == "markdown":
        from gamemanager.app.transfer.notebook import folder_export  # not needed to start

        request = folder_export.FolderRequest(ids, edition, arguments.rules or "")
        report = folder_export.export(campaign, request, arguments.out)
        for warning in report.warnings:
            print(printable(f"gamemanager: warning: {warning}"), file=sys.stderr)
        print(printable(report.told))
        return
    wanted = exporting.ExportRequest(ids, format, edition, arguments.rules or RULESETS[0].key)
    print(exporting.export(campaign, wanted, arguments.out))
