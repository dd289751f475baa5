"""Shows the players' view of a fight, in type meant for a television."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import player_view
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.gui.players_screen.goals_view import PlayersGoalsView
from gamemanager.gui.shell.portraits import thumbnail
from gamemanager.gui.widgets.layout import STRETCH, column, row, wrap
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

FEWEST_ROWS, MOST_ROWS = 8, 12  # the type shrinks to fit so many; after that, the order scrolls


def _describe(seen: player_view.PlayerViewRow) -> Listing:
    return Listing(
        f"▸ {seen.name}" if seen.acting else seen.name,
        seen.line,
        seen.badges,
        seen.portrait,
        lit=seen.acting,
        dim=seen.out,
    )


class PlayersFightView(QWidget):
    """Shows only what players may see, which does not include the encounter's name."""

    def __init__(self, fight: LiveFight) -> None:
        super().__init__()
        self._fight, self._rows = fight, FEWEST_ROWS
        self.order, self.last = ListingView("Order", _describe), LogLinesView()
        self.order.picture = partial(thumbnail, fight.campaign)
        self.order.setSelectionMode(self.order.SelectionMode.NoSelection)
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.goals = PlayersGoalsView()
        below = row((self.order, 2), (column(self.last, STRETCH), 1), gap=32, pad=(24, 24, 24, 24))
        wrap(self, column(self.goals, (below, 1), gap=0))
        self.refresh()

    def refresh(self) -> None:
        seen, rolls = player_view.order(self._fight), player_view.last_rolls(self._fight)
        number = self._fight.state.round
        self.order.show_items(seen)
        self.goals.show_goals(goals := player_view.goals(self._fight))
        standing = sum(not each.out for each in seen)
        rows = min(max(standing, FEWEST_ROWS), MOST_ROWS) + bool(goals)  # their strip takes a row
        if rows != self._rows:
            self._rows = rows
            self._fit()
        for place in (n for n, each in enumerate(seen) if each.acting):
            self.order.reveal(place)
        stage = f"Round {number}" if number else "Get ready"
        lines = [LogLine("{:name}", ("The fight is over" if self._fight.state.over else stage,))]
        if following := player_view.up_next(self._fight):
            lines += [LogLine(""), LogLine("Up next", tone="heading"), LogLine("{}", (following,))]
        if rolls:
            lines += [LogLine(""), LogLine("The last roll", tone="heading")]
            lines += [LogLine("{} " + "{}" * len(dice), (name, *dice)) for name, dice in rolls]
        self.last.show_lines(lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        tall = max(40, (self.height() - 48) // self._rows)
        points = tall / 5.2
        # The application's style sheet outranks a font that is simply set.
        self.order.setStyleSheet(f"font-size: {points:.1f}pt")
        self.goals.setStyleSheet(f"font-size: {points:.1f}pt")
        self.last.setStyleSheet(f"font-size: {points * 1.4:.1f}pt")
        self.order.verticalHeader().setDefaultSectionSize(tall)
