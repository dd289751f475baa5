"""Builds the page on which the GM asks for a risk, and is offered rosters that give it."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from gamemanager.app.rehearsal import variations
from gamemanager.app.rehearsal.balancing import Balancer, BalanceResult, Proposal, most_fights
from gamemanager.app.rehearsal.risk import NAMED_RISKS, RiskKind, read_percentage, risk_kinds
from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.app.rehearsal.variations import Foes, RosterChange, Variation, roster_in_words
from gamemanager.core.combat.rolls.odds import OddsSegment, percent
from gamemanager.core.errors import Problem
from gamemanager.core.text import dotted, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.rehearsal.job import RehearsalJob
from gamemanager.gui.rehearsal.job_page import JobPage, PageHost
from gamemanager.gui.widgets.basics import Button, Callback, badge, hint, label, paragraph, tipped
from gamemanager.gui.widgets.charts import Strip
from gamemanager.gui.widgets.inputs.choices import Combo, segments, toggle
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.layout import (
    STRETCH,
    WidgetSlot,
    card,
    column,
    flow,
    labelled,
    scrolled,
    shown_when,
    wrap,
)

Varying = Literal["number", "arrival", "tag"]
WAYS: dict[Varying, str] = {
    "number": "Their number",
    "arrival": "When they arrive",
    "tag": "Swap them by tag",
}
INVITATION = "Choose a risk, to be offered rosters that give it. Nothing changes until you use one."
OTHER_LEVERS = (
    "To come nearer, change the party’s gear or orders, the foes’ figures, or who is surprised."
)
FURTHER_APART = "It often helps to start further apart, with Rounds at range on the left."
MOST_FOES_OFFERED = 12
CAPTION = 13  # digits wide


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def _is_lost(base: Rehearsal, kind: RiskKind, proposal: Proposal) -> bool:
    """Says whether a roster that was chosen for its deaths is one that the party usually loses."""
    return kind == "death" and 2 * proposal.tally.wins[base.party] < proposal.tally.fights


class BalancePage(JobPage[BalanceResult]):
    def __init__(self, host: PageHost, show_factors: Callback) -> None:
        super().__init__(host)
        self._show_factors = show_factors
        self._form = WidgetSlot()
        self._offered: object = None
        self._way: Bound[Varying] = Bound.draft("number")
        self._kind: Bound[RiskKind] = Bound.draft("death")
        self._fixed: Bound[tuple[tuple[str, str], ...]] = Bound.draft(
            ()
        )  # foes that stay as they are
        self._tag = Bound.draft("")
        self._asked: tuple[Rehearsal, RiskKind, float] | None = None
        wrap(self, scrolled(self._form, self.found, pad=(0, 16, 4, 0)))

    def opened(self) -> None:
        base, prepared = self.host.rehearsal(), self.host.prepared
        foes, kinds = variations.foes_of(base)[:MOST_FOES_OFFERED], risk_kinds(base)
        tags = prepared.foe_tags() if prepared else []
        if (offered := ([(f.key, f.name) for f in foes], kinds, tags)) != self._offered:
            self._offered = offered
            self._form.hold(self._build_form(foes, kinds, tags))
        if not self.job:
            self.found.hold(paragraph(INVITATION, "muted") if foes else None)

    def _build_form(self, foes: list[Foes], kinds: dict[RiskKind, str], tags: list[str]) -> QWidget:
        if not foes:
            return paragraph(
                "Add a monster or an NPC to the other side, to have foes to vary.", "muted"
            )
        ways = {way: words for way, words in WAYS.items() if way != "tag" or tags}
        # Fresh drafts of the same values, so that the old widgets stop watching.
        self._way = Bound.draft(self._way.value if self._way.value in ways else "number")
        self._kind = Bound.draft(self._kind.value if self._kind.value in kinds else "failure")
        self._tag = Bound.draft(self._tag.value if self._tag.value in tags else "")
        self._fixed = Bound.draft(self._fixed.value)
        several_sides = len({each.side for each in foes}) > 1
        chips = [
            toggle(
                self._fixed.has(each.key).via(lambda fixed: not fixed, lambda _, on: not on),
                dotted(shortened(each.name, 32), shortened(each.side, 16) if several_sides else ""),
            )
            for each in foes
        ]
        tag = Combo(self._tag, {"": "Choose a tag…"} | {each: each for each in tags}, "Tag")
        tag.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        swap = labelled("For foes tagged", tag, STRETCH, width=CAPTION)
        named = [
            Button(f"{name} {percent(risk)}", partial(self._balance, risk))
            for name, risk in NAMED_RISKS.items()
        ]
        figure = EntryLine("Another risk, in %", lambda text: self._balance(read_percentage(text)))
        tipped(figure, "Type a figure, and press Enter")
        figure.setFixedWidth(figure.fontMetrics().horizontalAdvance("0") * 20)
        chances = {kind: _sentence(words) for kind, words in kinds.items()}
        kind = segments(self._kind, chances, "chip") if len(kinds) > 1 else label(*chances.values())
        can_choose = self.host.prepared is not None
        return column(
            labelled("Foes to vary", (flow(*chips, gap=4), 1), width=CAPTION),
            labelled("What varies", (segments(self._way, ways, "chip"), 1), width=CAPTION)
            if can_choose
            else None,
            shown_when(self._way, lambda way: way == "tag", swap),
            labelled("The risk is that", (kind, 1), width=CAPTION),
            labelled("Make it", (flow(*named, figure), 1), width=CAPTION),
            gap=12,
        )

    def _variations(self, base: Rehearsal) -> tuple[list[Variation], list[Foes]]:
        """Returns what the GM has allowed to vary, and the foes that it would bring in."""
        present, prepared = variations.foes_of(base)[:MOST_FOES_OFFERED], self.host.prepared
        chosen = [foes for foes in present if foes.key not in self._fixed.value]
        if self._way.value == "tag" and prepared and present:
            if not self._tag.value:
                raise Problem("Choose the tag of the foes that may be brought in.")
            newcomers = prepared.tagged_foes(base, self._tag.value, (chosen or present)[0].side)
            return variations.by_swapping(base, chosen, newcomers), newcomers
        if not chosen:
            raise Problem("Choose at least one of the foes to vary.")
        if self._way.value == "arrival":
            return variations.by_arrival(chosen), []
        return variations.by_number(base, chosen), []

    def _balance(self, wanted: float) -> None:
        def work(job: RehearsalJob[BalanceResult]) -> None:
            def tell(doing: str, change: RosterChange) -> None:
                job.tell(f"{doing} {roster_in_words(present, change)}…")

            job.publish(Balancer(base, changed, kind, wanted, job.play, tell).proposals(allowed))

        self.opened()
        base, prepared, kind = self.host.rehearsal(), self.host.prepared, self._kind.value
        (allowed, newcomers), present = self._variations(base), variations.foes_of(base)
        changed = prepared.variants(base, newcomers) if prepared else self.host.variants(base)
        self._asked = base, kind, wanted
        self.start(work, most_fights(base, len(allowed)))

    def _balance_on_failure(self, wanted: float) -> None:
        self._kind.set("failure")
        self._balance(wanted)

    def draw(self, result: BalanceResult) -> QWidget:
        assert self._asked
        base, kind, wanted = self._asked
        chance = f"chance of {100 * wanted:g}% that {risk_kinds(base)[kind]}"
        instead = None
        if result.is_cut_short or all(_is_lost(base, kind, each) for each in result.proposals):
            words = f"Find a {100 * wanted:g}% chance that {risk_kinds(base)['failure']}"
            instead = flow(Button(words, partial(self._balance_on_failure, wanted)))
        elif not result.is_reached:
            factors = Button("See what would change the risk", self._show_factors)
            has_range = "rounds_at_range" in base.ruleset.engine.tactics.orders
            is_too_risky = any(each.risk.chance > wanted for each in result.proposals)
            levers = (
                f"{OTHER_LEVERS} {FURTHER_APART}" if has_range and is_too_risky else OTHER_LEVERS
            )
            instead = column(paragraph(levers), flow(factors))
        if result.is_reached:
            said = f"For a {chance}:"
        elif result.is_cut_short:
            said = f"No roster that they can win gives a {chance}. This is the nearest."
        elif len(result.proposals) > 1:
            said = f"No roster gives a {chance}. These are the nearest on each side."
        else:
            way = "safer" if result.proposals[0].risk.chance < wanted else "riskier"
            said = f"No roster gives a {chance}. They are all {way}, and this is the nearest."
        confirmed = f"Confirmed in {base.fights:,} fights, on dice that the search did not use."
        return column(
            paragraph(said, "name"),
            *(self._card(base, kind, each) for each in result.proposals),
            hint(confirmed),
            instead,
        )

    def _card(self, base: Rehearsal, kind: RiskKind, proposal: Proposal) -> QWidget:
        (change, risk, tally), party, present = proposal, base.party, variations.foes_of(base)
        words, wins = roster_in_words(present, change), tally.share(tally.wins[party])
        outcome = "The goal is met in" if base.state.goals else "The party wins"
        won = f"{outcome} {percent(wins)} of fights"
        deaths = f"someone {base.dead_word} in {percent(tally.share(tally.deaths[party]))}"
        use: QWidget | None = None
        if variations.is_as_it_stands(base, change):
            use = badge("As it is now")
        elif self.host.prepared:
            use = Button("Use this", partial(self._apply, change, words), "primary")
            use.setAccessibleDescription(words)
        shares = (
            OddsSegment("Risk", risk.chance, "bad"),
            OddsSegment("Safe", 1 - risk.chance, "muted"),
        )
        gauge = column(STRETCH, label(str(risk), "name"), Strip(shares), STRETCH, gap=4)
        gauge.setFixedWidth(gauge.fontMetrics().horizontalAdvance("0") * CAPTION)
        return card(
            gauge,
            (
                column(
                    paragraph(words, "strong"),
                    hint(dotted(won, deaths if base.dead_word else "")),
                    gap=0,
                    pad=(8, 0, 0, 0),
                ),
                1,
            ),
            badge("They usually lose", "warning") if _is_lost(base, kind, proposal) else None,
            use,
            pad=(12, 8, 12, 12),
        )

    def _apply(self, change: RosterChange, words: str) -> None:
        assert self.host.prepared
        self.host.prepared.apply(change, self.basis)
        self.host.rehearse_again()
        self.host.banner.tell(f"The encounter now has {words}.", callbacks={"Undo": self._undo})

    def _undo(self) -> None:
        assert self.host.prepared
        self.host.prepared.undo_applying()
        self.host.rehearse_again()
