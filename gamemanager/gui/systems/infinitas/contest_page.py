"""Shows the contest page, which has everyone's modifiers and one key to roll the round."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import End, Next
from gamemanager.core.combat.outcome import outcome_of
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.text import shortened
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import copy_log
from gamemanager.gui.shell.action_page import ActionPage, RunCommand, main_button
from gamemanager.gui.shell.context import Context
from gamemanager.gui.special.between_rounds import SpecialButtons
from gamemanager.gui.systems.infinitas.contender_cards import ContenderCards
from gamemanager.gui.systems.infinitas.contender_table import ContenderTable
from gamemanager.gui.systems.infinitas.edits import ContestEdits, MenuChoices
from gamemanager.gui.systems.infinitas.wording import preset_text
from gamemanager.gui.widgets.basics import Button, hint, menu_button, paragraph, set_shown
from gamemanager.gui.widgets.charts import BarCharts
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import (
    Rebuilt,
    card,
    column,
    flow,
    section,
    shown_when,
)
from gamemanager.rulesets.infinitas.combat.commands import Adjust, TakeSides
from gamemanager.rulesets.infinitas.combat.contest import FEW, USUAL_EQUIPMENT, Contest, Stance


def _is_crowd(state: Contest) -> bool:
    return len(state.present) > FEW


def _with_preset(stance: Stance, name: str, on: bool) -> Stance:
    return replace(
        stance,
        presets=(*(each for each in stance.presets if each != name), *([name] if on else [])),
    )


class ContestPage(ActionPage):
    """Shows the contest from round to round. Each change of a modifier is a step of the fight."""

    def __init__(self, context: Context, fight: LiveFight, do: RunCommand) -> None:
        super().__init__()
        self._context, self._fight, self._do = context, fight, do
        self._state = Bound(lambda: cast(Contest, fight.state), self._write)
        self.main = main_button("", lambda: do(Next() if self._contested else End()))
        self._by_hand = Button("Enter my own dice", partial(do, Next(), True), key="D")
        self.keys = {"D": self._by_hand.click}
        copy = menu_button("Copy", partial(copy_log.choices, self, fight))
        self._edits = ContestEdits(self, self._state, do)
        cards = ContenderCards(self, self._state, self._edits)
        rows = Rebuilt(
            self._state,
            lambda state: (
                ContenderTable(state, self._edits) if _is_crowd(state.value) else cards.build(state)
            ),
            lambda state: _is_crowd(state) or cards.shape(state),
        )
        alone = shown_when(
            self._state,
            lambda state: self._contested and len(state.sides) == 1 and not state.has_open_goals,
            paragraph(
                "A contest needs two sides. Add an opponent, or press “Each for themselves”.",
                tone="warning",
            ),
        )
        unusual = shown_when(
            self._state,
            lambda state: any(abs(f.stance.equipment) > USUAL_EQUIPMENT for f in state.contenders),
            paragraph("Equipment usually runs from −2 to +2. It counts as typed.", tone="warning"),
        )
        encounter = fight.campaign.get(fight.row.encounter)
        notes = paragraph(plain_notes(encounter) if encounter else "", "muted")
        briefing = shown_when(self._state, lambda state: notes.text() and not state.round, notes)
        everyone = shown_when(self._state, lambda _: self._contested, self._for_everyone())
        self._specials = SpecialButtons(context, fight, do)
        body = column(briefing, self._specials, everyone, (rows, 1))
        self._bars, self._remark = BarCharts(gap=2), hint()
        self._chart = card(column(self._bars, self._remark, gap=2), pad=(12, 8, 12, 4))
        pinned = column(alone, unusual, self._chart, gap=0)
        self.lay_out("", [(body, 1)], [copy], [self._by_hand], pinned)
        self._show_odds()
        self._state.watch(self._show)

    def _show_odds(self) -> None:
        odds_of = self._fight.ruleset.engine.odds
        odds = odds_of(Next(), self._fight.state) if self._context.shows_odds else None
        if odds:
            self._bars.show_bars(odds.bars)
            self._remark.setText(odds.remark)
            set_shown(self._remark, odds.remark)
        set_shown(self._chart, odds)

    def refresh(self) -> None:
        self._state.refresh()
        self.keys = {"D": self._by_hand.click, **self._specials.refresh()}
        self._show_odds()

    @property
    def _contested(self) -> bool:
        state = self._state.value
        if state.goals and state.goals.status != "open":
            return False
        undecided = outcome_of(self._fight.combat, state) is None
        return (
            undecided
            or state.has_open_goals
            or not (state.round or state.contenders != state.present)
        )

    def _show(self, state: Contest) -> None:
        assert self.main
        outcome = outcome_of(self._fight.combat, state)
        winner = outcome.winner if outcome else None
        nobody = "The goals have failed" if outcome and outcome.by_goals else "Nobody is left"
        won = nobody if winner is None else f"It goes to {winner}"
        self.title.setText(shortened(f"Next: round {state.round + 1}" if self._contested else won))
        self.main.rename("Roll the round" if self._contested else "End the contest")
        self.main.setEnabled(len(state.sides) > 1 or state.has_open_goals or not self._contested)
        self._by_hand.setEnabled(len(state.sides) > 1 or state.has_open_goals)
        self._by_hand.setVisible(self._contested)

    def _write(self, new: Contest, typing: str) -> None:
        pairs = zip(self._state.value.fighters, new.fighters, strict=True)
        if changed := tuple((now.id, now.stance) for was, now in pairs if was.stance != now.stance):
            self._do(Adjust(changed))

    def _each(self, change: Callable[[Stance], Stance], state: Contest) -> Contest:
        fighters = (
            replace(f, stance=change(f.stance)) if f.contending else f for f in state.fighters
        )
        return replace(state, fighters=tuple(fighters))

    def _for_everyone(self) -> QWidget:
        def everyone(name: str) -> Bound[bool]:
            return self._state.via(
                lambda state: (
                    bool(state.contenders)
                    and all(name in f.stance.presets for f in state.contenders)
                ),
                lambda state, on: self._each(partial(_with_preset, name=name, on=on), state),
            )

        def ways() -> MenuChoices:
            other = partial(self._edits.ask_way, None)
            return [
                *((way, partial(self._edits.contend, None, way)) for way in self._edits.ways()),
                ("Whatever each has in hand", partial(self._edits.contend, None, "")),
                ("Something else…", other),
            ]

        presets = [
            toggle(everyone(p.name), preset_text(p)) for p in self._state.value.rules.presets
        ]
        alone = Button("Each for themselves", partial(self._do, TakeSides()), "chip")
        return section(
            "Everyone", flow(menu_button("Contend with", ways, "chip"), *presets, alone, gap=4)
        )
