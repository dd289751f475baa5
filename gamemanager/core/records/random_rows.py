"""Defines a row of a random table, and the limits on tables."""

from gamemanager.core.roll_ranges import RangeRow

MOST_ROWS = 5000
LONGEST_ROW = 2000  # characters
HEAVIEST = 10_000
LARGEST_ROLL = 99_999
MOST_SIDES = 1000  # of all of a table's dice together
DEEPEST = 20  # tables within tables
MOST_ROLLS = 200  # on tables, for one result


class RandomRow(RangeRow, frozen=True, kw_only=True, omit_defaults=True):
    """Holds one result. A table with dice reads its range, and a plain list reads its weight."""

    text: str = ""  # one line of Markdown
    weight: int = 1
    drawn: bool = False

    def shown(self, has_dice: bool) -> dict[str, object]:
        """Returns the row as `list --json` gives it."""
        place = {"low": self.low, "high": self.high} if has_dice else {"weight": self.weight}
        return {**place, "text": self.text, "drawn": self.drawn}
