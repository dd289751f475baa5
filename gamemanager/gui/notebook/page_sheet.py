"""Shows a page of the notebook as its name, its tags and its Markdown."""

from PySide6.QtWidgets import QWidget

from gamemanager.core.records.record_types import Page
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets import header
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.layout import STRETCH, column


def page(context: Context, record: Bound[Page]) -> QWidget:
    folder = paragraph(record.value.folder or "Notebook", "muted")
    return column(header.header(context, record, folder), header.notes(record, 14), STRETCH, gap=12)
