"""The pages of 1001 Nights under Rules and tables."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import THREATS
from gamemanager.core.text import fold
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import RulePage
from gamemanager.gui.systems.nights import effects
from gamemanager.gui.widgets import editable_table
from gamemanager.gui.widgets.basics import Button, hint, paragraph
from gamemanager.gui.widgets.choices import Chips, Combo, segments, tick, toggle
from gamemanager.gui.widgets.fields import ParsedField, stepper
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
from gamemanager.gui.widgets.listing import Listing, ListingView
from gamemanager.gui.widgets.text_boxes import NotesField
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

FieldBuilder = Callable[[Bound[Any], NightsRules], list[LayoutPart]]


def _listing(entry: Any) -> Listing:
    return Listing(entry.name, total=str(getattr(entry, "roll", "") or ""))


class _Entries(QWidget):
    """A list of things made of effects, beside the editor of the one that is chosen."""

    def __init__(
        self, part: str, blank: Any, fields: FieldBuilder, rules: Bound[NightsRules]
    ) -> None:
        super().__init__()
        self._rules, self._entries, self._blank, self._fields = rules, rules[part], blank, fields
        if isinstance(blank, WoundDefinition):
            self._entries = self._entries.via(lambda rows: rows, self._rerolled)
        self._index = 0
        self._list = ListingView[Any](part.title(), _listing, tall=False)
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
        self._entries.set((*entries, replace(self._blank, name=free)))
        self._list.reveal(self._index)
        self._name.setFocus()
        self._name.selectAll()

    def _remove(self) -> None:
        self._entries.edit(partial(drop_at, index=self._index))

    def _editor(self, entries: Bound[tuple[Any, ...]]) -> QWidget:
        if not entries.value:
            return hint("There are none. Press New, or Reset.")
        index = min(self._index, len(entries.value) - 1)
        entry = entries[index]

        def unique(text: str) -> str:
            others = [fold(each.name) for each in drop_at(entries.value, index)]
            if not text.strip() or fold(text.strip()) in others:
                raise Problem("Give it a name that none of the others has.")
            if isinstance(self._blank, Feature) and split(text.strip())[0] != text.strip():
                raise Problem("A number at the end would be read as its rating. Leave it off.")
            return text.strip()

        self._name = ParsedField(entry["name"], "Name", unique)
        return scrolled(
            self._name,
            NotesField(entry["text"], "What it does, in words", 2),
            column(*self._fields(entry, self._rules.value)),
            effects.editor(
                entry["effects"],
                lambda: self._rules.value,
                isinstance(self._blank, WoundDefinition),
            ),
            gap=12,
            pad=(0, 0, 4, 0),
        )


def _feature(feature: Bound[Feature], rules: NightsRules) -> list[LayoutPart]:
    fits = flow(
        *(toggle(feature["fits"].has(kind), kind.title()) for kind in get_args(Fits)), gap=4
    )
    return [
        labelled("For", (fits, 1)),
        tick(feature["rated"], "Has a rating, which multiplies its numbers"),
    ]


def _talent(talent: Bound[Talent], rules: NightsRules) -> list[LayoutPart]:
    styles = dict.fromkeys((*rules.styles, talent.value.style))
    return [labelled("Style", (Combo(talent["style"], {s: s for s in styles}, "Style"), 1))]


def _wound(wound: Bound[WoundDefinition], rules: NightsRules) -> list[LayoutPart]:
    def times(field: str, name: str) -> LayoutPart:
        return Combo(
            wound[field],
            {unit: f"d6 {unit}" if unit else "Never" for unit in get_args(TimeUnit)},
            name,
        ), 1

    faces = range(1, 7)
    rolls = {0: "Never: it is only chosen"} | {
        10 * tens + units: f"{tens}{units}: a {tens}, then a {units}"
        for tens in range(1, 4)
        for units in faces
    }
    return [
        labelled("Roll", (Combo(wound["roll"], rolls, "Roll"), 1)),
        labelled("Limb", (segments(wound["limb"], {"": "None", "arm": "Arm", "leg": "Leg"}), 1)),
        labelled("Heals in", times("heals", "Heals in")),
        labelled("Kills in", times("kills", "Kills in")),
        labelled("Medicurgy", stepper(wound["treatment"], "Medicurgy", -9, 9), STRETCH),
    ]


def _situation(situation: Bound[Situation], rules: NightsRules) -> list[LayoutPart]:
    return [
        tick(situation["terrain"], "Counts as bad ground"),
        hint("Some talents gain dice against a foe whom it hampers."),
    ]


def _settings(rules: Bound[NightsRules]) -> QWidget:
    eights = segments(rules["eight_counts_twice"], {False: "One success", True: "Two successes"})
    return scrolled(
        section("An 8 on a d8 is", eights),
        section("Martial arts styles", Chips(rules["styles"], "a style")),
        pad=FLUSH,
    )


def _darkness(rules: Bound[NightsRules]) -> QWidget:
    return scrolled(
        section("In the pool", stepper(rules["darkness"], "Darkness Points", 0, 999)),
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
    columns = (
        editable_table.text_column("Skill", "name", 16),
        editable_table.choice_column("Attribute", "attribute", {a: a for a in ATTRIBUTES}, 16),
        editable_table.choice_column(
            "Kind", "kind", {"": "Neither", "Physical": "Physical", "Social": "Social"}
        ),
        editable_table.list_column("Suggested, in a rolled agent, by words starting", "cues"),
    )
    return editable_table.EditableTable(rules["skills"], "Skills", columns, SkillDefinition())


def _covers(rules: Bound[NightsRules]) -> QWidget:
    columns = (
        editable_table.text_column("Cover", "name"),
        editable_table.number_column("Penalty", "penalty", 0, 9),
        editable_table.number_column("Stress", "stress", 0, 9),
        editable_table.number_column("Injury", "injury", 0, 9),
        editable_table.choice_column("Complete", "complete", {False: "No", True: "Yes"}),
    )
    return editable_table.EditableTable(rules["covers"], "Cover", columns, Cover())


def _threats(rules: Bound[NightsRules]) -> QWidget:
    points = {"attributes": (8, 20), "skills": (0, 60), "talents": (0, 5)}
    lists = {"roles": "a role", "weapons": "a weapon", "armour": "armour"}

    def level(name: str, threat: Bound[Threat]) -> QWidget:
        numbers = (
            labelled(field.title(), stepper(threat[field], f"{name} {field}", *limits))
            for field, limits in points.items()
        )
        chips = (
            labelled(field.title(), (Chips(threat[field], f"{one} for {name}"), 1))
            for field, one in lists.items()
        )
        return section(name, card(column(flow(*numbers, gap=24), *chips), pad=(12, 8, 12, 8)))

    def levels(threats: Bound[tuple[Threat, ...]]) -> QWidget:
        named = enumerate(THREATS[: len(threats.value)])
        return scrolled(*(level(name, threats[index]) for index, name in named), pad=(0, 0, 4, 0))

    return Rebuilt(rules["threats"], levels, len)


def _entries(part: str, about: str, blank: object, fields: FieldBuilder) -> RulePage:
    return RulePage(
        part.title(), about, (part,), partial(_Entries, part, blank, fields), house=False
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
    _entries("features", f"What gear is built from. {_BY_NAME}", Feature(), _feature),
    _entries("talents", f"Martial arts, and others. {_BY_NAME}", Talent(), _talent),
    _entries("injuries", f"Rolled on d3 and d6. {_OWN_COPY}", WoundDefinition(), _wound)._replace(
        title="Injury table"
    ),
    _entries(
        "criticals",
        f"Rolled on d2 and d6. {_OWN_COPY}",
        WoundDefinition(kills="hours", heals="months"),
        _wound,
    ),
    _entries("situations", "Tick boxes offered with a roll.", Situation(), _situation)._replace(
        house=True
    ),
    RulePage(
        "Skill list",
        "The author gives Power’s four skills; the rest are ours.",
        ("skills",),
        _skills,
    ),
    RulePage("Cover", "What is offered when somebody takes cover.", ("covers",), _covers, False),
    RulePage(
        "NPC threats",
        "The points of rolled NPCs. Each gets one role, weapon and armour from these lists.",
        ("threats",),
        _threats,
    ),
)
