"""Builds a character's 1001 Nights tab."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.records.record_types import Character
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.actions.sheet_roll import roll_skill, skill_button
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.systems.nights import body_sections, moves
from gamemanager.gui.widgets.basics import (
    MenuChoice,
    badge,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import Chips, Combo, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    FittedToRecord,
    Rebuilt,
    card,
    column,
    room_kept,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.display import shown_pools
from gamemanager.rulesets.nights.model.effects import SIGNATURE
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, Attribute, NightsRules
from gamemanager.rulesets.nights.model.sheet import MONSTROUS, SHEET, NightsSheet

BEST = 5


def tab(context: Context, character: Bound[Character]) -> QWidget:
    rules, sheet = context.rules(NIGHTS), character.profile(SHEET)
    monster = character.value.kind == "monster"
    pools = _pools(character, rules)
    groups = [
        FittedToRecord(
            character,
            partial(_attribute, context, attribute, rules, pools),
            partial(_attribute_shape, attribute, rules),
        )
        for attribute in ATTRIBUTES
    ]
    house = row(badge("house"), (hint("These figures are ours. The variant gives no monsters."), 1))
    return column(
        room_kept(sheet, shown_when(sheet.part(lambda v: v.house), bool, house)),
        ColumnLayout(
            [
                column(*groups),
                hint("Click a skill to roll it, or its arrow to give it specialisations."),
            ],
            [
                body_sections.reserves(sheet),
                body_sections.wounds(context, character, sheet),
                body_sections.natural(sheet, rules) if monster else None,
                _talents(character, rules),
                body_sections.carried(context, character),
            ],
        ),
    )


def _pools(character: Bound[Character], rules: NightsRules) -> Callable[[str], str]:
    """Returns a function that gives a skill's dice. The character is set up once for them all."""
    who = character.value
    alone = shown_pools.alone(who, rules)

    def dice_of(skill: str) -> str:
        nonlocal who, alone
        if character.value is not who:
            who = character.value
            alone = shown_pools.alone(who, rules)
        return shown_pools.of_skill(*alone, skill)

    return dice_of


def _attribute_shape(
    attribute: Attribute, rules: NightsRules, character: Character
) -> tuple[bool, list[str]]:
    """Returns whether the rating is too big for dots, and the skills that go with it."""
    sheet = SHEET.of(character)
    names = dict.fromkeys((*(skill.name for skill in rules.skills), *sheet.skills))
    big = character.kind == "monster" or sheet.unhurt(attribute) > BEST
    return big, [name for name in names if rules.skill(name).attribute == attribute]


def _attribute(
    context: Context,
    attribute: Attribute,
    rules: NightsRules,
    pools: Callable[[str], str],
    character: Bound[Character],
) -> QWidget:
    sheet: Bound[NightsSheet] = character.profile(SHEET)
    rating = sheet.via(
        lambda now: now.unhurt(attribute),
        lambda now, n: replace(now, attributes=now.attributes | {attribute: n}),
    )
    lost = label(look="hint", tone="bad")
    sheet.watch(
        lambda now: lost.setText(
            f"{now.attribute(attribute)} while hurt"
            if now.attribute(attribute) != rating.value
            else ""
        )
    )
    big, names = _attribute_shape(attribute, rules, character.value)
    dots = stepper(rating, attribute, 1, MONSTROUS) if big else Pips(rating, attribute, BEST, 1)
    skills = [_skill(context, character, name, pools) for name in names]
    top = row(label(attribute, "strong"), lost, STRETCH, dots, pad=(6, 0, 26, 0))
    return card(column(top, *skills, gap=0), pad=(6, 6, 4, 4))


def _skill(
    context: Context, character: Bound[Character], skill: str, pools: Callable[[str], str]
) -> QWidget:
    sheet: Bound[NightsSheet] = character.profile(SHEET)
    rating = sheet.via(
        lambda now: now.skills.get(skill, 0),
        lambda now, n: replace(now, skills=now.skills | {skill: n}),
    )
    specialisations = sheet.via(
        lambda now: now.specialisations.get(skill, ()),
        lambda now, names: replace(now, specialisations=now.specialisations | {skill: names}),
    )

    def roll() -> None:
        roll_skill(
            name, context, NIGHTS.key, character.value, partial(moves.skill_roll, skill=skill)
        )

    def editor(now: Bound[tuple[str, ...]]) -> QWidget:
        chips = Chips(now, "a specialisation", prompt="+ Specialisation")
        return row(chips, pad=(6, 4, 0, 4))

    unfolded = Bound.draft(False)
    folded = Rebuilt(
        specialisations,
        lambda now: editor(now) if unfolded.value else None,
        lambda _: unfolded.value,
        reusable=True,
    )
    unfolded.on_refresh(specialisations.refresh)
    name, labels, dice = skill_button(skill, roll), label(look="hint"), label(look="hint")
    labels.setMinimumWidth(1)
    more = tipped(toggle(unfolded, "▴", "flat", "▾"), "Specialisations")
    more.setAccessibleName(f"Specialisations of {skill}")
    specialisations.watch(lambda names: labels.setText(", ".join(names)))

    def show_pool(_: object) -> None:
        dice.setText(pools(skill))

    character.derived(lambda now: (now.profiles, now.inventory)).watch(show_pool)
    top = row(name, (labels, 1), dice, Pips(rating, skill, BEST), more, gap=4)
    return column(top, folded, gap=0)


def _talents(character: Bound[Character], rules: NightsRules) -> QWidget:
    sheet: Bound[NightsSheet] = character.profile(SHEET)
    talents = sheet.part(lambda v: v.talents)

    def choices() -> Iterator[MenuChoice]:
        for style in dict.fromkeys((*rules.styles, *(talent.style for talent in rules.talents))):
            names = [talent.name for talent in rules.talents if talent.style == style]
            some: list[MenuChoice] = [
                (n, None if n in talents.value else partial(talents.has(n).set, True))
                for n in names
            ]
            yield (style or "Other", some) if some else (f"{style}: no talents yet", None)

    def cards(now: Bound[Character]) -> QWidget | None:
        own: Bound[NightsSheet] = now.profile(SHEET)
        known = sorted(
            enumerate(map(rules.talent, own.value.talents)), key=lambda pair: pair[1].style
        )
        weapons = {"": "None chosen"} | dict.fromkeys(shape(now.value)[1], "")
        found = []
        for index, talent in known:
            signature = any(SIGNATURE in effect.when for effect in talent.effects)
            top = row(
                (paragraph(talent.name, "strong"), 1),
                label(talent.style, "hint"),
                remover(talent.name, partial(talents.edit, partial(drop_at, index=index))),
            )
            weapon = (
                Combo(
                    own.part(lambda v: v.signature),
                    {k: v or k for k, v in weapons.items()},
                    SIGNATURE,
                )
                if signature
                else None
            )
            found.append(card(column(top, hint(talent.text), weapon, gap=2), pad=(12, 4, 4, 8)))
        return column(*found) if found else None

    def shape(now: Character) -> tuple[tuple[str, ...], list[str]]:
        own = SHEET.of(now)
        if not any(SIGNATURE in e.when for t in own.talents for e in rules.talent(t).effects):
            return own.talents, []
        carried = [copy.item.title for copy in now.inventory if copy.item.kind == "weapon"]
        return own.talents, [
            "Unarmed",
            *carried,
            *(n.name for n in own.natural),
            *([own.signature] if own.signature else []),
        ]

    add = row(menu_button("+ Add a talent", choices, "add"), STRETCH)
    return section("Talents", Rebuilt(character, cards, shape, reusable=True), add)
