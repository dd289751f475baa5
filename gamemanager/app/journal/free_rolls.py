"""Rolls any dice, or takes a note, straight into the journal."""

from random import Random

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.core import dice
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.logs.log import LogLine, plain
from gamemanager.core.combat.rolls.prompts import GM
from gamemanager.core.records.record_types import JournalEntry
from gamemanager.core.text import shortened


def roll_or_note(campaign: Campaign, text: str, chance: Random) -> JournalEntry:
    """Keeps a roll if the text is dice, and otherwise a note. Neither is for the players.

    Dice may be followed by a colon and what they are for, as in “2d6: hounds”.
    """
    expression, _, purpose = (part.strip() for part in text.partition(":"))
    if dice.is_meant(expression):
        parsed = dice.parse(expression)
        rolled = GameTable(source=rolling(chance)).roll(GM, expression, *parsed.sides)
        called = f"{purpose}, {expression}" if purpose else expression
        total = parsed.total(rolled.faces)
        template = "{}: {}" if rolled.faces == (total,) else "{}: {}{:+} = {}"
        made = evenings.entry(
            campaign, "roll", plain(LogLine(template, (called, rolled, parsed.bonus, total)))
        )
    else:
        made = evenings.entry(campaign, "note", text.strip())
    label = f"{made.category.capitalize()} “{shortened(text.strip(), 40)}”"
    campaign.commit(label, [evenings.with_entries(campaign, made)])
    return made
