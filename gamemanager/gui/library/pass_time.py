"""Shows what passing time or ending an adventure will do, before it is done."""

from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.app.calendar import clocks
from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import ChangeNotice
from gamemanager.app.library import pass_time
from gamemanager.app.library.pass_time import CharacterInPeril, PerilChoice, TimePlan
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import listed, shortened, whole_number
from gamemanager.core.time import game_time
from gamemanager.core.value import Value, replace
from gamemanager.gui.actions.sheet_roll import SheetRollPanel
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink, openers
from gamemanager.gui.widgets.basics import Button, Callback, banner_of, hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments, tick
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    LayoutPart,
    Rebuilt,
    card,
    column,
    row,
    scrolled,
    section,
)

MOST_SHOWN, MOST_TOLD = 100, 3
MOST_MEDICS = 30
LONGEST = 999


class _Draft(Value, frozen=True):
    amount: int
    ends_adventure: bool
    unit: str = "days"
    resting: bool = True
    verdicts: dict[tuple[str, str], PerilChoice] = {}
    stops: bool = True
    rest: ElapsedTime | None = None

    @property
    def passage(self) -> ElapsedTime:
        return self.rest or ElapsedTime(
            self.amount * game_time.UNITS[self.unit], self.resting, self.ends_adventure
        )


def _news(plan: TimePlan) -> str:
    more = f" And {len(plan.news) - MOST_TOLD} more." if plan.news[MOST_TOLD:] else ""
    return " ".join(shortened(each, 120) for each in plan.news[:MOST_TOLD]) + more


def _go_on(rest: ElapsedTime) -> str:
    return f"Go on for {game_time.span(rest.minutes)}"


def _report(window: QWidget, context: Context, done: TimePlan) -> None:
    """Says in the banner what has been reached, and offers to go on if time was stopped."""
    campaign = context.campaign
    context.time_passed.until, context.time_passed.rest = done.until, done.rest

    def go_on(rest: ElapsedTime) -> None:
        if campaign_time.now(campaign) != done.until:
            raise Problem("The date has changed since time stopped. Press Pass time instead.")
        if pass_time.plan(campaign, rest, {}).undecided:
            PassTime(window, context, rest=rest)
        else:
            _report(window, context, pass_time.apply(campaign, rest, {}))

    if done.news and (banner := banner_of(window)):
        offers: dict[str, Callback] = {**openers(context, *(e.id for e in done.reached[:2]))}
        if done.rest:
            offers[_go_on(done.rest)] = partial(go_on, done.rest)
        banner.tell(("Time has stopped. " if done.rest else "") + _news(done), "good", offers)


class PassTime(Panel):
    def __init__(
        self,
        parent: QWidget,
        context: Context,
        ends_adventure: bool = False,
        rest: ElapsedTime | None = None,
    ) -> None:
        """Asks how long passes, unless it is given the `rest` of a passage that was stopped."""
        self._context, self._campaign = context, context.campaign
        self._planned: tuple[_Draft, TimePlan | str] | None = None
        self._draft = draft = Bound.draft(
            _Draft(int(not ends_adventure), ends_adventure, context.time_passed.unit, rest=rest)
        )
        amount = stepper(draft.part(lambda v: v.amount), "How long", 0, LONGEST)
        how_long = row(
            amount,
            (
                segments(
                    draft.part(lambda v: v.unit), {unit: unit.title() for unit in game_time.UNITS}
                ),
                1,
            ),
        )
        ticks = row(
            tick(draft.part(lambda v: v.resting), "They rest"),
            tick(draft.part(lambda v: v.ends_adventure), "The adventure ends"),
            STRETCH,
            gap=24,
        )
        preview = scrolled(Rebuilt(draft, self._preview, self._plan), pad=FLUSH)
        title = "End the adventure" if ends_adventure else "Pass time"
        self._why_not = paragraph(tone="bad")
        self._offer = self._offer_to_go_on()
        content = column(self._offer, how_long, ticks, (preview, 1), self._why_not, gap=12)
        super().__init__(
            parent, title, content, {"Let it pass": self._apply}, (620, 620), modal=True
        )
        field = amount.findChild(LineEdit)
        assert field
        field.typed.connect(self._typed)
        field.setFocus()
        field.selectAll()
        self._questions = [how_long, ticks, *filter(None, [self._offer])]
        draft.on_refresh(self._review)
        self._review()
        self._campaign.listeners.append(self._changed)
        self.finished.connect(self._stop_listening)

    def _offer_to_go_on(self) -> QWidget | None:
        """Offers the time that was left over, if the date is still the one where it stopped."""
        last, draft = self._context.time_passed, self._draft
        rest = last.rest
        if (
            not rest
            or last.until != campaign_time.now(self._campaign)
            or draft.value.ends_adventure
        ):
            return None
        go_on = Button(_go_on(rest), lambda: draft.set(replace(draft.value, rest=rest)))
        return card(row((hint("Time stopped early."), 1), go_on), pad=(12, 8, 8, 8))

    def _typed(self, text: str) -> None:
        """Updates the preview at each digit, so that Enter never applies what was not shown."""
        if (amount := whole_number(text, 0, LONGEST)) is not None:
            self._draft.part(lambda v: v.amount).set(amount)

    def _review(self) -> None:
        draft, reason = self._draft.value, ""
        plan = self._plan(draft)
        for question in self._questions if draft.rest else ():
            question.hide()
        if isinstance(plan, str):
            reason = plan
        elif waiting := list(dict.fromkeys(each.character.title for each in plan.undecided)):
            who = listed(map(shortened, waiting)) if len(waiting) < 4 else f"all {len(waiting)}"
            reason = f"Time cannot pass until you decide for {who}."
        elif not (draft.rest or draft.amount or draft.ends_adventure):
            reason = "Say how much time passes."
        self._why_not.setText(reason)
        self._why_not.setVisible(bool(reason))
        self.buttons[0].setEnabled(not reason)

    def _changed(self, notice: ChangeNotice) -> None:
        self._planned = None
        self._draft.refresh()

    def _stop_listening(self) -> None:
        if self._changed in self._campaign.listeners:
            self._campaign.listeners.remove(self._changed)

    def _apply(self) -> None:
        draft, window = self._draft.value, self.parentWidget()
        done = pass_time.apply(self._campaign, draft.passage, draft.verdicts, draft.stops)
        self._context.time_passed.unit = draft.unit
        if window:
            _report(window, self._context, done)

    def _plan(self, draft: _Draft) -> TimePlan | str:
        if not self._planned or self._planned[0] != draft:
            try:
                self._planned = (
                    draft,
                    pass_time.plan(self._campaign, draft.passage, draft.verdicts, draft.stops),
                )
            except Problem as problem:
                self._planned = draft, str(problem)
        return self._planned[1]

    def _preview(self, draft: Bound[_Draft]) -> QWidget | None:
        plan = self._plan(draft.value)
        if isinstance(plan, str):
            return None
        moments = dict.fromkeys((campaign_time.now(self._campaign), plan.until))
        dates = " → ".join(map(campaign_time.calendar(self._campaign).date, moments))
        perils = [self._peril(draft, each) for each in plan.threatened]
        changes = [each for each in plan.changes if each.lines]
        cards: list[LayoutPart] = [
            card(
                column(
                    RecordLink(who.id, who.title, in_panels=True),
                    *(paragraph(n, tone="bad" if who.dead else "") for n in lines),
                    gap=2,
                ),
                pad=(12, 8, 12, 8),
            )
            for who, lines in changes[:MOST_SHOWN]
        ]
        cards += (
            [hint(f"And {len(changes) - MOST_SHOWN} more.")] if len(changes) > MOST_SHOWN else []
        )
        cards += [
            card(paragraph(f"{each.name} returns to {each.place}."), pad=(12, 8, 12, 8))
            for each in plan.returning
        ]
        ticking = (clocks.state(each) for each in plan.ticked if not clocks.is_full(each))
        told = [*([] if plan.rest else plan.news), *ticking][:MOST_SHOWN]
        cards = [*(card(paragraph(line), pad=(12, 8, 12, 8)) for line in told), *cards]
        if not (cards or plan.undecided):
            cards = [hint("Only the date changes.")]
        return column(
            paragraph(dates, "formula"),
            self._stop(draft, plan),
            section("They will die, unless treated", *perils) if perils else None,
            section("What will happen", *cards) if cards else None,
            gap=16,
        )

    def _stop(self, draft: Bound[_Draft], plan: TimePlan) -> QWidget | None:
        stops = tick(draft.part(lambda v: v.stops), "Stop at events and full clocks")
        if not plan.rest:
            return None if draft.value.stops else stops
        after = paragraph(f"Time stops after {game_time.span(plan.passage.minutes)}.", "strong")
        why = column(after, paragraph(_news(plan)), gap=2)
        return column(card(why, tone="warning", pad=(12, 8, 12, 8)), stops)

    def _peril(self, draft: Bound[_Draft], threatened: CharacterInPeril) -> QWidget:
        key, name = threatened.key, threatened.character.title
        verdict: Bound[Any] = draft.via(
            lambda now: now.verdicts.get(key),
            lambda now, v: replace(now, verdicts=now.verdicts | {key: v}),
        )
        choices = segments(verdict, {"treat": "Is treated", "die": "Dies"})
        choices.setAccessibleName(f"Fate of {name}")
        rolled = self._context.system(threatened.ruleset).treatment
        roll = Button("Roll to treat…", partial(self._roll, threatened)) if rolled else None
        content = column(
            RecordLink(threatened.character.id, name, in_panels=True),
            paragraph(threatened.peril.text),
            row((choices, 1), roll),
            gap=4,
        )
        return card(content, tone="bad", pad=(12, 8, 12, 8))

    def _roll(self, threatened: CharacterInPeril) -> None:
        patient, move = threatened.character, self._context.system(threatened.ruleset).treatment
        assert move
        rows = [r for kind in ("agent", "npc") for r in self._campaign.index.of_kinds([kind])]
        others = self._campaign.readable(r for r in rows if r.id != patient.id)
        living = (each for each in others if isinstance(each, Character) and not each.dead)
        medics = list(islice(living, MOST_MEDICS))
        SheetRollPanel(
            self,
            self._context,
            threatened.ruleset,
            patient,
            partial(move, threatened.peril.key),
            medics,
        )
