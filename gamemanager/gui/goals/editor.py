"""Edits a side's goals as sentences, with a control in place of each word that can change."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import encounter_goals
from gamemanager.app.library.encounter_goals import Candidate
from gamemanager.core.combat.goals.wording import how_they_combine
from gamemanager.core.records.goals import Goal, GoalKind, GoalSet, TaskCheck
from gamemanager.core.text import shortened
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.goals.emblems import GoalEmblem
from gamemanager.gui.widgets.basics import (
    MenuChoice,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import Combo, toggle
from gamemanager.gui.widgets.inputs.sentences import (
    fitted_combo,
    number_blank,
    sentence_row,
    words_blank,
)
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, row

NEW_GOALS: dict[GoalKind, str] = {
    "hold": "Hold out for some rounds",
    "task": "Finish a task",
    "capture": "Take someone alive",
    "escape": "Get away",
    "protect": "Keep someone standing",
    "deadline": "Beat a deadline",
}


class GoalSetting(NamedTuple):
    """Holds what the goals can refer to."""

    ruleset: str
    cast: list[Candidate]
    sides: list[str]


class GoalEditor(Rebuilt[GoalSet]):
    def __init__(
        self, campaign: Campaign, plan: Bound[GoalSet], setting: Callable[[], GoalSetting]
    ) -> None:
        self._campaign, self._setting = campaign, setting
        super().__init__(plan, self._build_all, self._shape_of)

    def _shape_of(self, plan: GoalSet) -> object:
        goals = [(goal.id, goal.kind, goal.record) for goal in plan.goals]
        return goals and (goals, plan.side, self._setting())

    def _build_all(self, plan: Bound[GoalSet]) -> QWidget:
        add = menu_button("+ Add a goal", partial(self._additions, plan), "add")
        goals = plan.value.goals
        if not goals:
            why = hint("Without goals, the last side standing wins.")
            return row(add, (why, 1), gap=12)
        winning = [self._card(plan, n) for n, goal in enumerate(goals) if goal.can_win]
        losing = [self._card(plan, n) for n, goal in enumerate(goals) if not goal.can_win]
        sides = {each: shortened(each, 24) for each in (*self._setting().sides, plan.value.side)}
        side = fitted_combo(Combo(plan.part(lambda v: v.side), sides, "Whose goals"))
        how: tuple[str | QWidget, ...] = ("by this:" if winning else "by beating every foe.",)
        if len(winning) > 1:
            options = {True: "all", False: "any one"}
            needs = fitted_combo(Combo(plan.part(lambda v: v.needs_all), options, "Goals needed"))
            how = ("by", needs, "of these:")
        summary = hint()
        plan.watch(lambda now: summary.setText(f"{how_they_combine(now)} Goals are a house rule."))
        is_empty = all(each.side != plan.value.side for each in self._setting().cast)
        return column(
            sentence_row("The fight is won for", side, *how),
            paragraph("Nobody is on that side yet.", "hint", "warning") if is_empty else None,
            *winning,
            label(
                "It is lost if:" if len(losing) == 1 else "It is lost if any one of these happens:"
            )
            if losing
            else None,
            *losing,
            row(add, (summary, 1), gap=12),
        )

    def _additions(self, plan: Bound[GoalSet]) -> list[MenuChoice]:
        def add(kind: GoalKind) -> None:
            plan.set(encounter_goals.with_goal(plan.value, kind, self._setting().cast))

        return [(text, partial(add, kind)) for kind, text in NEW_GOALS.items()]

    def _card(self, plan: Bound[GoalSet], index: int) -> QWidget:
        goals = plan.part(lambda v: v.goals)
        goal = goals.at(index)
        now = goal.value
        public = toggle(goal.part(lambda v: v.public), "Players see it")
        tipped(public, "Show this goal and its progress on the players’ screen")
        remove = remover("this goal", partial(goals.edit, partial(drop_at, index=index)))
        is_missing = now.record and not encounter_goals.named_by(now, self._setting().cast)
        missing = f"{now.name} is not in the encounter. Put them back, or choose somebody else."
        words = column(
            *self._sentences(goal, plan.value.side),
            paragraph(missing, "hint", "warning") if is_missing else None,
            gap=4,
        )
        return card(
            column(GoalEmblem(now.kind), STRETCH, gap=0),
            (words, 1),
            column(row(public, remove, gap=4, pad=(0, 2, 0, 0)), STRETCH, gap=0),
            tone="warning" if is_missing else "",
            pad=(12, 6, 4, 6),
        )

    def _sentences(self, goal: Bound[Goal], side: str) -> list[QWidget]:
        number, text, kind = (
            goal.part(lambda v: v.number),
            goal.part(lambda v: v.text),
            goal.value.kind,
        )
        if kind == "hold":
            return [
                sentence_row(
                    "Hold out to the end of round", number_blank(number, "Rounds to hold out")
                )
            ]
        if kind == "capture":
            return [sentence_row("Take", self._who(goal, "Who is wanted", "any"), "alive")]
        if kind == "escape":
            who = self._who(goal, "Who must get away", "every", "everyone alive", side)
            return [sentence_row("Get", who, "away")]
        if kind == "protect":
            who = self._who(goal, "Who must stay standing", "any")
            return [sentence_row(who, "goes down or is taken")]
        if kind == "deadline":
            what = words_blank(text, "What happens", "Time runs out", 26)
            return [sentence_row(what, "after round", number_blank(number, "Last round"))]
        task = words_blank(text, "The task", "The task, such as “Read the ledger aloud”", 38)
        worker = self._who(goal, "Who works on it", "any", "Anyone", side)
        return [
            sentence_row(task, "Successes needed:", number_blank(number, "Successes needed")),
            sentence_row(worker, "can work on it, with", *self._check(goal)),
        ]

    def _who(
        self, goal: Bound[Goal], name: str, each: str, nobody: str = "", side: str = ""
    ) -> QWidget:
        """Builds a choice of combatant. `each` is said of a crowd, and `nobody` of no name."""
        cast, now = self._setting().cast, goal.value
        options = {("", ""): nobody} if nobody else {}
        for one in sorted(cast, key=lambda one: one.side != side):
            options[one[:2]] = shortened(f"{each} {one.name}" if one.copies > 1 else one.name, 36)
        if now.record and not encounter_goals.named_by(now, cast):
            options[now.record, now.name] = shortened(now.name, 36)
        chosen = goal.via(
            lambda g: (encounter_goals.named_by(g, cast) or (g.record, g.name))[:2],
            lambda g, new: replace(g, record=new[0], name=new[1]),
        )
        return fitted_combo(Combo(chosen, options, name))

    def _check(self, goal: Bound[Goal]) -> list[str | QWidget]:
        rulebook = self._campaign.rulebook
        ruleset = rulebook.ruleset(self._setting().ruleset)
        scale, combat = ruleset.engine.checks.difficulty, ruleset.combat
        check: Bound[TaskCheck] = goal.via(
            lambda g: g.check(ruleset.key),
            lambda g, new: replace(g, checks=g.checks | {ruleset.key: new}),
        )
        difficulty = check.via(
            lambda c: scale.usual if c.difficulty is None else c.difficulty,
            lambda c, new: replace(c, difficulty=new),
        )
        skill: QWidget
        if names := combat.goals.task_skills(
            combat.fight(id="", name="", rules=rulebook.rules(ruleset))
        ):
            chosen = check.via(lambda c: c.skill or names[0], lambda c, new: replace(c, skill=new))
            options = {each: each for each in sorted({*names, chosen.value})}
            skill = fitted_combo(Combo(chosen, options, "Skill for the task"))
        else:
            skill = words_blank(
                check.part(lambda v: v.skill), "Skill for the task", "any skill that helps", 20
            )
        number = number_blank(difficulty, scale.name, scale.lowest, scale.highest)
        return [skill, f"{scale.name}:", tipped(number, scale.about)]
