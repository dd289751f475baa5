"""Opens encounter windows, and keeps track of those that are open."""

from functools import partial
from typing import TYPE_CHECKING

from gamemanager.app.fight import runs
from gamemanager.gui.shell.context import Context

if TYPE_CHECKING:
    from gamemanager.gui.fight.window import FightWindow


class FightWindows:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.by_fight: dict[str, FightWindow] = {}

    def open(self, fight_id: str) -> None:
        # Neither is needed to start.
        from gamemanager.app.fight.live_fight import LiveFight
        from gamemanager.gui.fight.window import FightWindow

        if fight_id not in self.by_fight:
            fight = LiveFight(self._context.campaign, fight_id, self._context.chance)
            self.by_fight[fight_id] = FightWindow(self._context, fight)
            self.by_fight[fight_id].closed.connect(partial(self._closed, fight_id))
            self._remember(fight_id, True)
        window = self.by_fight[fight_id]
        window.show()
        window.raise_()
        window.activateWindow()

    def reopen(self) -> None:
        """Reopens the fights that were open when the program last stopped, however it stopped."""
        were_open = self._context.preferences.get("open fights", list[str]())
        for row in reversed(runs.unfinished(self._context.campaign)):
            if row.id in were_open:
                self.open(row.id)

    def close_all(self) -> None:
        windows, self.by_fight = self.by_fight, {}
        for window in windows.values():
            window.close()

    def _closed(self, fight_id: str) -> None:
        if self.by_fight.pop(fight_id, None):
            self._remember(fight_id, False)

    def _remember(self, fight_id: str, is_open: bool) -> None:
        preferences = self._context.preferences
        others = [each for each in preferences.get("open fights", list[str]()) if each != fight_id]
        preferences.put("open fights", others + ([fight_id] if is_open else []))
