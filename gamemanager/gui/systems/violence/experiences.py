"""Builds the part of the sheet that records experiences, locks them and shows breaking down."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value
from gamemanager.gui.bound import Bound
from gamemanager.gui.player.parts import IconMark, notice
from gamemanager.gui.shell.context import Context, Debrief
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    badge,
    hint,
    menu_button,
    paragraph,
    remover,
    tipped,
)
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.inputs.fields import AsideField, EntryLine
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import Rebuilt, card, column, heading, row, shown_when
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model import experiences
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience, ViolenceSheet
from gamemanager.rulesets.violence.model.rules import ViolenceRules


def _entry(sheet: Bound[ViolenceSheet], slots: int, dictating: str) -> QWidget:
    def record(text: str, dictated: bool = False) -> None:
        new = Experience(text, dictated)
        if len(sheet.value.experiences) < slots:
            sheet.set(experiences.record(sheet.value, new, slots))
        else:
            _ask_what_gives(line, sheet, new, slots)

    def dictate() -> None:
        if not line.text().strip():
            raise Problem(f"Type the experience first, then press {dictating}.")
        record(line.text().strip(), dictated=True)
        line.clear()

    line = EntryLine("Record an experience…", record)
    button = tipped(Button(dictating, dictate), "The Referee dictates it, which locks it")
    return row((line, 1), button)


def _heading(sheet: ViolenceSheet, slots: int) -> QWidget:
    return heading(f"Experiences · {len(sheet.experiences)} of {slots}")


def panel(sheet: Bound[ViolenceSheet], rules: ViolenceRules) -> QWidget:
    slots = rules.experience_slots

    def cards(now: Bound[ViolenceSheet]) -> QWidget:
        count = len(now.value.experiences)
        return column(_heading(now.value, slots), *(_card(now, i) for i in range(count)))

    return column(
        Rebuilt(
            sheet,
            cards,
            lambda now: [e.dictated and e.text for e in now.experiences],
            reusable=True,
        ),
        _entry(sheet, slots, "Dictate"),
        hint(
            "Enter records a voluntary one. A dictated one with no slot to take means a breakdown."
        ),
    )


def in_play(sheet: Bound[ViolenceSheet], rules: ViolenceRules) -> QWidget:
    """Builds the list that a player plays with, to which they can only add."""

    def line(each: Experience) -> QWidget:
        mark = IconMark("lock" if each.dictated else "circle-small", "muted")
        tipped(mark, experiences.LOCKED if each.dictated else "")
        return row(mark, (paragraph(each.text), 1), pad=(4, 0, 0, 0))

    def build(now: Bound[ViolenceSheet]) -> QWidget:
        broken = now.value.breakdown
        return column(
            _heading(now.value, rules.experience_slots),
            notice(f"Broken down, by “{broken}”.") if broken else None,
            *map(line, now.value.experiences),
        )

    return column(
        Rebuilt(sheet, build, lambda now: (now.experiences, now.breakdown)),
        _entry(sheet, rules.experience_slots, "Dictated"),
    )


def _card(sheet: Bound[ViolenceSheet], index: int) -> QWidget:
    experience = sheet.part(lambda v: v.experiences).at(index)
    erase = partial(experiences.erase, index=index)
    if not experience.value.dictated:
        text = TextField(experience.part(lambda v: v.text), "Experience", "flat")
        return card(
            (text, 1), remover("this experience", partial(sheet.edit, erase)), pad=(9, 4, 4, 4)
        )
    mend = [("Correct a mistake: erase it", partial(sheet.edit, partial(erase, mistake=True)))]
    more = menu_button("", lambda: mend, "flat")
    return card(
        (paragraph(experience.value.text), 1), badge("Locked", "bad"), more, pad=(12, 4, 4, 4)
    )


def _ask_what_gives(
    parent: QWidget, sheet: Bound[ViolenceSheet], new: Experience, slots: int
) -> None:
    own = {i: sheet.value.experiences[i].text for i in experiences.replaceable(sheet.value)}
    if not own and not new.dictated:
        raise Problem("Every slot holds a dictated experience, so a voluntary one is not recorded.")
    chosen = Bound.draft(next(iter(own), None))

    def keep(replacing: int | None) -> None:
        sheet.set(experiences.record(sheet.value, new, slots, replacing))

    callbacks: dict[str, Callback] = {"Replace it": lambda: keep(chosen.value)} if own else {}
    if new.dictated:
        callbacks["Keep them all, and break down" if own else "Break down"] = partial(keep, None)
    ask = "It can take the place of:" if own else "None of the others can be replaced."
    content = column(
        paragraph(f"“{new.text}” has no slot. {ask}"),
        Combo(chosen, own, "Replace") if own else None,
    )
    Panel(parent, "The slots are full", content, callbacks, (520, 0), modal=True)


class _DebriefAnswer(Value, frozen=True):
    text: str = ""
    dictated: bool = False
    replacing: int | None = None


def _debrief_form(context: Context, agent: Character, said: Bound[_DebriefAnswer]) -> QWidget:
    sheet = SHEET.of(agent)
    full = len(sheet.experiences) >= context.rules(VIOLENCE).experience_slots
    options = {None: "The slots are full: keep them all"} | {
        index: f"In place of “{sheet.experiences[index].text}”"
        for index in experiences.replaceable(sheet)
    }
    field = AsideField(said.part(lambda v: v.text), f"Experience for {agent.title}")
    field.setPlaceholderText("An experience to record, if any")
    kinds = segments(
        said.part(lambda v: v.dictated), {False: "Voluntary", True: "Dictated"}, "chip"
    )
    kinds.setAccessibleName(f"Kind of experience for {agent.title}")
    choices = column(
        kinds,
        Combo(said.part(lambda v: v.replacing), options, f"Slot for {agent.title}")
        if full
        else None,
        gap=4,
    )
    lost = hint("With no slot, a voluntary experience is not recorded.")
    shown_when(
        said,
        lambda now: full and now.text.strip() and not now.dictated and now.replacing is None,
        lost,
    )
    return column(field, shown_when(said.part(lambda v: v.text), str.strip, choices), lost, gap=4)


def _debriefed(context: Context, said: _DebriefAnswer, agent: Character) -> Character:
    if not said.text.strip():
        return agent
    sheet, slots = SHEET.of(agent), context.rules(VIOLENCE).experience_slots
    replacing = said.replacing if said.replacing in experiences.replaceable(sheet) else None
    new = Experience(said.text.strip(), said.dictated)
    return SHEET.put(agent, experiences.record(sheet, new, slots, replacing))


DEBRIEF = Debrief(
    _DebriefAnswer(), _debrief_form, _debriefed, lambda agent: bool(SHEET.of(agent).experiences)
)
