"""Writes a card as a Markdown stat block, to paste into notes or a chat."""

from gamemanager.core.card_content import Block, Card, without_column_names
from gamemanager.core.combat.logs.transcript import escaped, line_start
from gamemanager.core.text import dotted

MOST_BOXES = 20


def write(card: Card) -> str:
    stats = dotted(*(f"**{escaped(stat.label)}** {escaped(stat.value)}" for stat in card.stats))
    text = f"## {escaped(card.title)}"
    listing = False
    body = map(_block, without_column_names(card.blocks))
    for part in filter(None, (_slanted(card.subtitle), stats, *body)):
        text += ("\n" if listing and part.startswith("- ") else "\n\n") + part
        listing = part.startswith("- ")
    # Spaces that do not break suit a narrow card, but a search of the notes would miss them.
    return f"{text}\n\n{_slanted(card.footer)}\n".replace("\xa0", " ")


def _slanted(text: str) -> str:
    return f"*{escaped(text.strip())}*" if text.strip() else ""


def _block(block: Block) -> str:
    lead = f"**{escaped(block.lead.strip())}** " if block.lead.strip() else ""
    text = escaped(dotted(*block.text.split("\t")).strip())
    if block.kind == "heading":
        return f"### {text}"
    if block.kind == "boxes":
        marks = "☒" * block.filled + "☐" * (block.boxes - block.filled)
        count = marks if block.boxes <= MOST_BOXES else f"{block.filled} of {block.boxes}"
        return f"{lead}{dotted(count, text and f'{text} ☐')}"
    line = line_start(lead + text).strip()
    return f"- {line}" if line and block.kind in ("bullet", "row", "cells") else line
