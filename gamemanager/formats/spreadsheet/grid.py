"""Holds one table of a file as plain cells, before anything is known of what they mean."""

from typing import NamedTuple


class Grid(NamedTuple):
    title: str  # a workbook's sheet has one; a file that is a single table has none
    rows: list[list[str]]  # empty rows are kept, so that the first is the spreadsheet's row 1
    is_delimited: bool = False  # split from text, where a stray separator can shift the cells
    is_hidden: bool = False  # it is left out, with a remark, unless the GM asks for it
    remarks: tuple[str, ...] = ()  # of what could not be read as it stood
