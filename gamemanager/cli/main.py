"""Reads the arguments, and either runs a command or opens the window."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from gamemanager import paths
from gamemanager.app.campaign import backups
from gamemanager.app.campaign.built_ins import BuiltIns
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.failures import Missing
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.cli import cards, console, records, sheets, transfer
from gamemanager.core.errors import Problem
from gamemanager.rulesets import RULESETS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"gamemanager: {message}\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="gamemanager", description="With no command, opens the window.")
    parser.add_argument(
        "--db", type=Path, metavar="FILE", help="the campaign file, which is created if missing"
    )
    parser.set_defaults(run=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    records.add_list(commands.add_parser("list", help="list the records"))
    records.add_generate(commands.add_parser("generate", help="add random agents"))
    transfer.add_import(
        commands.add_parser("import", help="bring in records, or a folder of Markdown")
    )
    transfer.add_export(
        commands.add_parser("export", help="write records to a file, or pages to a folder")
    )
    cards.add(commands.add_parser("cards", help="print stat cards to a PDF"))
    sheets.add(commands.add_parser("sheets", help="print character sheets to a PDF"))
    _add_rehearse(commands.add_parser("rehearse", help="play a fight many times over"))
    _add_balance(commands.add_parser("balance", help="find how many of a foe give a risk"))
    return parser


def _add_rehearse(parser: argparse.ArgumentParser) -> None:
    fight = parser.add_mutually_exclusive_group(required=True)
    fight.add_argument("--encounter", metavar="NAME", help="with its own goals and orders")
    fight.add_argument("--rules", type=str.lower, choices=[r.key for r in RULESETS])
    _add_sides_and_seed(parser)
    parser.add_argument(
        "--hold", type=int, metavar="ROUNDS", help="the first side wins if it lasts that long"
    )
    parser.add_argument("--fights", type=int, metavar="N")
    parser.set_defaults(run=_rehearse)


def _add_balance(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", type=str.lower, choices=[r.key for r in RULESETS], required=True)
    _add_sides_and_seed(parser)
    parser.add_argument("--vary", metavar="NAME", required=True, help="a foe on the last side")
    parser.add_argument(
        "--risk",
        type=float,
        metavar="SHARE",
        required=True,
        help="the wanted chance that one of the first side dies, from 0 to 1",
    )
    parser.set_defaults(run=_balance)


def _add_sides_and_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--side",
        action="append",
        default=[],
        help='such as "Dana Okafor, 2 The Dead"; give two or more',
    )
    parser.add_argument("--seed", metavar="S", help="the same seed gives the same result")
    parser.add_argument("--json", action="store_true")


def _balance(campaign: Campaign, arguments: argparse.Namespace) -> None:
    from gamemanager.cli import balance  # not needed to start

    balance.run(campaign, arguments)


def _rehearse(campaign: Campaign, arguments: argparse.Namespace) -> None:
    from gamemanager.cli import rehearse  # not needed to start

    rehearse.run(campaign, arguments)


def opener() -> CampaignOpener:
    return CampaignOpener(RULESETS, BuiltIns(paths.bundled("data")))


def _with_db_option(words: Sequence[str]) -> Sequence[str]:
    """Turns a lone path, as a double-click on a campaign or a sheet passes, into `--db`."""
    if len(words) == 1 and os.path.isfile(words[0]):  # noqa: PTH113  Path.is_file can raise
        path = Path(words[0])
        if path.is_absolute() or path.suffix.lower() in (".campaign", ".gmsheet", ".json", ".pdf"):
            return [f"--db={path}"]
    return words


def main(argv: Sequence[str] | None = None) -> int:
    console.prepare_streams()
    arguments = _parser().parse_args(_with_db_option(sys.argv[1:] if argv is None else argv))
    try:
        if arguments.run is None:
            return _open_window(arguments.db)
        with console.until_the_reader_leaves(), closing(_open(arguments.db)) as campaign:
            arguments.run(campaign, arguments)
    except Problem as problem:
        print(records.printable(f"gamemanager: {problem}"), file=sys.stderr)
        return 1
    return 0


def _open(path: Path | None) -> Campaign:
    if path:
        return opener().open_or_create(path)
    try:
        return opener().open_default()
    except Missing as missing:
        backup = backups.last_good(paths.default_campaign())
        way = "restore its backup" if backup else "start it afresh"
        raise Problem(
            f"{missing} Put it back, name another with --db, or "
            f"choose it under Campaign › Recent in the window to {way}."
        ) from missing


def _open_window(path: Path | None) -> int:
    # Imported here, so that the batch commands need neither Qt nor a display.
    from gamemanager.gui import preflight

    # Nearly all that starting makes is kept, so collecting would only delay the first paint.
    gc.disable()
    try:
        preflight.check()
        from gamemanager.gui.launch import run

        return run(opener(), path, started=_resume_collecting)
    finally:
        gc.enable()


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()
