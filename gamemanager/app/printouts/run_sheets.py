"""Puts an encounter in the words of a page for the GM."""

from collections.abc import Sequence
from itertools import pairwise

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import encounter_goals, roster
from gamemanager.app.printouts.record_cards import credit, field_lines
from gamemanager.core.card_content import Block, Card, part, prose, text
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.text import counted, dotted


def _run_in(blocks: Sequence[Block]) -> list[Block]:
    """Drops headings, and turns one into a lead where what follows does not explain itself."""
    found: list[Block] = []
    for before, block in pairwise((text(""), *blocks)):
        if block.kind == "heading":
            continue
        if before.kind != "heading" or (block.kind == "text" and block.lead):
            found.append(block)
        elif block.kind == "text":
            found.append(text(block.text, before.text))
        else:
            found += [text("", f"{before.text}."), block]
    return found


def run_sheet(campaign: Campaign, encounter: Encounter) -> Card:
    """Makes the GM's page for an encounter: its notes, boxes to tick, and everybody's figures."""
    ruleset = campaign.rulebook.ruleset(encounter.ruleset)
    rules, sides = campaign.rulebook.rules(ruleset), dict[str, list[Block]]()
    figures: list[list[Block]] = []
    names = roster.combatant_names(campaign, encounter)
    for entry in encounter.roster:
        who = roster.character_of(campaign, entry)
        if not who or not entry.count:
            continue
        made = ruleset.engine.figures(who, rules, "card", {encounter.variant})
        for name in names[entry.id]:
            tracks = [block for block in made.foot if block.kind == "boxes"]
            lone = len(tracks) == 1
            rows = [tracks[0]._replace(lead=name)] if lone else [text("", name), *tracks]
            sides.setdefault(entry.side, []).extend(rows)
        stats = text(dotted(*(f"{stat.label} {stat.value}" for stat in made.stats)))
        secret = [text(who.secret, "GM only")] if who.secret.strip() else []
        title = who.title + (" (changed)" if entry.changes else "")
        own = (*field_lines(campaign, who, False), *field_lines(campaign, who, True))
        told = part(title, stats, _run_in(made.blocks), own, prose(plain_notes(who)), secret)
        if told not in figures:
            figures.append(told)
    blocks = [
        *part("Notes", prose(plain_notes(encounter))),
        *part("Goals (house)", [*map(text, encounter_goals.sentences(campaign, encounter))]),
        *(b for side, rows in sides.items() for b in part(side, rows)),
        *(block for told in figures for block in told),
    ]
    size = counted(sum(map(len, names.values())), "combatant")
    subtitle = dotted(
        "Run sheet, for the GM",
        campaign.rulebook.name_of(encounter.ruleset, encounter.variant),
        size,
    )
    return Card(
        encounter.title,
        subtitle,
        (),
        tuple(blocks),
        "encounter",
        credit(ruleset),
        encounter.portrait,
    )
