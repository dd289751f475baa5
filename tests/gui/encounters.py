"""Quick ways to an encounter, for the tests that are about what comes after it."""

from gamemanager.app.library import record_edits, roster
from gamemanager.core.value import replace


def stored_encounter(campaign, agents: str = "", opposition: str = "", **fields):
    """Saves a new encounter of lines as a GM types them, such as ("dana, ilya", "2 hound")."""
    encounter = replace(record_edits.blank(campaign, "encounter"), **fields)
    for side, lines in zip(roster.SIDES, (agents, opposition), strict=False):
        for line in filter(None, lines.split(", ")):
            wanted = roster.read_line(campaign, line)
            encounter = roster.add(encounter, wanted.character, int(wanted.number), side)
    campaign.commit(encounter.name, [encounter])
    return encounter


def empty_encounter(library):
    """Shows the page of a new encounter that has nobody in it."""
    library.window.navigator.go_to([stored_encounter(library.window.campaign).id])
    library.pause()
    return library
