"""Edits a monster's or NPC's special actions, each as a sentence."""

from functools import partial

import msgspec
from PySide6.QtWidgets import QWidget

from gamemanager.app.library import party
from gamemanager.core.combat.special import wording
from gamemanager.core.records.goals import TaskCheck
from gamemanager.core.records.record_types import Character
from gamemanager.core.records.special_actions import (
    MOST_OFFERED,
    MOST_RESULTS,
    ActionResult,
    ActionTargets,
    ActionTest,
    RollChange,
    SpecialAction,
    SpecialActions,
)
from gamemanager.core.value import drop_at, new_id, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context, SystemScreens
from gamemanager.gui.special.result_lines import SentenceParts, result_lines, table_names
from gamemanager.gui.widgets.basics import (
    Callback,
    MenuChoice,
    hint,
    label,
    menu_button,
    remover,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.inputs.sentences import (
    fitted_combo,
    number_blank,
    sentence_row,
    words_blank,
)
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, row

SHAKEN = ActionResult(kind="condition", name="Shaken", own=RollChange(-1))
STARTS = {
    "Every foe checks, or is hindered": SpecialAction(targets="foes", results=(SHAKEN,)),
    "An attack that harms one target": SpecialAction(
        test="attack", results=(ActionResult(kind="harm"),)
    ),
    "It becomes harder to hit": SpecialAction(
        targets="itself",
        test="none",
        results=(ActionResult(kind="condition", name="Elusive", against=RollChange(-1)),),
    ),
    "Something else": SpecialAction(),
}
NAME = "Name of the action"
USES = {0: "Any number of times", 1: "Once a fight", 2: "Twice a fight"}
EMPTY = "A howl, a gaze, a spray of acid: give it here, and it is offered on its owner’s turn."


def tab(context: Context, character: Bound[Character]) -> QWidget:
    systems = {system.ruleset.key: system for system in context.shown}
    in_use = party.rules_in_use(context.campaign).key
    under = Bound.draft(in_use if in_use in systems else next(iter(systems)))
    actions: Bound[SpecialActions] = character.via(
        lambda who: who.special_actions or (),
        lambda who, new: replace(who, special_actions=new or msgspec.UNSET),
    )
    names = {key: system.ruleset.name for key, system in systems.items()}

    def build(fork: Bound[SpecialActions]) -> QWidget:
        switch = segments(Bound.draft(under.value).via(str, choose), names, "chip")
        tipped(switch, "An action is the same under all rules, but has its own figures for each")
        is_choice = len(systems) > 1 and fork.value
        heading = row(label("Figures under", "muted"), (switch, 1)) if is_choice else None
        return column(
            heading,
            _Editor(context, systems[under.value], fork, name_the_last).build(),
            STRETCH,
            gap=12,
        )

    def choose(was: str, key: str) -> str:
        under.set(key)
        character.refresh()
        return key

    def shape(now: SpecialActions) -> object:
        has_tables = any(action.tables() for action in now)
        tables = table_names(context.campaign) if has_tables else None
        return under.value, tables, [_shape(action) for action in now]

    keeper = _FocusKeeper()
    name_the_last = partial(keeper.focus, NAME, -1)
    actions.on_refresh(keeper.remember)
    keeper.root = Rebuilt(actions, build, shape)
    actions.on_refresh(keeper.restore)
    return keeper.root


def _shape(action: SpecialAction) -> object:
    results = [
        (r.kind, r.table, r.until == "rounds", {k for k, n in r.amounts.items() if n != "1"})
        for r in action.results
    ]
    return action.id, action.test, action.targets == "itself", results


class _FocusKeeper:
    """Gives the focus back to the same control once the sentences have been built afresh."""

    def __init__(self) -> None:
        self.root: QWidget | None = None
        self._place: tuple[str, int] | None = None

    def _called(self, name: str) -> list[QWidget]:
        if not (root := self.root):
            return []
        named = (each for each in root.findChildren(QWidget) if each.accessibleName() == name)
        return [each for each in named if each.isVisibleTo(root)]

    def remember(self) -> None:
        focused = self.root.window().focusWidget() if self.root else None
        name = focused.accessibleName() if focused else ""
        alike = self._called(name) if name else []
        self._place = (name, alike.index(focused)) if focused and focused in alike else None

    def restore(self) -> None:
        if self._place:
            self.focus(*self._place)

    def focus(self, name: str, place: int) -> None:
        alike = self._called(name)
        if -len(alike) <= place < len(alike) and not alike[place].hasFocus():
            alike[place].setFocus()


class _Editor:
    def __init__(
        self,
        context: Context,
        system: SystemScreens,
        actions: Bound[SpecialActions],
        added: Callback,
    ) -> None:
        self._added = added
        self._context, self._ruleset, self._actions = context, system.ruleset, actions
        self._figures = system.ruleset.engine.specials.figures

    def build(self) -> QWidget:
        count = len(self._actions.value)
        add = menu_button("+ Add a special action", self._starts, "add")
        add.setEnabled(count < MOST_OFFERED)
        told = f"{self._figures.cost}. Special actions are a house rule." if count else EMPTY
        told += f" A fight offers the first {MOST_OFFERED}." if count >= MOST_OFFERED else ""
        return column(*map(self._card, range(count)), row(add, (hint(told), 1), gap=12))

    def _starts(self) -> list[MenuChoice]:
        def add(start: SpecialAction) -> None:
            self._actions.set((*self._actions.value, replace(start, id=new_id())))
            self._added()

        return [(text, partial(add, start)) for text, start in STARTS.items()]

    def _card(self, index: int) -> QWidget:
        action = self._actions.at(index)
        now = action.value
        name = TextField(action.part(lambda v: v.name), NAME, "strong")
        name.setPlaceholderText("Name it, such as “Wither”")
        counts = {n: USES.get(n, f"{n} times a fight") for n in sorted({*range(7), now.uses})}
        uses = fitted_combo(Combo(action.part(lambda v: v.uses), counts, "Uses"))
        remove = remover("this action", partial(self._actions.edit, partial(drop_at, index=index)))
        results = action.part(lambda v: v.results)
        add = menu_button("+ Add a result", partial(self._new_results, results), "add")
        add.setEnabled(len(now.results) < MOST_RESULTS)
        whole = hint()
        action.watch(lambda new: whole.setText(wording.sentence(self._figures, new)))
        lines = (self._result(results, n, now.test) for n in range(len(now.results)))
        body = column(
            row((name, 1), uses, remove),
            sentence_row(*self._test(action)),
            *lines,
            row(add, (whole, 1), gap=12),
            gap=6,
        )
        return card((body, 1), pad=(12, 8, 8, 8))

    def _test(self, action: Bound[SpecialAction]) -> SentenceParts:
        now, figures = action.value, self._figures

        def aimed(was: SpecialAction, targets: ActionTargets) -> SpecialAction:
            is_senseless = (targets, was.test) == ("itself", "attack")
            return replace(was, targets=targets, test="none" if is_senseless else was.test)

        tests: dict[ActionTest, str] = {"check": "checks", "attack": "is attacked"}
        tests["none"] = "without a roll"
        if now.targets == "itself":
            del tests["attack"]
        parts: SentenceParts = [
            fitted_combo(Combo(action.via(lambda a: a.targets, aimed), wording.TARGETS, "Targets")),
            fitted_combo(Combo(action.part(lambda v: v.test), tests, "What is rolled")),
        ]
        if now.test == "none":
            return parts
        key, words = figures.ruleset, figures.words_for(now)
        own: Bound[TaskCheck] = action.via(
            lambda a: a.figures(key), lambda a, new: a.with_figures(key, new)
        )
        scale = words.scale
        difficulty = own.via(
            lambda c: scale.usual if c.difficulty is None else c.difficulty,
            lambda c, new: replace(c, difficulty=new),
        )
        number = number_blank(difficulty, scale.name, scale.lowest, scale.highest)
        if words.takes_skill:
            parts += ["with", self._skill(own, words.skill, words.no_skill)]
        return [*parts, words.joint, tipped(number, scale.about)]

    def _skill(self, check: Bound[TaskCheck], usual: str, example: str) -> QWidget:
        combat = self._ruleset.combat
        blank = combat.fight(id="", name="", rules=self._context.rules(self._ruleset))
        if not (names := combat.goals.task_skills(blank)):
            return words_blank(check.part(lambda v: v.skill), "Skill", example, 20)
        chosen = check.via(lambda c: c.skill or usual, lambda c, new: replace(c, skill=new))
        return fitted_combo(Combo(chosen, {n: n for n in sorted({*names, chosen.value})}, "Skill"))

    def _result(self, results: Bound[tuple[ActionResult, ...]], index: int, test: str) -> QWidget:
        joint = "and" if index else wording.JOINTS[test]
        lines = result_lines(self._context.campaign, self._figures, results.at(index), joint)
        remove = remover("this result", partial(results.edit, partial(drop_at, index=index)))
        return row(
            (column(*lines, gap=6), 1),
            column(remove, STRETCH, gap=0, pad=(0, 4, 0, 0)),
            pad=(16, 0, 0, 0),
        )

    def _new_results(self, results: Bound[tuple[ActionResult, ...]]) -> list[MenuChoice]:
        def add(result: ActionResult) -> None:
            results.set((*results.value, result))

        harms: dict[str, ActionResult] = {}
        for kind, words in self._figures.harms.items():
            harms.setdefault(words.title, ActionResult(kind=kind))
        choices: list[MenuChoice] = [(title, partial(add, new)) for title, new in harms.items()]
        choices.append(("A condition", partial(add, SHAKEN)))
        for key, name in table_names(self._context.campaign).items():
            rolled = ActionResult(kind="table", table=key, name=name)
            return [*choices, ("A roll on a table", partial(add, rolled))]
        return [*choices, ("A roll on a table (make one under Tables first)", None)]
