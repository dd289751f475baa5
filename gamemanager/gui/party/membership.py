"""Builds the switch on a sheet that puts its character in the party, or takes them out."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.core.records.record_types import Character
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, tipped
from gamemanager.gui.widgets.layout import shown_when


def switch(campaign: Campaign, character: Bound[Character]) -> QWidget:
    """Builds the switch. A monster or an NPC shows it only while they are a member."""
    is_member = character.derived(lambda who: who.id in party.member_ids(campaign))

    def flip() -> None:
        (party.remove if is_member.value else party.add)(campaign, [character.value.id])

    def show(member: bool) -> None:
        button.setChecked(member)
        button.set_icon_name("account-multiple-check" if member else "account-multiple-plus")
        tipped(button, "In the party. Press to take out." if member else "Add to the party")

    button = Button("Party", flip, icon="account-multiple-plus")
    button.setAccessibleName("In the party")
    button.setCheckable(True)
    is_member.watch(show)
    return shown_when(is_member, lambda member: member or character.value.kind == "agent", button)
