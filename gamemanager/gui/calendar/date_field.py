"""Builds the field in which a date is typed in the calendar's own words."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import tipped
from gamemanager.gui.widgets.inputs.fields import ParsedField


class QuietField(ParsedField[int]):
    """Says nothing against its text until that is finished, since half a date is seldom one."""

    def _check(self, text: str) -> None:
        return


def date_field(context: Context, moment: Bound[int], name: str, ahead: bool) -> QWidget:
    """Builds a field for a moment, which follows the campaign's calendar."""
    campaign = context.campaign

    def parse(text: str) -> int:
        return campaign_time.calendar(campaign).parse(text, campaign_time.now(campaign), ahead)

    field = QuietField(moment, name, parse, partial(campaign_time.date_of, campaign))
    written = moment.derived(partial(campaign_time.date_of, campaign))
    written.watch(field.show_text)
    field.setMinimumWidth(field.fontMetrics().horizontalAdvance("0") * 32)
    return tipped(field, "A date, or words such as “tomorrow 21:00” or “in 6 days”")
