"""Builds Violence's pages under Rules and tables."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.wound_causes import CAUSE_NAMES
from gamemanager.core.text import dotted, shortened, signed
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound, field_name
from gamemanager.gui.shell.context import RulePage
from gamemanager.gui.systems.violence import record_tables
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.inputs import editable_table
from gamemanager.gui.widgets.inputs.choices import Chips, segments
from gamemanager.gui.widgets.inputs.fields import lines_field, number_parser, stepper
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    card,
    column,
    labelled,
    row,
    scrolled,
    section,
)
from gamemanager.rulesets.violence.combat import pseudohistorical
from gamemanager.rulesets.violence.model.rules import (
    FamilyRow,
    GearUse,
    MatchupRow,
    Role,
    ViolenceRules,
    WoundKind,
    WoundSuggestion,
)

# Shot, Melee and Explosive are worded as in format 1, whose rows may still be pasted in.
_WOUND_KINDS: dict[WoundKind, str] = dict(CAUSE_NAMES.items())
_WOUND_KINDS |= {"shot": "Shot", "explosive": "Explosive", "melee": "Melee"}
_RoleList = Callable[[Role], tuple[str, ...]]
_RulesList = Callable[[ViolenceRules], tuple[str, ...]]
_ROLE_LISTS: tuple[tuple[_RoleList, str, str], ...] = (
    (lambda v: v.skills, "Skills", "a skill"),
    (lambda v: v.carry, "Everyday carry", "everyday carry"),
    (lambda v: v.gear, "Gear", "gear"),
)


def _settings(rules: Bound[ViolenceRules]) -> QWidget:
    paces: dict[Literal["dour", "pulp"], str] = {"dour": "Dour", "pulp": "Pulp"}
    return scrolled(
        section(
            "An Injury Check is Down on",
            stepper(rules.part(lambda v: v.down_on), "Down on", 1, 40),
            hint("Anything less is Injured. The author’s 2021 edition has 10."),
        ),
        section(
            "Injuries in melee",
            segments(
                rules.part(lambda v: v.injuries_stack), {True: "−2 for each", False: "−2 in all"}
            ),
        ),
        section(
            "Experience slots",
            stepper(rules.part(lambda v: v.experience_slots), "Experience slots", 1, 20),
        ),
        section(
            "Pace",
            segments(rules.part(lambda v: v.pace), paces),
            hint("Dour measures healing and training in days. Pulp measures them in adventures."),
        ),
        section(
            "Days to learn a skill, when dour (house)",
            stepper(rules.part(lambda v: v.days_to_train), "Days to train", 1, 999),
        ),
        section(
            "Hours that the Critically Injured live (house)",
            stepper(rules.part(lambda v: v.hours_to_live), "Hours to live", 1, 999),
        ),
        section(
            "Aid takes this off the roll after the fight (house)",
            stepper(rules.part(lambda v: v.aid), "Aid", 0, 20),
            hint("For a passed check on someone Down, once. At 0, Aid is not offered."),
        ),
        pad=FLUSH,
    )


def _wounds(rules: Bound[ViolenceRules]) -> QWidget:
    columns: editable_table.Columns[WoundSuggestion] = (
        editable_table.text_column("Injury", lambda v: v.name),
        editable_table.choice_column("From", lambda v: v.source, _WOUND_KINDS),
        editable_table.number_column("Days to heal", lambda v: v.days, 1, 9999, 14),
    )
    return editable_table.EditableTable(
        rules.part(lambda v: v.wounds), "Injuries", columns, WoundSuggestion()
    )


def _family(rules: Bound[ViolenceRules]) -> QWidget:
    columns: editable_table.Columns[FamilyRow] = (
        editable_table.list_column("Young", lambda v: v.young),
        editable_table.list_column("Mature", lambda v: v.mature),
        editable_table.list_column("Old", lambda v: v.old),
    )
    return editable_table.EditableTable(
        rules.part(lambda v: v.family), "Family", columns, FamilyRow(), lambda: (1, 1)
    )


def _roles(rules: Bound[ViolenceRules]) -> QWidget:
    columns: editable_table.Columns[Role] = (
        editable_table.text_column("Agency", lambda v: v.agency),
        editable_table.text_column("Role", lambda v: v.title),
        *(
            editable_table.list_column(title, part)._replace(folded=True)
            for part, title, _ in _ROLE_LISTS
        ),
        editable_table.choice_column(
            "Shooting", lambda v: v.shooting, {False: "None", True: "Trained"}, 12
        ),
        editable_table.choice_column(
            "Melee", lambda v: v.melee, {t: t.title() for t in ("none", "trained", "masterful")}, 12
        ),
    )
    return editable_table.EditableTable(
        rules.part(lambda v: v.roles), "Roles", columns, Role(), form=partial(_role, rules)
    )


def _role(rules: Bound[ViolenceRules], role: Bound[Role]) -> QWidget:
    def known(part: _RoleList) -> list[str]:
        return sorted({each for other in rules.value.roles for each in part(other)})

    name = paragraph(look="strong")
    role.watch(lambda now: name.setText(shortened(dotted(now.agency, now.title), 80)))
    lists = (
        labelled(title, (Chips(role.part(part), one, partial(known, part)), 1), width=13)
        for part, title, one in _ROLE_LISTS
    )
    # In a scroll area of its own, so that a long list neither squeezes nor moves the table.
    lines = scrolled(name, *lists, gap=8, pad=(0, 0, 4, 0))
    lines.setFixedHeight(lines.fontMetrics().height() * 13)
    return card(lines, pad=(12, 8, 4, 8))


def _against(
    title: str,
    about: str,
    part: Callable[[ViolenceRules], tuple[MatchupRow, ...]],
    rows: GearUse,
    columns: GearUse,
) -> RulePage:
    def cell(name: str) -> editable_table.TableColumn[MatchupRow]:
        parse = number_parser(-20, 20)
        return editable_table.TableColumn(
            name,
            lambda row: signed(row.values.get(name, 0)).replace("+0", "0"),
            lambda row, text: replace(row, values=row.values | {name: parse(text)}),
            max(9, len(name) + 3),
        )

    def build(rules: Bound[ViolenceRules]) -> QWidget:
        families = rules.value.figures.families
        first: editable_table.TableColumn[MatchupRow] = editable_table.choice_column(
            "Weapon", lambda v: v.name, {name: name for name in families[rows]}
        )
        complete = rules.part(part).via(
            lambda now: now, lambda _, new: pseudohistorical.checked(new, families[rows])
        )
        table = editable_table.EditableTable(
            complete,
            title,
            [first, *map(cell, families[columns])],
            MatchupRow(),
            snug=True,
            fixed=True,
        )
        return column(table, STRETCH)

    return RulePage(title, f"For Pseudohistorical Violence. {about}", (field_name(part),), build)


def _lists(title: str, about: str, lists: dict[str, _RulesList]) -> RulePage:
    def build(rules: Bound[ViolenceRules]) -> QWidget:
        return row(
            *(
                section(name, (lines_field(rules.part(part), name), 1))
                for name, part in lists.items()
            ),
            gap=16,
        )

    return RulePage(
        title, f"{about} One a line; type or paste.", tuple(map(field_name, lists.values())), build
    )


PAGES = (
    RulePage(
        "Settings",
        "Where the rules of Violence are silent, or leave it to you.",
        (
            "down_on",
            "injuries_stack",
            "experience_slots",
            "pace",
            "days_to_train",
            "hours_to_live",
            "aid",
        ),
        _settings,
        house=False,
    ),
    RulePage(
        "Injuries",
        "The names suggested when somebody is Injured, by what did it. Melee means any blow.",
        ("wounds",),
        _wounds,
    ),
    *record_tables.PAGES,
    _against(
        "Weapon against weapon",
        "On the player’s roll: their weapon is the row.",
        lambda v: v.weapon_against_weapon,
        "melee",
        "melee",
    ),
    _against(
        "Melee against armour",
        "On the victim’s Injury Check.",
        lambda v: v.melee_against_armour,
        "melee",
        "armour",
    ),
    _against(
        "Ranged against armour",
        "On the victim’s Injury Check.",
        lambda v: v.ranged_against_armour,
        "gun",
        "armour",
    ),
    RulePage("Family", "A rolled agent’s family, by age.", ("family",), _family),
    RulePage(
        "Agencies and roles",
        "What a rolled agent does, knows and is issued with.",
        ("roles",),
        _roles,
    ),
    _lists(
        "Names",
        "For rolled agents and their families.",
        {"Given names": lambda v: v.given_names, "Surnames": lambda v: v.surnames},
    ),
    _lists(
        "Skills",
        "Skills that anyone might have, and those that bring training with them.",
        {
            "Any role": lambda v: v.skills,
            "Give shooting training": lambda v: v.shooting_skills,
            "Give melee training": lambda v: v.melee_skills,
        },
    ),
    _lists(
        "Carry and traits",
        "For rolled agents.",
        {"Everyday carry": lambda v: v.carry, "Traits": lambda v: v.traits},
    ),
    _lists(
        "Secrets",
        "What only the GM knows about a rolled agent.",
        {"Secrets": lambda v: v.secrets},
    ),
)
