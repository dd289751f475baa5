"""Marks a workbook's cell whose formula failed, which differs from one that just says “#N/A”."""

import re

from gamemanager.core.errors import Problem

_MARKED = re.compile(r"(#\S+) \(error in ([A-Z]+\d+)\)")


def marked(error: str, cell: str) -> str:
    return f"{error} (error in {cell})"


def check(text: str) -> None:
    if text[:1] == "#" and (found := _MARKED.fullmatch(text)):
        raise Problem(f"The cell {found[2]} holds the error {found[1]}. Mend its formula.")
