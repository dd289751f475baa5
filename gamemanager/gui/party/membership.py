"""Builds the switch on a sheet that puts its character in the party, or takes them out."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.core.records.record_types import Character
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import tipped
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import shown_when

ABOUT = "The party has a page of its own, and every new encounter starts with it"


def switch(campaign: Campaign, character: Bound[Character]) -> QWidget:
    """Builds the switch. A monster or an NPC shows it only while they are a member."""

    def put(who: Character, member: bool) -> None:
        (party.add if member else party.remove)(campaign, [who.id])

    is_member = character.derived(lambda who: who.id in party.member_ids(campaign))
    switched = Bound(lambda: is_member.value, lambda member, _: put(character.value, member))
    character.on_refresh(switched.refresh)
    button = tipped(toggle(switched, "In the party", "state", "Join the party"), ABOUT)
    return shown_when(is_member, lambda member: member or character.value.kind == "agent", button)
