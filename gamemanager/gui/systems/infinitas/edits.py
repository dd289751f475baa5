"""Makes the GM's changes between rounds, to ways of contending, sides, modifiers and deaths."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold, signed
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.systems.infinitas import wording
from gamemanager.gui.widgets.basics import (
    Callback,
    paragraph,
)
from gamemanager.gui.widgets.dialogs import Panel, ask_text
from gamemanager.gui.widgets.inputs.fields import number_parser, stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    column,
    labelled,
    row,
    section,
)
from gamemanager.rulesets.infinitas.combat.commands import Kill, TakeSides, Withdraw
from gamemanager.rulesets.infinitas.combat.contest import (
    USUAL_EQUIPMENT,
    Contender,
    Contest,
    Stance,
)
from gamemanager.rulesets.infinitas.sheet import ways_of

MOST_EQUIPMENT = 20
MenuChoices = list[tuple[str, Callback | None]]


def _as_known(typed: str, known: Iterable[str]) -> str:
    return next((name for name in known if fold(name) == fold(typed)), typed)


def switched_on(stance: Bound[Stance], from_a_foe: Modifier) -> Bound[bool]:
    """Binds to whether a contender's roll counts what a foe's condition gives."""
    ignored = stance.part(lambda v: v.ignored).has(from_a_foe.key)
    return ignored.via(lambda is_off: not is_off, lambda _, is_on: not is_on)


class ContestEdits:
    def __init__(self, page: QWidget, state: Bound[Contest], do: RunCommand) -> None:
        self._page, self._state, self._do = page, state, do

    def ways(self) -> list[str]:
        state = self._state.value
        ways = (
            way for f in state.present for way in (*ways_of(f.sheet, state.rules), state.way(f))
        )
        return list(dict.fromkeys(filter(None, ways)))

    def _here(self, fighter: Contender) -> Bound[Contender]:
        """Raises a Problem if the contender has gone, as when their joining has been undone."""
        if (fighter.id, fighter.name) not in ((f.id, f.name) for f in self._state.value.present):
            raise Problem(f"{fighter.name} is no longer in the contest.")
        return self._state.part(lambda v: v.fighters).at(fighter.id)

    def contend(self, only: Contender | None, typed: str) -> None:
        """Sets the way of contending, spelt as on each one's sheet so that the skill counts."""
        if only:
            self._here(only)
        state, way = self._state.value, _as_known(typed, self.ways())
        fighters = (
            replace(f, stance=replace(f.stance, way=_as_known(way, f.sheet.skills)))
            if f.contending and (not only or f.id == only.id)
            else f
            for f in state.fighters
        )
        self._state.set(replace(state, fighters=tuple(fighters)))

    def ask_way(self, only: Contender | None) -> None:
        title = "Contend with what? Such as “Running”"
        ask_text(self._page, title, "Use it", partial(self.contend, only))

    def more(self, built_for: Contender) -> MenuChoices:
        def join(side: str) -> None:
            known = (f.side for f in self._state.value.present)
            self._do(TakeSides(((self._here(built_for).value.id, _as_known(side, known)),)))

        fighter = self._here(built_for).value
        withdraw = partial(self._do, Withdraw(fighter.id, fighter.withdrawn))
        sides = [side for side in self._state.value.sides if side != fighter.side]
        new = partial(ask_text, self._page, f"A new side for {fighter.name}", "Change sides", join)
        in_hand = partial(self.contend, fighter, "")
        between_rounds: MenuChoices = [
            ("Contend with something else…", partial(self.ask_way, fighter)),
            *([("Contend with what is in hand", in_hand)] if fighter.stance.way else []),
            ("", None),
            *((f"Side with {side}", partial(join, side)) for side in sides),
            ("A new side…", new),
            ("", None),
        ]
        return [
            *(between_rounds if fighter.contending else []),
            (
                "Come back" if fighter.withdrawn else "Withdraw",
                withdraw if fighter.points and not fighter.dead else None,
            ),
            ("Record a death…", None if fighter.dead else partial(self._ask_consent, fighter)),
        ]

    def way(self, fighter: Contender) -> MenuChoices:
        state, way = self._state.value, self._here(fighter).part(lambda v: v.stance.way)
        return [
            *(
                (
                    ("✓ " if name == state.way(fighter) else "")
                    + f"{name}: {state.rules.level(skill)}",
                    partial(way.set, way.value if name == state.way(fighter) else name),
                )
                for name, skill in wording.skills(state, fighter).items()
            ),
            ("Something else…", partial(self.ask_way, fighter)),
        ]

    def equipment(self, fighter: Contender) -> MenuChoices:
        def typed(text: str) -> None:
            amount = number_parser(-MOST_EQUIPMENT, MOST_EQUIPMENT)(text)
            self._here(fighter).part(lambda v: v.stance.equipment).set(amount)

        own = self._here(fighter).part(lambda v: v.stance.equipment)
        usual = range(USUAL_EQUIPMENT, -USUAL_EQUIPMENT - 1, -1)
        other = partial(ask_text, self._page, f"Equipment of {fighter.name}", "Set", typed)
        return [
            *((("✓ " if n == own.value else "") + signed(n), partial(own.set, n)) for n in usual),
            ("Other…", other),
        ]

    def situation(self, fighter: Contender) -> MenuChoices:
        stance: Bound[Stance] = self._here(fighter).part(lambda v: v.stance)
        rules = self._state.value.rules
        switches = [
            (wording.preset_text(p), stance.part(lambda v: v.presets).has(p.name))
            for p in rules.presets
        ]
        switches += [(m.text, switched_on(stance, m)) for m in self._state.value.from_foes(fighter)]
        switches += (
            [(wording.LIGHT, stance.part(lambda v: v.light))]
            if wording.needs_light(rules, stance.value)
            else []
        )
        return [
            *(
                (f"✓ {text}" if on.value else text, partial(on.set, not on.value))
                for text, on in switches
            ),
            *(
                (
                    f"✓ {each.text}",
                    partial(stance.part(lambda v: v.others).edit, partial(drop_at, index=n)),
                )
                for n, each in enumerate(stance.value.others)
            ),
            ("Other…", partial(self.ask_other, fighter)),
        ]

    def ask_other(self, fighter: Contender) -> None:
        name, value = Bound.draft(""), Bound.draft(1)

        def add() -> None:
            others = self._here(fighter).part(lambda v: v.stance.others)
            others.set(
                (*others.value, Modifier("other", name.value.strip() or "Other", value.value))
            )

        field = TextField(name, "Reason, such as “High ground”")
        content = column(field, labelled("Amount", stepper(value, "Amount", -20, 20), STRETCH))
        Panel(self._page, f"A modifier for {fighter.name}", content, {"Add": add})
        field.setFocus()

    def _ask_consent(self, fighter: Contender) -> None:
        kill = Bound.draft(Kill(fighter.id, operators=("", "")))
        player = TextField(kill.part(lambda v: v.player), "Player’s name")

        def record() -> None:
            self._here(fighter)
            self._do(kill.value)

        operators = row(
            *(
                TextField(kill.part(lambda v: v.operators).at(n), f"{nth} operator")
                for n, nth in enumerate(("First", "Second"))
            )
        )
        content = column(
            paragraph(
                "Dice never kill. Somebody has to agree to it, and their name goes on record.",
                "muted",
            ),
            section("The player consents", player),
            section("Or two operators approve", operators),
            gap=12,
        )
        Panel(
            self._page,
            f"The death of {fighter.name}",
            content,
            {"Record it": record},
        )
        player.setFocus()
