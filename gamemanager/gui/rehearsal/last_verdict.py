"""Shows an encounter's last verdict, on its page and where it is embedded."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.rehearsal.remembered import last_verdict
from gamemanager.core.records.record_types import Encounter
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import badge, hint, paragraph, set_shown, tipped
from gamemanager.gui.widgets.layout import Rebuilt, card, column, row

STALE = "The encounter, someone in it, its orders or the rules have changed since. Rehearse again."


def verdict_line(campaign: Campaign, encounter: Bound[Encounter], framed: bool) -> QWidget:
    """Builds a card, or else one small line. It takes no room until there has been a rehearsal."""

    def build(now: Bound[Encounter]) -> QWidget | None:
        if not (last := last_verdict(campaign, now.value)):
            return None
        # The mark keeps its room, so that the edit that brings it moves nothing under the pointer.
        stale = tipped(badge("Stale", "warning"), STALE)
        policy = stale.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        stale.setSizePolicy(policy)
        set_shown(stale, last.is_stale)
        if not framed:
            return row((hint(last.saved.sentence), 1), stale, pad=(0, 2, 0, 0))
        said = paragraph(last.saved.sentence, "strong", "muted" if last.is_stale else "")
        note = "Things have changed since" if last.is_stale else "From"
        under = hint(f"{note} the last rehearsal, of {last.saved.fights:,} fights.")
        return card((column(said, under, gap=0), 1), stale, pad=(12, 8, 12, 8))

    return Rebuilt(encounter, build, partial(last_verdict, campaign))
