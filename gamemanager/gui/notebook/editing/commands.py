"""Lists the editor's commands, each with its icon and its key."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gamemanager.gui.notebook.editing import formatting, pipe_tables
from gamemanager.gui.notebook.editing.selected_text import SelectedText


class WritingCommand(NamedTuple):
    title: str
    icon: str
    key: str
    change: Callable[[SelectedText], SelectedText] | None  # None asks for a picture


def _emphasis(title: str, icon: str, key: str, mark: str) -> WritingCommand:
    return WritingCommand(title, icon, key, partial(formatting.emphasised, mark))


def _list(title: str, icon: str, key: str, kind: str) -> WritingCommand:
    return WritingCommand(title, icon, key, partial(formatting.as_list, kind))


COMMAND_GROUPS = (
    (
        _emphasis("Bold", "format-bold", "Ctrl+B", formatting.BOLD),
        _emphasis("Italic", "format-italic", "Ctrl+I", formatting.ITALIC),
        _emphasis("Highlight", "marker", "Ctrl+Shift+M", formatting.HIGHLIGHT),
        WritingCommand("Heading", "format-size", "Ctrl+Shift+H", formatting.as_heading),
    ),
    (
        _list("Bulleted list", "format-list-bulleted", "Ctrl+Shift+L", formatting.BULLET),
        _list("Numbered list", "format-list-numbered", "Ctrl+Shift+O", formatting.NUMBER),
        _list("Clue", "checkbox-marked-outline", "Ctrl+Shift+C", formatting.CLUE),
        WritingCommand("Table", "table", "Ctrl+Shift+J", pipe_tables.as_table),
    ),
    (
        WritingCommand(
            "Read aloud", "comment-quote-outline", "Ctrl+Shift+R", partial(formatting.boxed, "read")
        ),
        WritingCommand("GM only", "eye-off-outline", "Ctrl+Shift+G", formatting.gm_only),
    ),
    (
        WritingCommand("Link", "link-variant", "Ctrl+L", partial(formatting.linked, False)),
        WritingCommand(
            "Embed", "card-text-outline", "Ctrl+Shift+K", partial(formatting.linked, True)
        ),
        WritingCommand("Dice", "dice-d20-outline", "Ctrl+Shift+D", formatting.with_dice),
        WritingCommand("Picture", "image-outline", "Ctrl+Shift+I", None),
    ),
)
COMMANDS_BY_KEY = {command.key: command for group in COMMAND_GROUPS for command in group}
