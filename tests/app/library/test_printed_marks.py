"""Marking cards as printed is outside the undo history."""

from gamemanager.app.printouts import printed_marks
from gamemanager.core.card_content import Card
from tests.app.builders import enrol


def test_marking_is_no_undo_step_and_keeps_redo(campaign, reopen):
    enrol(campaign, "Ann")
    enrol(campaign, "Bob")
    campaign.undo()
    printed_marks.mark_printed(campaign, [("ann", Card("Ann"))])
    assert (campaign.undoable(), campaign.undoable(redo=True)) == ("Add Ann", "Add Bob")
    campaign.undo()
    assert list(printed_marks.printed(reopen(campaign))) == ["ann"]


def test_a_step_in_which_format_1_marked_cards_still_undoes_and_redoes(campaign):
    campaign.commit("Mark as printed", settings={"printed": {"ann": "0123456789abcdef"}})
    campaign.undo()
    assert printed_marks.printed(campaign) == {}
    campaign.undo(redo=True)
    assert printed_marks.printed(campaign) == {"ann": "0123456789abcdef"}
