"""Builds a combatant's stat block, and shows a card or the rules in a panel."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.printouts import record_cards
from gamemanager.core.card_content import Block, Stat, part, prose, text
from gamemanager.core.combat import conditions
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records.record_types import Character, Item, Named
from gamemanager.core.text import dotted, shortened
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.shell.term_tips import TermTips
from gamemanager.gui.widgets.basics import label, paragraph, restyle
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import FLUSH, column, flow, scrolled
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

ON_THE_CARD = ("Stat block", "Attributes", "Shooting", "Skills", "Traits", "Talents", "Experiences")


def _lines(blocks: Iterable[Block]) -> list[LogLine]:
    return [
        LogLine("{}", (block.text,), "heading")
        if block.kind == "heading"
        else LogLine(
            "{:name} {}", (block.lead, block.text), "muted" if block.kind == "note" else ""
        )
        for block in blocks
    ]


def _tile(stat: Stat) -> QWidget:
    """Builds one figure over its label, as it looks on a printed card."""
    words = label(stat.value, "formula"), label(stat.label, "hint")
    for each in words:
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return restyle(column(*words, gap=0, pad=(10, 2, 10, 6)), look="card")


def _table(blocks: Iterable[Block]) -> QWidget:
    frame = QWidget()
    grid = QGridLayout(frame)
    grid.setContentsMargins(*FLUSH)
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(4)
    for line, block in enumerate(blocks):
        grid.addWidget(label(block.lead, "strong"), line, 0, Qt.AlignmentFlag.AlignTop)
        for place, cell in enumerate(block.text.split("\t"), 1):
            look = "" if block.lead else "muted"  # a row with no key names the columns
            grid.addWidget((paragraph if block.kind == "row" else label)(cell, look), line, place)
            grid.setColumnStretch(place, 1)
    return frame


def _part(blocks: Iterable[Block]) -> QWidget:
    runs = groupby(blocks, lambda block: block.kind in ("row", "cells"))
    return column(
        *(_table(run) if rows else LogLinesView(_lines(run)) for rows, run in runs), gap=4
    )


def _figures(
    fight: LiveFight,
    blocks: Iterable[Block],
    stats: Sequence[Stat] = (),
    records: Sequence[Named] = (),
) -> QScrollArea:
    parts: list[list[Block]] = [[]]
    for block in (each for each in blocks if each.kind not in ("blank", "boxes")):
        if block.kind == "heading":
            parts.append([])
        parts[-1].append(block)
    views = (_part(some) for some in parts if any(each.kind != "heading" for each in some))
    tiles = flow(*map(_tile, stats), gap=4) if stats else None
    known = {each.id: each.title for each in records if each.id in fight.campaign.index}
    links = [RecordLink(key, shortened(name, 32)).on_one_line() for key, name in known.items()]
    library = flow(label("In the library", "muted"), *links, gap=12) if links else None
    content = scrolled(tiles, *views, library, gap=12, pad=(0, 0, 4, 0))
    TermTips(content, lambda _: fight.ruleset.terms(fight.state.rules))
    return content


def _show(parent: QWidget, title: str, content: QWidget) -> None:
    Panel(parent, title, content, {}, (520, 660), "Close")


def stat_block(fight: LiveFight, who: int) -> QScrollArea:
    state, ruleset = fight.state, fight.ruleset
    fighter = state.fighters[who]
    record = fighter.as_record()
    figures = ruleset.engine.figures_in_fight(state, fighter)
    timed = [
        text(
            dotted(conditions.effects(c), conditions.lasting(c, lambda n: state.fighters[n].name)),
            c.name,
        )
        for c in fighter.conditions
    ]
    now = [
        block
        for name, words in fight.combat.particulars(state, fighter).items()
        if words and name not in ON_THE_CARD and (block := text(words, name)) not in figures.blocks
    ]
    blocks = [
        *part("Now", now, timed),
        *figures.blocks,
        *part("Notes", prose(plain_notes(record))),
    ]
    card_of = partial(ruleset.engine.figures, rules=state.rules, variants={state.variant})
    plain = card_of(Item(name="", kind="gear")).blocks  # true of anything
    for copy in record.inventory:
        told = card_of(copy.item).blocks
        blocks += part(
            copy.item.title,
            [block for block in told if block.kind != "heading" and block not in plain],
        )
    records = (record, *(copy.item for copy in record.inventory))
    return _figures(fight, blocks, figures.stats, records)


def card(parent: QWidget, fight: LiveFight, record: Character | Item) -> None:
    made = record_cards.card(fight.campaign, fight.ruleset, record, played={fight.state.variant})
    _show(parent, made.title, _figures(fight, made.blocks, made.stats, [record]))


def rules(parent: QWidget, fight: LiveFight) -> None:
    cards = fight.ruleset.engine.rule_cards(fight.state.rules, {fight.state.variant})
    blocks = (block for card in cards for block in part(card.title, card.blocks))
    _show(parent, f"{fight.ruleset.name} in brief", _figures(fight, blocks))
