"""Shows a rehearsal's results as a verdict and charts."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.app.rehearsal.order_words import orders_in_words
from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.app.rehearsal.verdict import verdict
from gamemanager.core.combat.goals.wording import sentence_in
from gamemanager.core.combat.rolls.odds import OddsBar, OddsSegment, percent
from gamemanager.core.text import dotted, shortened
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import hint, label, paragraph, restyle
from gamemanager.gui.widgets.charts import BarCharts, ColumnChart, Point, Strip
from gamemanager.gui.widgets.layout import column, row, section

MOST_COLUMNS = 10
MOST_ROWS = 16
FATE_TONES = ("", "warning", "bad")
SIDE_TONES = ("good", "bad", "warning", "text")


def _figures(
    name: str,
    figures: Sequence[str],
    strip: QWidget | None,
    headings: Sequence[str],
    record: str = "",
) -> QWidget:
    cells = [label(text, "" if strip else "hint") for text in figures]
    for cell, tone in zip(() if strip else cells, FATE_TONES, strict=False):
        restyle(cell, tone=tone)  # the headings are the key to the strips
    for cell, heading in zip(cells, headings, strict=True):
        cell.setFixedWidth(cell.fontMetrics().horizontalAdvance(max(heading, ">99% ", key=len)) + 4)
    who = RecordLink(record, shortened(name, 24), "").on_one_line()
    who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    who.setMinimumWidth(who.fontMetrics().averageCharWidth() * 14)
    who.setMaximumWidth(who.fontMetrics().averageCharWidth() * 26)
    return row((who, 1), (strip or label(), 1), *cells)


def _characters(rehearsal: Rehearsal, tally: RehearsalTally) -> QWidget:
    words = [word for word in rehearsal.ruleset.engine.tactics.words if word]
    names = (*rehearsal.ruleset.engine.tactics.words[::-1], "Untouched")
    rows = [_figures("", words, None, words)]
    for fighter in rehearsal.cast[:MOST_ROWS]:
        hurt, down, dead = chances = [tally.share(tally.fates[fighter.id, n]) for n in range(3)]
        worst = max(down, dead)
        shares = (dead, worst - dead, max(0, hurt - worst), 1 - max(hurt, worst))
        slices = map(OddsSegment, names, shares, ("bad", "warning", "text", "muted"))
        strip = Strip([each for each in slices if each.chance > 1e-12])
        rows.append(
            _figures(
                fighter.name,
                [percent(chance) for chance in chances[: len(words)]],
                strip,
                words,
                fighter.record.id,
            )
        )
    more = len(rehearsal.cast) - MOST_ROWS
    return section(
        "Each character", column(*rows, hint(f"And {more} more.") if more > 0 else None, gap=2)
    )


def _goals(rehearsal: Rehearsal, tally: RehearsalTally) -> QWidget | None:
    """Says how often each goal is met, where there is more than one for the verdict to sum up."""
    state, rows = rehearsal.state, []
    if not state.goals or len(state.goals.plan.goals) < 2:
        return None
    for goal in sorted(state.goals.plan.goals, key=lambda goal: not goal.can_win):
        # A goal that can only lose the fight is judged by how often it is what does so.
        word, tone = ("met", "good") if goal.can_win else ("failed", "bad")
        share = tally.share((tally.goals_met if goal.can_win else tally.goals_failed)[goal.id])
        strip = Strip([OddsSegment(word, share, tone), OddsSegment("not", 1 - share, "muted")])
        figure = label(f"{word} {percent(share)}")
        figure.setFixedWidth(figure.fontMetrics().horizontalAdvance("failed >99%  "))
        rows.append(row((paragraph(sentence_in(state, goal)), 1), (strip, 1), figure))
    return section("Each goal", column(*rows, gap=2))


def _rounds(tally: RehearsalTally) -> QWidget:
    step = -(-max(tally.rounds) // MOST_COLUMNS)
    points = [
        Point(
            str(first) if step == 1 else f"{first}–{first + step - 1}",
            tally.share(sum(tally.rounds[n] for n in range(first, first + step))),
        )
        for first in range(1, max(tally.rounds) + 1, step)
    ]
    return section("Rounds that it takes", ColumnChart("Rounds", points))


def of_run(title: str, rehearsal: Rehearsal, tally: RehearsalTally) -> QWidget:
    sides, dead = rehearsal.sides, rehearsal.ruleset.engine.tactics.words[2].lower()
    slices = [
        OddsSegment(shortened(s, 24), tally.share(tally.wins[s]), SIDE_TONES[n % 4])
        for n, s in enumerate(sides)
    ]
    lines = [
        paragraph(
            f"{shortened(side, 24)}: "
            + dotted(
                f"wins {tally.share(tally.wins[side]):.1%} ± {tally.margin(tally.wins[side]):.1%}",
                f"someone {dead} {percent(tally.share(tally.deaths[side]))}" if dead else "",
                f"wiped out {percent(tally.share(tally.wipe_outs[side]))}",
            )
        )
        for side in sides[:MOST_ROWS]
    ]
    given = (
        f"{side}: {told}" for side in sides if (told := orders_in_words(rehearsal.orders_of(side)))
    )
    return column(
        hint(dotted(title, f"{tally.fights:,} fights", *given)),
        paragraph(verdict(rehearsal, tally), "formula"),
        _goals(rehearsal, tally),
        section(
            "Who wins",
            BarCharts(OddsBar("", (*slices, OddsSegment("Draw", tally.share(tally.draws))))),
            column(*lines, gap=2),
        ),
        _characters(rehearsal, tally),
        _rounds(tally),
        gap=12,
    )
