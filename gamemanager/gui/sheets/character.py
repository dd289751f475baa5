"""Builds the page of an agent, NPC or monster, with a tab for each rule system and for the rest."""

from functools import partial

from msgspec import UNSET
from PySide6.QtWidgets import QWidget

from gamemanager.core.records.record_types import OLDEST, Character, Relative
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.actions.sheet_roll import SheetRollPanel
from gamemanager.gui.bound import Bound
from gamemanager.gui.own_fields import on_sheet
from gamemanager.gui.sheets import history
from gamemanager.gui.sheets.header import header, notes
from gamemanager.gui.sheets.reroll import reroll_button
from gamemanager.gui.sheets.tabs import Tab, cards_tab, tabs
from gamemanager.gui.shell.context import Context, SystemScreens
from gamemanager.gui.widgets.basics import (
    Button,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import tick, uncover_button
from gamemanager.gui.widgets.inputs.fields import ParsedField, number_parser
from gamemanager.gui.widgets.inputs.text_boxes import NotesField, TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    LayoutPart,
    Rebuilt,
    card,
    column,
    labelled,
    room_kept,
    row,
    section,
    shown_when,
)


def page(context: Context, character: Bound[Character], *buttons: LayoutPart) -> QWidget:
    """Builds the page. It may be pointed at another of its kind, so it must watch its values."""

    def roll(system: SystemScreens) -> None:
        target = Character(name="The target", kind="npc")
        SheetRollPanel(
            rolling, context, system.ruleset.key, character.value, system.sheet_moves, [target]
        )

    rolling = menu_button(
        "Roll", lambda: [(f"Under {s.ruleset.name}…", partial(roll, s)) for s in context.shown]
    )
    monster = character.value.kind == "monster"
    reroll = None if monster else reroll_button(context, character)
    under = label("Monster", "muted") if monster else _identity(context, character)
    pages = [
        Tab(system.ruleset.key, system.ruleset.name, partial(_tab, context, system, character))
        for system in context.shown
        if system.character_tab
    ]
    if character.value.kind != "agent" or character.value.special_actions:
        pages.append(
            Tab("special", "Special actions", partial(_special_actions, context, character))
        )
    title = "Notes" if monster else "Family and notes"
    pages.append(Tab("notes", title, partial(_background, context, character)))
    if not monster:
        pages.append(Tab("history", "History", partial(history.tab, context, character)))
    pages.append(Tab("card", "Card", partial(cards_tab, context, character)))
    return column(
        header(context, character, under, rolling, *buttons, reroll),
        on_sheet.counters(context.campaign, character),
        (tabs(context, pages, "tab"), 1),
        gap=4,
    )


def own_page(context: Context, system: SystemScreens, character: Bound[Character]) -> QWidget:
    """Builds the page on which a player edits their own character, under one rule system."""
    assert system.character_tab
    name = TextField(character.part(lambda v: v.name), "Name")
    about = NotesField(character.part(lambda v: v.notes), "Background", 6)
    return column(
        labelled("Name", (name, 1), _identity(context, character), width=5),
        on_sheet.counters(context.campaign, character),
        system.character_tab(context, character),
        ColumnLayout(
            [_family(character, "Nobody recorded."), on_sheet.details(context.campaign, character)],
            [section("Background · my GM sees this", about)],
        ),
        gap=16,
    )


def _special_actions(context: Context, character: Bound[Character]) -> QWidget:
    from gamemanager.gui.special import editor  # it loads the rules of fights

    return editor.tab(context, character)


def _tab(context: Context, system: SystemScreens, character: Bound[Character]) -> QWidget:
    assert system.character_tab
    name, slot = system.ruleset.name, system.ruleset.sheet
    keep = Button("Keep them", lambda: character.edit(lambda c: slot.put(c, slot.of(c))), "flat")
    tipped(keep, "These figures are right, so stop pointing them out")
    told = hint(f"No {name} profile yet. These are its plain defaults, until you change one.")
    plain = shown_when(character, lambda now: not slot.filled(now), row((told, 1), keep))

    def elsewhere(now: Character) -> list[str]:
        others = (s.ruleset for s in context.systems if s is not system and not now.dead)
        wounds = (
            (other.name, context.campaign.rulebook.summary_under(other, now).wounds)
            for other in others
        )
        return [f"Under {name}: {'; '.join(told)}." for name, told in wounds if told]

    def notice(now: Bound[Character]) -> QWidget | None:
        lines = [paragraph(line) for line in elsewhere(now.value)]
        return card(column(*lines, gap=2), tone="warning", pad=(12, 6, 12, 6)) if lines else None

    return column(
        room_kept(character, plain),
        room_kept(character, Rebuilt(character, notice, elsewhere, reusable=True)),
        system.character_tab(context, character),
        gap=16,
    )


def _identity(context: Context, character: Bound[Character]) -> QWidget:
    def age(text: str) -> int | None:
        return number_parser(0, OLDEST)(text) if text.strip() else None

    years = ParsedField(
        character.part(lambda v: v.age),
        "Age",
        age,
        lambda n: "" if n is None else str(n),
        "muted",
        "+ Age",
    )
    band = label(look="muted")
    character.part(lambda v: v.age).watch(
        lambda n: band.setText(
            "" if n is None else "".join(s.age_band(context, n) for s in context.systems)
        )
    )

    def field(name: str, text: Bound[str]) -> QWidget:
        line = TextField(text, name, "muted")
        line.setPlaceholderText(f"+ {name}")  # in the same grey, a bare word would pass for a value
        return line.snug()

    return row(
        field("Agency", character.part(lambda v: v.agency)),
        label("·", "muted"),
        field("Role", character.part(lambda v: v.role)),
        label("·", "muted"),
        years.snug(),
        band,
        gap=0,
    )


def _background(context: Context, character: Bound[Character]) -> QWidget:
    details = on_sheet.details(context.campaign, character)
    if character.value.kind == "monster":
        return ColumnLayout([notes(character, 14)], [secret(character), details])
    relatives = _family(character, "Nobody recorded. Reroll › Family gives them some.")
    player = character.via(
        lambda v: v.played_by or "", lambda v, n: replace(v, played_by=n or UNSET)
    )
    is_agent = character.value.kind == "agent"
    played = [section("Played by", TextField(player, "Player’s name"))] if is_agent else []
    fate = section("Fate", tick(character.part(lambda v: v.dead), "Dead"))
    return ColumnLayout([*played, relatives, details, fate], [notes(character, 14)])


def _family(character: Bound[Character], when_empty: str) -> QWidget:
    family = character.part(lambda v: v.family)
    add = Button("Add a relative", lambda: family.set((*family.value, Relative("", ""))))
    relatives = Rebuilt(family, partial(_relatives, when_empty), len)
    return section("Family", relatives, row(add, STRETCH))


def _relatives(when_empty: str, family: Bound[tuple[Relative, ...]]) -> QWidget:
    cards = [
        card(
            (TextField(family.at(index).part(lambda v: v.name), "Relative’s name", "strong"), 3),
            (TextField(family.at(index).part(lambda v: v.relation), "Relation", "muted"), 2),
            remover("this relative", partial(family.edit, partial(drop_at, index=index))),
        )
        for index in range(len(family.value))
    ]
    return column(*cards) if cards else hint(when_empty)


def secret(character: Bound[Character]) -> QWidget:
    """Builds the secret's box, which is covered until asked for in case players are looking."""
    showing = Bound.draft(False)
    cover = card(label("Hidden from players"), STRETCH, uncover_button(showing, "The GM’s secret"))
    text = NotesField(character.part(lambda v: v.secret), "GM’s secret", 3)
    return section("GM only", cover, shown_when(showing, bool, text))
