"""Lists the characters that a player keeps, and the ways to get another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.app.player import characters
from gamemanager.app.player.characters import KeptCharacter
from gamemanager.gui.player.parts import named_button
from gamemanager.gui.player.ways_in import (
    NEW_CHARACTER,
    OPEN_SHEET,
    SheetDrops,
    WaysIn,
    add_character_menu,
)
from gamemanager.gui.widgets.basics import (
    Banner,
    Button,
    badge,
    hint,
    menu_action,
    menu_button,
    paragraph,
    restyle,
)
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.layout import FLUSH, WidgetSlot, card, column, flow, scrolled

NOBODY = (
    "Your GM can send you a sheet, as a file that ends in .gmsheet. Double-click it, or drop it "
    "on this window. Or make a character yourself, and send that to your GM."
)


class CharacterList(QMainWindow):
    def __init__(self, opener: CampaignOpener, ways: WaysIn, play: Callable[[Path], None]) -> None:
        super().__init__()
        self._opener, self._play = opener, play
        self.setWindowTitle("My characters – Game Manager")
        self.banner, self._list = Banner(), WidgetSlot()
        own, helping = QMenu("&Character", self), QMenu("&Help", self)
        add_character_menu(own, self, ways)
        menu_action(helping, "help.manual", "A guide for players", self._help, "F1")
        for menu in (own, helping):
            self.menuBar().addMenu(menu)
        buttons = flow(
            Button(OPEN_SHEET, ways.choose_sheet, "primary", icon="folder-open-outline"),
            Button(NEW_CHARACTER, ways.new_character, icon="account-plus-outline"),
        )
        listed = scrolled(self._list, pad=FLUSH)
        title = paragraph("My characters", "title")
        body = column(title, buttons, (listed, 1), gap=16, pad=(24, 20, 24, 16))
        self.setCentralWidget(column((restyle(body, look="page"), 1), self.banner, gap=0))
        SheetDrops(self, ways.open_file)
        self._fill()
        size_up(self, 560, 440)

    def _fill(self) -> None:
        kept = characters.kept(self._opener)
        self._list.hold(column(*map(self._card, kept)) if kept else paragraph(NOBODY, "muted"))

    def _card(self, who: KeptCharacter) -> QWidget:
        badges = flow(*(badge(each.text, each.tone) for each in who.badges), gap=4)
        words = column(paragraph(who.name, "name"), hint(who.line), badges, gap=2)
        remove = [("Take off this list", partial(self._remove, who))]
        more = menu_button("", lambda: remove, "flat")
        more.setAccessibleName(f"More about {who.name}")
        play = named_button("Play", who.name, partial(self._play, who.path))
        return card((words, 1), play, more, pad=(16, 10, 8, 10))

    def _remove(self, who: KeptCharacter) -> None:
        def put_back() -> None:
            characters.move(moved, is_removed=False)
            self._fill()

        moved = characters.move(who.path, is_removed=True)
        self._fill()
        told = f"{who.name} is off the list. Restore a backup can bring them back later."
        self.banner.tell(told, callbacks={"Undo": put_back})

    def _help(self) -> None:
        from gamemanager.gui.shell import manual  # not needed to start

        manual.show(self, "playing")
