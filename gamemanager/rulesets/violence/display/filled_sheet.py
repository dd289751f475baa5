"""Reads the boxes of a fillable sheet back into a character under Violence."""

from gamemanager.core.filled_boxes import FilledBoxes, counted_up_to, with_gear_used
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.text import name_key
from gamemanager.core.time.game_time import DAY
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import healing
from gamemanager.rulesets.violence.model.profiles import (
    AMMUNITION,
    GEAR,
    MOST_ROUNDS,
    SHEET,
    Experience,
    Injury,
    ViolenceSheet,
)
from gamemanager.rulesets.violence.model.rules import ViolenceRules

UNNAMED, MOST_INJURIES = "Injury", 999


def read_boxes(who: Character, rules: ViolenceRules, boxes: FilledBoxes) -> Character:
    before = SHEET.of(who)
    own = replace(
        before, injuries=_injuries(before, rules, boxes), experiences=_experiences(before, boxes)
    )
    if (dying := bool(boxes.count("dying", 1, own.dying))) != own.dying:
        now = replace(own, dying=True) if dying else healing.treated(own)
        left_by_it = tuple(replace(each, id=boxes.id_for("treated")) for each in now.injuries)
        own = replace(now, injuries=own.injuries or left_by_it)
    who = replace(who, inventory=tuple(_ammunition(copy, boxes) for copy in who.inventory))
    return with_gear_used(who if own == before else SHEET.put(who, own), boxes)


def _ammunition(copy: Carried, boxes: FilledBoxes) -> Carried:
    def spare(text: str) -> int | None:
        return counted_up_to(MOST_ROUNDS, text) if text or before.spare is None else 0

    before = AMMUNITION.of(copy)
    after = replace(
        before,
        fired=boxes.count(f"fired/{copy.id}", GEAR.of(copy.item).capacity, before.fired),
        spare=boxes.read(f"spare/{copy.id}", spare, before.spare),
    )
    return copy if after == before else AMMUNITION.put(copy, after)


def _injuries(own: ViolenceSheet, rules: ViolenceRules, boxes: FilledBoxes) -> tuple[Injury, ...]:
    """Counts an Injury once, whether it is ticked, written in or both.

    House: where ticks have been rubbed out, those that would heal soonest are the ones that have.
    """
    more = boxes.count("injuries", MOST_INJURIES, len(own.injuries)) - len(own.injuries)
    healed = sorted(own.injuries, key=lambda each: each.heals_in)[: max(0, -more)]
    new = [_injury(row, rules, boxes) for row in boxes.rows("new injury")]
    new += [Injury(UNNAMED)] * (more - len(new))
    return (
        *(each for each in own.injuries if each not in healed),
        *(replace(each, id=boxes.id_for("injury", str(n))) for n, each in enumerate(new)),
    )


def _injury(row: str, rules: ViolenceRules, boxes: FilledBoxes) -> Injury:
    name = boxes.line(f"{row}/name") or UNNAMED
    known = next((each for each in rules.wounds if name_key(each.name) == name_key(name)), None)
    usual = Injury(known.name, heals_in=known.days * DAY) if known else Injury(name)
    if (heals_in := boxes.span(f"{row}/heals", usual.heals_in)) is None:
        boxes.nonsense[f"{row}/heals"] = "Under Violence, every Injury heals in time."
    return replace(usual, note=boxes.line(f"{row}/effect"), heals_in=heals_in or usual.heals_in)


def _experiences(own: ViolenceSheet, boxes: FilledBoxes) -> tuple[Experience, ...]:
    """Reads the slots. One that was locked when it was printed stays as it was."""
    had = {f"experience/{n}": each for n, each in enumerate(own.experiences, 1)}
    found = []
    for key in sorted({*had, *boxes.rows("experience")}, key=lambda key: (len(key), key)):
        old = had.get(key, Experience(""))
        if old.dictated:
            found.append(old)
        elif text := boxes.line(key, old.text):
            found.append(Experience(text, bool(boxes.count(f"{key}/locked", 1, 0))))
        elif boxes.count(f"{key}/locked", 1, 0):
            boxes.remarks[f"{key}/locked"] = "An empty experience is ticked, so nothing is locked."
    return tuple(found)
