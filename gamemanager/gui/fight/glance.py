"""A stat block or the rules, beside the fight."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gamemanager.app import deck
from gamemanager.app.fight import LiveFight
from gamemanager.core import conditions
from gamemanager.core.cards import Block, Stat, part, prose, text
from gamemanager.core.log import Line
from gamemanager.core.records import Character, Item
from gamemanager.core.text import dotted
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import scrolled
from gamemanager.gui.widgets.lines import LinesView

ON_THE_CARD = ("Stat block", "Attributes", "Shooting", "Skills", "Traits", "Talents", "Experiences")


def _lines(blocks: Iterable[Block]) -> list[Line]:
    return [
        Line("{}", (block.text,), "heading")
        if block.kind == "heading"
        else Line("{:name} {}", (block.lead, block.text), "muted" if block.kind == "note" else "")
        for block in blocks
        if block.kind not in ("blank", "boxes")
    ]


def _stats(stats: Iterable[Stat]) -> Block:
    return text(dotted(*(f"{stat.label} {stat.value}" for stat in stats)))


def _show(parent: QWidget, title: str, blocks: Iterable[Block]) -> None:
    Panel(
        parent,
        title,
        scrolled(LinesView(_lines(blocks)), pad=(0, 0, 4, 0)),
        {},
        (520, 660),
        "Close",
    )


def stat_block(parent: QWidget, fight: LiveFight, who: int) -> None:
    state, ruleset = fight.state, fight.ruleset
    fighter = state.fighters[who]
    record = fighter.as_record()
    figures = ruleset.engine.card(record, state.rules, "card")
    timed = [
        text(conditions.lasting(c, lambda n: state.fighters[n].name), c.name)
        for c in fighter.conditions
    ]
    now = [
        block
        for name, words in fight.combat.particulars(state, fighter).items()
        if words and name not in ON_THE_CARD and (block := text(words, name)) not in figures.blocks
    ]
    blocks = [
        _stats(figures.stats),
        *part("Now", now, timed),
        *figures.blocks,
        *part("Notes", prose(record.notes)),
    ]
    plain = ruleset.engine.card(
        Item(name="", kind="gear"), state.rules, "card"
    ).blocks  # true of anything
    for copy in record.inventory:
        told = ruleset.engine.card(copy.item, state.rules, "card").blocks
        blocks += part(
            copy.item.title,
            [block for block in told if block.kind != "heading" and block not in plain],
        )
    _show(parent, fighter.name, blocks)


def card(parent: QWidget, fight: LiveFight, record: Character | Item) -> None:
    made = deck.card(fight.campaign, fight.ruleset, record)
    _show(parent, made.title, [_stats(made.stats), *made.blocks])


def rules(parent: QWidget, fight: LiveFight) -> None:
    cards = fight.ruleset.engine.reference(fight.state.rules)
    _show(
        parent,
        f"{fight.ruleset.name} in brief",
        (block for card in cards for block in part(card.title, card.blocks)),
    )
