"""Builds the cards that stand for embedded records, and for `encounter` blocks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight import live_fight, runs
from gamemanager.app.library import encounter_goals
from gamemanager.app.notebook import encounter_blocks
from gamemanager.app.notebook.embed_summaries import figures_of, who_fights
from gamemanager.app.notebook.exhibits import PageExhibit
from gamemanager.core.combat.state import Badge
from gamemanager.core.markdown import notes, tree
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    Encounter,
    Item,
    Page,
    Record,
)
from gamemanager.core.text import dotted, listed, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.calendar.clock_track import clock_card
from gamemanager.gui.notebook.reading.backlinks import icon_of
from gamemanager.gui.notebook.reading.stat_card import figures_view
from gamemanager.gui.random_tables.results import ResultView, roll_in_window
from gamemanager.gui.rehearsal.last_verdict import verdict_line
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import (
    Button,
    badge,
    banner_of,
    hint,
    label,
    paragraph,
    restyle,
    tipped,
)
from gamemanager.gui.widgets.layout import STRETCH, LayoutPart, Rebuilt, column, flow, row
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon

CardBuilder = Callable[[Context, Bound[Any]], QWidget]
THUMBNAIL = QSize(96, 64)
LONGEST_NOTES = 240  # letters


class _Emblem(QWidget):
    def __init__(self, icon: str) -> None:
        super().__init__()
        self._icon, side = icon, icon_side(self.fontMetrics()) * 3 // 2
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._icon, "accent")


def _framed(*parts: LayoutPart) -> QWidget:
    return restyle(column(*parts, gap=4, pad=(12, 8, 12, 8)), look="card")


def _top(
    context: Context,
    record: Record,
    lines: Sequence[QWidget | None],
    *buttons: QWidget | None,
    badges: Sequence[Badge] = (),
    emblem: QWidget | None = None,
) -> QWidget:
    name = RecordLink(record.id, shortened(record.title, 48)).on_one_line()
    title = flow(name, *(badge(each.text, each.tone) for each in badges))
    opener = Button("", partial(context.open_record, record.id), "flat", icon="arrow-right")
    opener.setAccessibleName(f"Open {record.title}")
    words = column(STRETCH, title, *lines, STRETCH, gap=0)
    emblem = emblem or _Emblem(icon_of(record))
    return row(emblem, (words, 1), *buttons, tipped(opener, "Open it"), gap=12)


def _named(button: Button, name: str) -> Button:
    button.setAccessibleName(name)
    return button


def encounter_card(context: Context, bound: Bound[Encounter]) -> QWidget:
    campaign = context.campaign

    def facts(encounter: Encounter) -> tuple[str, str, str, str, str]:
        mine = (run.id for run in runs.unfinished(campaign) if run.encounter == encounter.id)
        rules = campaign.rulebook.name_of(encounter.ruleset, encounter.variant)
        who = who_fights(campaign, encounter)
        goals = dotted(*encounter_goals.sentences(campaign, encounter))
        return encounter.title, rules, who, goals, next(mine, "")

    def start() -> None:
        fight = facts(bound.value)[-1] or live_fight.start(campaign, bound.value)
        bound.refresh()
        context.open_fight(fight)

    def build(now: Bound[Encounter]) -> QWidget:
        title, rules, who, goals, under_way = facts(now.value)
        verb = "Resume" if under_way else "Start"
        button = Button(verb, start, "primary")
        button.wordings = ("Start", "Resume")
        line = hint(who)
        badges = [Badge(rules), *([Badge("Under way", "warning")] if under_way else [])]
        named = _named(button, f"{verb} {title}")
        lines = [line, hint(goals) if goals else None, verdict_line(campaign, now, framed=False)]
        return _framed(_top(context, now.value, lines, named, badges=badges))

    return Rebuilt(bound, build, facts)


def _opening_of_notes(record: Record) -> QWidget | None:
    words = " ".join(notes.plain_notes(record)[: 2 * LONGEST_NOTES].split())
    return paragraph(shortened(words, LONGEST_NOTES)) if words else None


def stat_card(context: Context, bound: Bound[Character | Item]) -> QWidget:
    campaign = context.campaign

    def build(now: Bound[Character | Item]) -> QWidget:
        record = now.value
        figures, summary = figures_of(campaign, record), campaign.rulebook.summary(record)
        line = hint(dotted(KINDS[record.kind].title, record.summary_line(), figures.subtitle))
        top = _top(context, record, [line], badges=summary.badges)
        return _framed(top, _opening_of_notes(record), figures_view(figures))

    return Rebuilt(bound, build, lambda record: (record, figures_of(campaign, record)))


def _thumbnail(campaign: Campaign, page: Page, blocks: tree.Blocks) -> QLabel | None:
    inlines = (each for block in tree.walk(blocks) for each in tree.inlines_of(block))
    digests = (page.attached(each.file) for each in inlines if isinstance(each, tree.Picture))
    digest, picture = next(filter(None, digests), ""), QPixmap()
    if not (digest and picture.loadFromData(campaign.picture(digest))):
        return None
    shown = label()
    ratio, smooth = shown.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
    small = picture.scaled(THUMBNAIL * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
    small.setDevicePixelRatio(ratio)
    shown.setPixmap(small)
    shown.setAccessibleName(f"Picture of {page.title}")
    return shown


def handout_card(context: Context, bound: Bound[Page]) -> QWidget:
    def print_it() -> None:
        from gamemanager.gui.printing.window import PrintWindow  # not needed to start

        PrintWindow(whole.window(), context, {(bound.value.id,): bound.value.title})

    def build(now: Bound[Page]) -> QWidget:
        page = now.value
        blocks = notes.blocks_of(page)
        picture = _thumbnail(context.campaign, page, blocks)
        first = next((b.inlines for b in blocks if isinstance(b, tree.Paragraph)), ())
        line = hint(dotted("Handout", "" if picture else shortened(tree.words_of(first), 90)))
        badges = [Badge("Shown", "good")] if page.shown else []
        exhibit = PageExhibit(page.id)
        show = Button("Show", lambda: context.players.show(exhibit), icon="monitor")
        look = Button("", lambda: context.players.preview(whole, exhibit), icon="eye-outline")
        tipped(look, "See what the players would see")
        paper = tipped(Button("", print_it, icon="printer"), "Print it for the players")
        verbs = {"Show": show, "Preview": look, "Print": paper}
        buttons = [_named(button, f"{verb} {page.title}") for verb, button in verbs.items()]
        return _framed(_top(context, page, [line], *buttons, badges=badges, emblem=picture))

    whole = Rebuilt(bound, build)
    return whole


def table_card(context: Context, bound: Bound[Record]) -> QWidget:
    result = ResultView(context, "Random table")

    def roll() -> None:
        if rolled := roll_in_window(result, context, bound.value.id):
            result.show_result(rolled)

    def top(now: Bound[Record]) -> QWidget:
        button = _named(Button("Roll", roll, icon="dice-d20"), f"Roll {now.value.title}")
        return _top(context, now.value, [], button)

    return _framed(Rebuilt(bound, top, lambda table: table.title), result)


def summary_card(context: Context, bound: Bound[Record]) -> QWidget:
    def build(now: Bound[Record]) -> QWidget:
        record, campaign = now.value, context.campaign
        date = (
            campaign_time.date_of(campaign, record.when)
            if isinstance(record, CalendarEvent)
            else ""
        )
        line = dotted(KINDS[record.kind].title, date, campaign.rulebook.summary(record).line)
        return _framed(_top(context, record, [hint(line)]), _opening_of_notes(record))

    return Rebuilt(bound, build)


def block_card(context: Context, source: Bound[Record], block: tree.EncounterBlock) -> QWidget:
    """Shows a block's creatures, or the encounter once one has been made of them."""
    campaign = context.campaign

    def made(record: Record) -> Encounter | None:
        return encounter_blocks.made_from(campaign, record, block)

    def facts(record: Record) -> object:
        return bool(made(record)) or encounter_blocks.creatures_of(campaign, record, block)

    def make() -> None:
        result = encounter_blocks.make_encounter(
            campaign, source.value, block, lambda dice: dice.roll(context.chance)
        )
        left_out = [f"Left out: {listed(result.unknown)}."] if result.unknown else []
        if (told := [*(f"{line}." for line in result.rolled), *left_out]) and (
            banner := banner_of(whole)
        ):
            banner.tell(" ".join(told), "bad" if left_out else "good")

    def build(now: Bound[Record]) -> QWidget:
        if first := made(now.value):
            return encounter_card(context, now.derived(lambda record: made(record) or first))
        creatures = encounter_blocks.creatures_of(campaign, now.value, block)
        names = [e.name if e.count == "1" else f"{e.count} × {e.name}" for e in creatures]
        unknown = listed(each.name for each in creatures if not each.character)
        words = column(
            paragraph(block.name or "Encounter", "strong"),
            hint(listed(names) or "It lists no creatures."),
            paragraph(f"Not in the library: {unknown}", "hint", "warning") if unknown else None,
            gap=0,
        )
        emblem = _Emblem(KINDS["encounter"].icon)
        return _framed(row(emblem, (words, 1), Button("Make an encounter", make), gap=12))

    whole = Rebuilt(source, build, facts)
    return whole


# By the kind of record; any other gets `summary_card`. A page that is not a handout is shown in
# place. Each card's `Bound` is refreshed after every change to the campaign.
EMBED_CARDS: dict[str, CardBuilder] = {
    "encounter": encounter_card,
    "page": handout_card,
    "table": table_card,
    "clock": clock_card,
    **{key: stat_card for key, kind in KINDS.items() if kind.struct in (Character, Item)},
}


def last_seen(campaign: Campaign, record_id: str) -> Bound[Record]:
    """Binds to a record for a card. Once it is deleted, it reads as it last was."""
    record = campaign.read(record_id)

    def read() -> Record:
        nonlocal record
        record = campaign.get(record_id) or record
        return record

    return Bound(read, lambda new, _: campaign.commit(f"Edit {new.title}", [new]))


def card_for(context: Context, record: Bound[Record]) -> QWidget:
    return EMBED_CARDS.get(record.value.kind, summary_card)(context, record)
