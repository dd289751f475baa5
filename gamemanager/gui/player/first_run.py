"""Asks, the first time that the program runs, whether its user runs games or plays in them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QWidget

from gamemanager.gui import theme
from gamemanager.gui.player.parts import IconMark
from gamemanager.gui.player.ways_in import SheetDrops
from gamemanager.gui.widgets.basics import Banner, Button, Callback, hint, paragraph
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.layout import STRETCH, card, column, row

AS_GM = "Keep the campaign, prepare the evening, run the fights and print the cards."
AS_PLAYER = "Open the sheet that your GM has sent, or make a character, and roll with one click."


def _choice(icon: str, title: str, about: str, verb: str, choose: Callback) -> QWidget:
    mark = IconMark(icon, "accent")
    mark.setFont(theme.styled(mark.font(), 2.4))
    words = (paragraph(title, "name"), paragraph(about, "muted"))
    content = column(mark, *words, STRETCH, row(Button(verb, choose, "primary"), STRETCH))
    return card(content, pad=(20, 16, 20, 20))


class FirstRun(QMainWindow):
    def __init__(self, run: Callback, play: Callback, open_file: Callable[[Path], None]) -> None:
        super().__init__()
        self.setWindowTitle("Game Manager")
        choices = row(
            (_choice("book-open-page-variant", "The GM", AS_GM, "I run games", run), 1),
            (_choice("dice-d20", "A player", AS_PLAYER, "I play in them", play), 1),
            gap=16,
        )
        body = column(
            paragraph("Do you run games, or play in them?", "title"),
            (choices, 1),
            hint("You can switch whenever you like, in the first menu. Nothing is lost."),
            gap=16,
            pad=(28, 24, 28, 20),
        )
        self.setCentralWidget(column((body, 1), Banner(), gap=0))
        SheetDrops(self, open_file)
        size_up(self, 640, 370)
        self.show()
