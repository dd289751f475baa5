"""Edits one result of a special action as the rest of its sentence."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.combat.special import wording
from gamemanager.core.combat.special.figures import HarmWords, SpecialFigures
from gamemanager.core.records.special_actions import ActionResult, RollChange, checked_amount
from gamemanager.core.text import shortened
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import label, tipped
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.inputs.fields import ParsedField
from gamemanager.gui.widgets.inputs.sentences import (
    fitted_combo,
    number_blank,
    sentence_row,
    words_blank,
)

SIZES = range(1, 7)
SentenceParts = list[str | QWidget | None]


def table_names(campaign: Campaign) -> dict[str, str]:
    rows = sorted(campaign.index.of_kinds(["table"]), key=lambda row: row.sort_key)
    return {row.id: row.name for row in rows if not row.trashed}


def result_lines(
    campaign: Campaign, figures: SpecialFigures, result: Bound[ActionResult], joint: str
) -> list[QWidget]:
    """Returns the result as lines of a sentence. `joint` is the word that leads to it."""
    kind = result.value.kind
    if kind == "condition":
        first, second = _condition(figures, result)
        return [_led_by(joint, first), sentence_row(*second)]
    if kind == "table":
        return [_led_by(joint, _table(campaign, result))]
    if words := figures.harms.get(kind):
        return [_led_by(joint, _harm(figures.ruleset, words, result))]
    return [_led_by(joint, [f"takes {kind.title()}, which does nothing under these rules"])]


def _led_by(joint: str, parts: SentenceParts) -> QWidget:
    return sentence_row(f"{joint} {parts[0]}".strip(), *parts[1:])


def _harm(ruleset: str, words: HarmWords, result: Bound[ActionResult]) -> SentenceParts:
    if not words.one:
        return [words.verb]
    amount = result.via(
        lambda now: now.amount(ruleset),
        lambda now, new: replace(now, amounts=now.amounts | {ruleset: new}),
    )
    field = ParsedField(amount, f"Amount of {words.many}", checked_amount)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * 6) + 24)
    tipped(field, f"A number, or dice such as d3. {words.about}".strip())
    noun = words.one if amount.value == "1" else words.many
    if not words.is_named:
        return [words.verb, field, noun]
    name = words_blank(result.part(lambda v: v.name), "The wound", "Wound", 18)
    return [
        words.verb,
        field,
        f"{noun}. Any wound is called",
        tipped(name, "The players see this name"),
    ]


def _change(figures: SpecialFigures, change: Bound[RollChange], name: str) -> QWidget:
    key, usual = figures.ruleset, figures.usual_change

    def read(now: RollChange) -> tuple[int, int]:
        return (now.way, now.sizes.get(key, usual)) if now.way else (0, 0)

    def made(now: RollChange, new: tuple[int, int]) -> RollChange:
        way, size = new
        sizes = {each: n for each, n in now.sizes.items() if each != key}
        sizes |= {key: size} if size not in (0, usual) else {}
        return RollChange(1 if way > 0 else -1, sizes) if way else RollChange()

    ways = [(way, size) for way in (-1, 1) for size in SIZES]
    named = [(-1, 0), (1, 0)] if figures.units[0] else []
    options = {
        each: wording.change_in_words(figures, made(RollChange(), each)) or "no change"
        for each in ((0, 0), *named, *ways, read(change.value))
    }
    return fitted_combo(Combo(change.via(read, made), options, name))


def _condition(
    figures: SpecialFigures, result: Bound[ActionResult]
) -> tuple[SentenceParts, SentenceParts]:
    name = words_blank(result.part(lambda v: v.name), "The condition", "Affected", 16)
    tipped(name, "The players see this name")
    timers = wording.TIMERS | {"rounds": "for some rounds:"}
    until = fitted_combo(Combo(result.part(lambda v: v.until), timers, "How long it lasts"))
    rounds = number_blank(result.part(lambda v: v.rounds), "Rounds")
    tipped(rounds, "The round under way counts as the first")
    own = _change(figures, result.part(lambda v: v.own), "On their rolls")
    against = _change(figures, result.part(lambda v: v.against), "On rolls against them")
    return (
        ["is", name, until, rounds if result.value.until == "rounds" else None],
        ["with", own, "on their rolls, and", against, "on rolls against them"],
    )


def _table(campaign: Campaign, result: Bound[ActionResult]) -> SentenceParts:
    names, now = table_names(campaign), result.value
    options = {key: shortened(name, 36) for key, name in names.items()}
    is_lost = now.table not in names
    options |= {now.table: shortened(now.name, 36)} if is_lost else {}
    chosen = result.via(
        lambda r: r.table, lambda r, new: replace(r, table=new, name=names.get(new, r.name))
    )
    lost = label("It is not in the library. Choose another.", tone="warning") if is_lost else None
    return ["gets a roll on", fitted_combo(Combo(chosen, options, "The table")), lost]
