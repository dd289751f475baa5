"""Defines what a rule system tells the window's tables about its spreadsheet columns."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gamemanager.core.columns.spreadsheet_columns import SpreadsheetColumn


class TableHints(NamedTuple):
    """Describes one rule system's columns in a table. Each column is named by its header."""

    usual: Mapping[str, Sequence[str]] = {}  # by kind of record, those shown until the GM chooses
    suggestions: Mapping[str, Sequence[str]] = {}  # the entries that a list may have
    from_catalogue: Mapping[str, Collection[str]] = {}  # the kinds of item that a cell names
    sheet_only: Collection[str] = ()  # those with rules that only the record's page can apply
    replacements: Mapping[str, SpreadsheetColumn | None] = {}  # None leaves the column out
