"""Lists the chips of one character's check: their skills, their modifiers, and a menu of more."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gamemanager.app.fight.group_check import CheckRow
from gamemanager.core.combat.checks import SKILL_MODIFIER, PreparedCheck, SkillChoice
from gamemanager.core.combat.rolls.modifiers import Adjustments, Modifier, Offer
from gamemanager.core.text import shortened, signed
from gamemanager.gui.actions.modifier_chips import ChipChoices, ask_for_modifier
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Callback, MenuChoice, fill_on_show
from gamemanager.gui.widgets.widget_pools import ButtonSpec

MOST_SKILL_CHIPS, LONGEST_CHIP = 6, 32


def _titled(skill: SkillChoice) -> str:
    return f"{skill.name} {signed(skill.bonus)}" if skill.bonus else skill.name


def _spec(text: str, on: bool, name: str, tip: str = "") -> ButtonSpec:
    text = shortened(text, LONGEST_CHIP)
    return ButtonSpec(f"✓ {text}" if on else text, "chip", on=on, tip=tip, name=name, about=tip)


class CheckChips:
    """Works out a row's chips. `choose` is given the skill and the adjustments after a click."""

    def __init__(
        self,
        parent: QWidget,
        row: CheckRow,
        prepared: PreparedCheck,
        choose: Callable[[str, Adjustments], None],
        explain: Callable[[Modifier], str],
    ) -> None:
        self._parent, self._row, self._prepared = parent, row, prepared
        self._choose, self._explain = choose, explain

    def choices(self) -> ChipChoices:
        name = f"More for {self._row.person.title}"
        more = ButtonSpec("+", "add", tip="Another skill or modifier", name=name)
        return [*self._skills(), *self._modifiers(), (more, self._menu)]

    def _switch(self, offer: Offer, key: str, on: bool) -> None:
        self._choose(self._row.skill, self._row.adjust.switch(offer.roll, key, on))

    def _pick(self, skill: str) -> None:
        roll = self._prepared.offers[0].roll
        self._choose(skill, self._row.adjust.switch(roll, SKILL_MODIFIER, True))

    def _skills(self) -> Iterator[tuple[ButtonSpec, Callback]]:
        """Yields the best skills and the chosen one, in an order that a click does not change."""
        prepared, own = self._prepared, self._prepared.offers[0]
        near = list(prepared.skills)
        if len(near) > MOST_SKILL_CHIPS:
            trained = sorted((s for s in near if s.bonus > 0), key=lambda skill: -skill.bonus)
            near = trained[:MOST_SKILL_CHIPS]
            near += [s for s in prepared.skills if s.name == prepared.skill and s not in near]
        counts = self._row.adjust.is_on(own.roll, Modifier(SKILL_MODIFIER, ""))
        for skill in near:
            if skill.name == prepared.skill and counts:
                callback = partial(self._switch, own, SKILL_MODIFIER, False)
                yield _spec(_titled(skill), True, skill.name), callback
            else:
                yield _spec(_titled(skill), False, skill.name), partial(self._pick, skill.name)

    def _offered(self) -> Iterator[tuple[Offer, Modifier, bool, bool]]:
        """Yields each modifier with its offer, whether it is on, and whether it has a chip.

        Beside a choice of skills, a modifier that has never been on waits in the menu.
        """
        adjust, has_skills = self._row.adjust, bool(self._prepared.skills)
        for offer in self._prepared.offers:
            for modifier in adjust.offered(offer):
                if not (has_skills and modifier.key == SKILL_MODIFIER):
                    touched = f"{offer.roll}/{modifier.key}" in adjust.switched
                    has_chip = modifier.on or touched or not has_skills
                    yield offer, modifier, adjust.is_on(offer.roll, modifier), has_chip

    def _modifiers(self) -> Iterator[tuple[ButtonSpec, Callback]]:
        for offer, modifier, on, has_chip in self._offered():
            if has_chip:
                is_usual = not modifier.value and offer.units[:1] == (modifier.unit,)
                text = modifier.label if is_usual else modifier.text
                tip = "\n".join(filter(None, (modifier.text, self._explain(modifier))))
                callback = partial(self._switch, offer, modifier.key, not on)
                yield _spec(text, on, text, tip), callback

    def _menu(self) -> QMenu:
        menu = fill_on_show(QMenu(self._parent), self._more)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _more(self) -> Iterator[MenuChoice]:
        own, row = self._prepared.offers[0], self._row
        if skills := self._prepared.skills:
            every: list[MenuChoice] = [(_titled(s), partial(self._pick, s.name)) for s in skills]
            yield "Skill", every
        adjust: Bound[Adjustments] = Bound(
            lambda: row.adjust, lambda new, _: self._choose(row.skill, new)
        )

        def invoke(name: str, unit: str) -> None:
            same = (m for m in row.adjust.offered(own) if (m.label, m.unit) == (name, unit))
            if known := next(same, None):
                self._switch(own, known.key, True)
            else:
                adjust.set(row.adjust.add(own.roll, name, unit=unit))

        for unit in own.units if own.invocable else ():
            named: list[MenuChoice] = [
                (each, partial(invoke, each, unit)) for each in own.invocable
            ]
            yield f"For {unit}", named
        for offer, modifier, _, has_chip in self._offered():
            if not has_chip:
                yield modifier.text, partial(self._switch, offer, modifier.key, True)
        yield "Another modifier…", partial(ask_for_modifier, self._parent, adjust, own)
