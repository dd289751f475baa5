"""Builds the pages of 1001 Nights under Rules and tables."""

from collections.abc import Callable
from functools import partial
from typing import Generic, Literal, TypeVar, cast, get_args

from PySide6.QtWidgets import QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import THREATS
from gamemanager.core.text import fold
from gamemanager.core.value import drop_at, replace_named
from gamemanager.gui.bound import Bound, field_name
from gamemanager.gui.shell.context import RulePage
from gamemanager.gui.systems.nights import effects
from gamemanager.gui.systems.nights.starting_pages import STARTING_PAGES
from gamemanager.gui.widgets.basics import Button, hint, paragraph
from gamemanager.gui.widgets.inputs import editable_table
from gamemanager.gui.widgets.inputs.choices import Chips, Combo, segments, tick, toggle
from gamemanager.gui.widgets.inputs.fields import ParsedField, stepper
from gamemanager.gui.widgets.inputs.text_boxes import NotesField
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    LayoutPart,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    row,
    scrolled,
    section,
    wrap,
)
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.commands.gm_actions import PRICES
from gamemanager.rulesets.nights.model.gear import split
from gamemanager.rulesets.nights.model.rules import (
    ATTRIBUTES,
    Cover,
    Feature,
    Fits,
    NightsRules,
    Situation,
    SkillDefinition,
    Talent,
    Threat,
    TimeUnit,
    WoundDefinition,
)

_Entry = TypeVar("_Entry", bound=Feature | Talent | WoundDefinition | Situation)
FieldBuilder = Callable[[Bound[_Entry], NightsRules], list[LayoutPart]]
_Table = Callable[[NightsRules], tuple[_Entry, ...]]


def _listing(entry: Feature | Talent | WoundDefinition | Situation) -> Listing:
    roll = entry.roll if isinstance(entry, WoundDefinition) else 0
    return Listing(entry.name, total=str(roll or ""))


class _Entries(QWidget, Generic[_Entry]):
    """Lists features, talents, wounds or situations beside an editor for the chosen one."""

    def __init__(
        self,
        part: _Table[_Entry],
        blank: _Entry,
        fields: FieldBuilder[_Entry],
        rules: Bound[NightsRules],
    ) -> None:
        super().__init__()
        self._rules = rules
        self._entries: Bound[tuple[_Entry, ...]] = rules.part(part)
        self._blank: _Entry = blank
        self._fields: FieldBuilder[_Entry] = fields
        if isinstance(blank, WoundDefinition):
            wounds = cast("Bound[tuple[WoundDefinition, ...]]", self._entries)
            checked = wounds.via(lambda rows: rows, self._rerolled)
            self._entries = cast("Bound[tuple[_Entry, ...]]", checked)
        self._index = 0
        self._list: ListingView[_Entry] = ListingView(
            field_name(part).title(), _listing, tall=False
        )
        self._list.picked.connect(self._picked)
        buttons = row(Button("New", self._add), Button("Remove", self._remove), STRETCH)
        editor = Rebuilt(
            self._entries, self._editor, lambda now: (min(self._index, len(now) - 1), len(now))
        )
        self._entries.on_refresh(self._show)
        self._show()
        wrap(self, row((column(buttons, (self._list, 1)), 1), (editor, 2), gap=16))

    def _rerolled(
        self, old: tuple[WoundDefinition, ...], new: tuple[WoundDefinition, ...]
    ) -> tuple[WoundDefinition, ...]:
        if len(old) == len(new) and old[self._index].roll != new[self._index].roll:
            new = harm.with_roll(old, self._index, new[self._index].roll)
        return harm.checked(new)

    def _show(self) -> None:
        entries = self._entries.value
        self._index = max(0, min(self._index, len(entries) - 1))
        self._list.show_items(entries, [self._index] if entries else [])

    def _picked(self) -> None:
        self._index = self._list.currentIndex().row()
        self._entries.refresh()

    def _add(self) -> None:
        entries, name = self._entries.value, self._blank.name
        free = next(
            n
            for n in (name, *(f"{name} {chr(c)}" for c in range(66, 999)))
            if n not in [e.name for e in entries]
        )
        self._index = len(entries)
        self._entries.set((*entries, replace_named(self._blank, {"name": free})))
        self._list.reveal(self._index)
        self._name.setFocus()
        self._name.selectAll()

    def _remove(self) -> None:
        self._entries.edit(partial(drop_at, index=self._index))

    def _editor(self, entries: Bound[tuple[_Entry, ...]]) -> QWidget:
        if not entries.value:
            return hint("There are none. Press New, or Reset.")
        index = min(self._index, len(entries.value) - 1)
        entry = entries.at(index)

        def unique(text: str) -> str:
            others = [fold(each.name) for each in drop_at(entries.value, index)]
            if not text.strip() or fold(text.strip()) in others:
                raise Problem("Give it a name that none of the others has.")
            if isinstance(self._blank, Feature) and split(text.strip())[0] != text.strip():
                raise Problem("A number at the end would be read as its rating. Leave it off.")
            return text.strip()

        self._name = ParsedField(entry.part(lambda v: v.name), "Name", unique)
        return scrolled(
            self._name,
            NotesField(entry.part(lambda v: v.text), "What it does, in words", 2),
            column(*self._fields(entry, self._rules.value)),
            effects.editor(
                entry.part(lambda v: v.effects),
                lambda: self._rules.value,
                isinstance(self._blank, WoundDefinition),
            ),
            gap=12,
            pad=(0, 0, 4, 0),
        )


def _feature(feature: Bound[Feature], rules: NightsRules) -> list[LayoutPart]:
    fits = flow(
        *(
            toggle(feature.part(lambda v: v.fits).has(kind), kind.title())
            for kind in get_args(Fits)
        ),
        gap=4,
    )
    return [
        labelled("For", (fits, 1)),
        tick(feature.part(lambda v: v.rated), "Has a rating, which multiplies its numbers"),
    ]


def _talent(talent: Bound[Talent], rules: NightsRules) -> list[LayoutPart]:
    styles = dict.fromkeys((*rules.styles, talent.value.style))
    return [
        labelled(
            "Style", (Combo(talent.part(lambda v: v.style), {s: s for s in styles}, "Style"), 1)
        )
    ]


def _wound(wound: Bound[WoundDefinition], rules: NightsRules) -> list[LayoutPart]:
    def times(unit: Bound[TimeUnit], name: str) -> LayoutPart:
        return Combo(
            unit,
            {each: f"d6 {each}" if each else "Never" for each in get_args(TimeUnit)},
            name,
        ), 1

    limbs: dict[Literal["", "arm", "leg"], str] = {"": "None", "arm": "Arm", "leg": "Leg"}
    faces = range(1, 7)
    rolls = {0: "Never: it is only chosen"} | {
        10 * tens + units: f"{tens}{units}: a {tens}, then a {units}"
        for tens in range(1, 4)
        for units in faces
    }
    return [
        labelled("Roll", (Combo(wound.part(lambda v: v.roll), rolls, "Roll"), 1)),
        labelled("Limb", (segments(wound.part(lambda v: v.limb), limbs), 1)),
        labelled("Heals in", times(wound.part(lambda v: v.heals), "Heals in")),
        labelled("Kills in", times(wound.part(lambda v: v.kills), "Kills in")),
        labelled(
            "Medicurgy", stepper(wound.part(lambda v: v.treatment), "Medicurgy", -9, 9), STRETCH
        ),
    ]


def _situation(situation: Bound[Situation], rules: NightsRules) -> list[LayoutPart]:
    return [
        tick(situation.part(lambda v: v.terrain), "Counts as bad ground"),
        hint("Some talents gain dice against a foe whom it hampers."),
    ]


def _settings(rules: Bound[NightsRules]) -> QWidget:
    eights = segments(
        rules.part(lambda v: v.eight_counts_twice), {False: "One success", True: "Two successes"}
    )
    return scrolled(
        section("An 8 on a d8 is", eights),
        section("Martial arts styles", Chips(rules.part(lambda v: v.styles), "a style")),
        pad=FLUSH,
    )


def _darkness(rules: Bound[NightsRules]) -> QWidget:
    return scrolled(
        section(
            "In the pool", stepper(rules.part(lambda v: v.darkness), "Darkness Points", 0, 999)
        ),
        section(
            "Gained", paragraph("1 each time that a player prays, in a fight or from their sheet.")
        ),
        section(
            "Spent",
            paragraph(
                f"1 to reroll for an NPC, which is offered after the roll. {PRICES['empty']} to "
                f"empty a clip, {PRICES['jam']} to jam a gun, or any number with a note: these "
                "are under Darkness in a fight."
            ),
        ),
        pad=FLUSH,
    )


def _skills(rules: Bound[NightsRules]) -> QWidget:
    columns: editable_table.Columns[SkillDefinition] = (
        editable_table.text_column("Skill", lambda v: v.name, 16),
        editable_table.choice_column(
            "Attribute", lambda v: v.attribute, {a: a for a in ATTRIBUTES}, 16
        ),
        editable_table.choice_column(
            "Kind", lambda v: v.kind, {"": "Neither", "Physical": "Physical", "Social": "Social"}
        ),
        editable_table.list_column(
            "Suggested, in a rolled agent, by words starting", lambda v: v.cues
        ),
    )
    return editable_table.EditableTable(
        rules.part(lambda v: v.skills), "Skills", columns, SkillDefinition()
    )


def _covers(rules: Bound[NightsRules]) -> QWidget:
    columns: editable_table.Columns[Cover] = (
        editable_table.text_column("Cover", lambda v: v.name),
        editable_table.number_column("Penalty", lambda v: v.penalty, 0, 9),
        editable_table.number_column("Stress", lambda v: v.stress, 0, 9),
        editable_table.number_column("Injury", lambda v: v.injury, 0, 9),
        editable_table.choice_column("Complete", lambda v: v.complete, {False: "No", True: "Yes"}),
    )
    return editable_table.EditableTable(rules.part(lambda v: v.covers), "Cover", columns, Cover())


def _threats(rules: Bound[NightsRules]) -> QWidget:
    def level(name: str, threat: Bound[Threat]) -> QWidget:
        points = (
            ("attributes", threat.part(lambda v: v.attributes), 8, 20),
            ("skills", threat.part(lambda v: v.skills), 0, 60),
            ("talents", threat.part(lambda v: v.talents), 0, 5),
        )
        lists = (
            ("Roles", threat.part(lambda v: v.roles), "a role"),
            ("Weapons", threat.part(lambda v: v.weapons), "a weapon"),
            ("Armour", threat.part(lambda v: v.armour), "armour"),
        )
        numbers = (
            labelled(what.title(), stepper(field, f"{name} {what}", low, high))
            for what, field, low, high in points
        )
        chips = (
            labelled(title, (Chips(field, f"{one} for {name}"), 1)) for title, field, one in lists
        )
        return section(name, card(column(flow(*numbers, gap=24), *chips), pad=(12, 8, 12, 8)))

    def levels(threats: Bound[tuple[Threat, ...]]) -> QWidget:
        named = enumerate(THREATS[: len(threats.value)])
        return scrolled(
            *(level(name, threats.at(index)) for index, name in named), pad=(0, 0, 4, 0)
        )

    return Rebuilt(rules.part(lambda v: v.threats), levels, len)


def _entries(
    part: _Table[_Entry], about: str, blank: _Entry, fields: FieldBuilder[_Entry]
) -> RulePage:
    name = field_name(part)
    return RulePage(
        name.title(), about, (name,), partial(_Entries, part, blank, fields), house=False
    )


_BY_NAME = "Records refer to one by its name, so renaming it leaves theirs without effect."
_OWN_COPY = "Somebody who has one already keeps it as it was."
PAGES = (
    RulePage(
        "Dice and styles",
        "Where 1001 Nights leaves it to you.",
        ("eight_counts_twice", "styles"),
        _settings,
        False,
    ),
    RulePage(
        "Darkness Points",
        "The campaign’s pool. Each fight’s aftermath changes it.",
        ("darkness",),
        _darkness,
        False,
    ),
    _entries(lambda v: v.features, f"What gear is built from. {_BY_NAME}", Feature(), _feature),
    _entries(lambda v: v.talents, f"Martial arts, and others. {_BY_NAME}", Talent(), _talent),
    _entries(
        lambda v: v.injuries, f"Rolled on d3 and d6. {_OWN_COPY}", WoundDefinition(), _wound
    )._replace(title="Injury table"),
    _entries(
        lambda v: v.criticals,
        f"Rolled on d2 and d6. {_OWN_COPY}",
        WoundDefinition(kills="hours", heals="months"),
        _wound,
    ),
    _entries(
        lambda v: v.situations, "Tick boxes offered with a roll.", Situation(), _situation
    )._replace(house=True),
    RulePage(
        "Skill list",
        "The author gives Power’s four skills; the rest are ours.",
        ("skills",),
        _skills,
    ),
    RulePage("Cover", "What is offered when somebody takes cover.", ("covers",), _covers, False),
    *STARTING_PAGES,
    RulePage(
        "NPC threats",
        "The points of rolled NPCs. Each gets one role, weapon and armour from these lists.",
        ("threats",),
        _threats,
    ),
)
