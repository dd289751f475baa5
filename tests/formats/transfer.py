"""Importing and exporting as the command line does."""

import io
from pathlib import Path

import openpyxl

from gamemanager.app.transfer import exporting, import_plan, importing
from tests.support import record

SAMPLES = Path(__file__).with_name("samples")


def bring(campaign, *paths, choice=None):
    plan = importing.plan(campaign, paths)
    import_plan.carry_out(campaign, plan, dict.fromkeys(range(len(plan.changes)), choice))
    return plan


def send(campaign, path, *names, edition="gm", format=None, ruleset="violence"):
    ids = [record(campaign, name).id for name in names] or None
    wanted = exporting.ExportRequest(ids, format or path.suffix[1:], edition, ruleset)
    exporting.export(campaign, wanted, path)
    return path


def statuses(plan):
    return {change.title: change.status for change in plan.changes}


def remarks(plan):
    return " ".join((*plan.remarks, *(text for each in plan.changes for text in each.remarks)))


def everything(campaign):
    return {record.id: record for record in campaign.read_many(campaign.index)}


def cells(campaign, name):
    """A record as its spreadsheet row, which has no ids in it."""
    who = record(campaign, name)
    return dict(zip(*exporting.columns(campaign.rulebook).table([who], True), strict=True))


def xlsx(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()
