"""Builds a character's Violence tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import signed
from gamemanager.core.time import game_time
from gamemanager.core.value import drop_at
from gamemanager.gui.actions.sheet_roll import (
    SheetRollPanel,
    name_skill_button,
    roll_skill,
    skill_button,
)
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.character import secret
from gamemanager.gui.shell.context import Context, Move
from gamemanager.gui.systems.violence import experiences, gear, monster_editor, moves
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    badge,
    label,
    menu_button,
    paragraph,
    remover,
)
from gamemanager.gui.widgets.inputs.choices import Chips, Combo, containing, segments, suggest, tick
from gamemanager.gui.widgets.inputs.fields import EntryLine, ParsedField, number_parser
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    Rebuilt,
    card,
    column,
    heading,
    labelled,
    room_kept,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.violence import VIOLENCE, healing
from gamemanager.rulesets.violence.combat import wound_names
from gamemanager.rulesets.violence.combat.rolls import ADVANTAGE
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.model.profiles import (
    SHEET,
    Injury,
    Skill,
    ViolenceSheet,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import ViolenceRules, WoundSuggestion
from gamemanager.rulesets.violence.model.state import ViolenceFight


def tab(context: Context, character: Bound[Character]) -> QWidget:
    rules, sheet = context.rules(VIOLENCE), character.converted(sheet_of, SHEET.put)
    injuries, carried = _injuries(sheet, rules), gear.carried(context, character)
    if character.value.kind == "monster":
        return column(
            monster_editor.editor(sheet.part(lambda v: v.block).required()),
            ColumnLayout([carried], [injuries]),
            gap=16,
        )
    traits = section(
        "Traits", Chips(sheet.part(lambda v: v.traits), "a trait", lambda: rules.traits)
    )
    carry = section(
        "Everyday carry",
        Chips(character.part(lambda v: v.carry), "everyday carry", lambda: rules.carry),
    )
    return column(
        _states(character, sheet),
        ColumnLayout(
            [
                _skills(context, character, sheet),
                traits,
                _training(sheet, rules),
                experiences.panel(sheet, rules),
            ],
            [
                column(injuries, _dying(character, sheet, rules)),
                carried,
                carry,
                None if context.is_for_a_player else secret(character),
            ],
        ),
        gap=16,
    )


def _roller(context: Context, character: Bound[Character]) -> QWidget:
    def roll() -> None:
        SheetRollPanel(button, context, VIOLENCE.key, character.value, moves.check)

    button = Button("Roll a check", roll, "flat")
    return button


def _notice(text: str, verb: str, mend: Callable[[], None]) -> QWidget:
    return card((paragraph(text, "strong", "bad"), 1), Button(verb, mend), tone="bad")


def _dying(
    character: Bound[Character], sheet: Bound[ViolenceSheet], rules: ViolenceRules
) -> QWidget:
    """Builds the warning, which stands under the tick box that brings it so that nothing moves."""

    def told(now: Character) -> str:
        if now.dead or now.kind == "monster" or not sheet.value.dying:
            return ""
        left = game_time.span(healing.time_to_live(sheet.value, rules))
        return f"Critically Injured, and will die without medical attention in {left} (house)."

    def build(now: Bound[Character]) -> QWidget | None:
        text = told(now.value)
        return _notice(text, "Treated", partial(sheet.edit, healing.treated)) if text else None

    return room_kept(character, Rebuilt(character, build, told, reusable=True))


def _states(character: Bound[Character], sheet: Bound[ViolenceSheet]) -> QWidget:
    def build(now: Bound[Character]) -> QWidget | None:
        dead, breakdown = shape(now.value)
        notices = []
        if dead:
            notices.append(
                _notice(
                    "Dead.", "Correct a mistake", partial(now.part(lambda v: v.dead).set, False)
                )
            )
        if breakdown:
            text = f"Broken down, by “{breakdown}”."
            notices.append(
                _notice(
                    text, "Correct a mistake", partial(sheet.part(lambda v: v.breakdown).set, "")
                )
            )
        return column(*notices) if notices else None

    def shape(now: Character) -> tuple[bool, str]:
        return now.dead, sheet.value.breakdown

    return room_kept(character, Rebuilt(character, build, shape, reusable=True))


def skill_move(skill: str, state: ViolenceFight) -> Move:
    invoked = AS_OFFERED.add("test", skill, unit=ADVANTAGE)
    return moves.check(state)._replace(command=Check(0, what=skill, adjust=invoked))


def _skills(context: Context, character: Bound[Character], sheet: Bound[ViolenceSheet]) -> QWidget:
    rules, roller = context.rules(VIOLENCE), _roller(context, character)

    def roll(skill: str) -> None:
        roll_skill(roller, context, VIOLENCE.key, character.value, partial(skill_move, skill))

    def name_button(name: Bound[str]) -> QWidget:
        button = skill_button(name.value, lambda: roll(name.value))
        name.watch(partial(name_skill_button, button))
        return button

    def known() -> list[str]:
        return sorted({*rules.skills, *(skill for role in rules.roles for skill in role.skills)})

    def training(skill: Bound[Skill]) -> QWidget:
        def choices() -> list[tuple[str, Callback | None]]:
            flag = skill.part(lambda v: v.in_training)
            if not flag.value:
                return [("Mark as in training", partial(flag.set, True))]
            when = healing.training(skill.value, rules).capitalize()
            return [(when, None), ("Mark as learnt", partial(flag.set, False))]

        def show(now: Skill) -> None:
            button.setText("in training" if now.in_training else "")
            button.setAccessibleName(f"More about {now.name}")

        button = menu_button("", choices, "flat")
        skill.watch(show)
        return button

    chips = Chips(
        sheet.part(lambda v: v.skills),
        "a skill",
        known,
        Skill,
        lambda skill: skill.name,
        training,
        name_button=name_button,
    )
    return column(row(heading("Skills"), STRETCH, roller), chips, gap=4)


def _training(sheet: Bound[ViolenceSheet], rules: ViolenceRules) -> QWidget:
    levels = {
        level: f"{level.title()} {signed(bonus)}" if bonus else level.title()
        for level, bonus in rules.figures.training.items()
    }
    ranks = {n: f"Effectiveness {n}: {name}" for n, name in enumerate(rules.figures.effectiveness)}
    return section(
        "Training",
        labelled(
            "Shooting",
            (segments(sheet.part(lambda v: v.shooting), {False: "None", True: "Trained"}), 1),
            width=8,
        ),
        labelled("Melee", (segments(sheet.part(lambda v: v.melee), levels), 1), width=8),
        labelled(
            "Pseudohistorical",
            (Combo(sheet.part(lambda v: v.effectiveness), ranks, "Effectiveness"), 1),
        ),
    )


def _injuries(sheet: Bound[ViolenceSheet], rules: ViolenceRules) -> QWidget:
    injuries = sheet.part(lambda v: v.injuries)

    def add(name: str) -> None:
        wound = next((w for w in rules.wounds if w.name == name), WoundSuggestion(name))
        injuries.set((*injuries.value, wound_names.injury_from(wound)))

    def cards(now: Bound[tuple[Injury, ...]]) -> QWidget | None:
        found = [_injury(now, index, rules) for index in range(len(now.value))]
        return column(*found) if found else None

    line = suggest(
        EntryLine("Add an injury…", add, eager=True),
        containing(lambda: [w.name for w in rules.wounds]),
    )
    dying = tick(sheet.part(lambda v: v.dying), "Critically Injured")
    return section(
        "Injuries",
        Rebuilt(injuries, cards, lambda now: [injury.id for injury in now], reusable=True),
        row(
            (line, 1),
            shown_when(sheet, lambda now: now.injuries and not now.block, dying),
        ),
    )


def _injury(injuries: Bound[tuple[Injury, ...]], index: int, rules: ViolenceRules) -> QWidget:
    injury = injuries.at(index)
    if rules.pace == "pulp":
        heals = ParsedField(
            injury.part(lambda v: v.adventures),
            "Adventures to heal",
            number_parser(1, 9),
            look="hint",
        )
    else:
        heals = ParsedField(
            injury.part(lambda v: v.heals_in),
            "Time to heal",
            game_time.parse_span,
            game_time.span,
            "hint",
        )
    top = row(
        (TextField(injury.part(lambda v: v.name), "Injury", "strong"), 1),
        badge(f"{signed(rules.figures.per_injury)} to Injury Checks", "warning"),
        remover("this injury", partial(injuries.edit, partial(drop_at, index=index))),
        gap=4,
    )
    when = label("adventures to heal:" if rules.pace == "pulp" else "heals in", "hint")
    under = row(
        (TextField(injury.part(lambda v: v.note), "Note", "hint"), 1), when, heals.snug(), gap=0
    )
    return card(column(top, under, gap=0), pad=(9, 4, 4, 6))
