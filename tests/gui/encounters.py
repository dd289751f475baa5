from gamemanager.app.library import party


def empty_encounter(library):
    """Presses New encounter while there is no party to start it with."""
    campaign = library.window.campaign
    members = party.member_ids(campaign)
    campaign.set_without_undo(party.PARTY, [])
    library.open("Encounters")
    library.click("New encounter")
    campaign.set_without_undo(party.PARTY, members)
    return library
