"""Heals wounds and restores Resilience and Fortitude as time passes between fights."""

from collections.abc import Collection

from gamemanager.core.elapsed_time import ElapsedTime, Peril, TimeResult
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records.record_types import Character
from gamemanager.core.time.game_time import HOUR
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.display.describe import outlook
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet, SufferedWound


def _older(hurt: SufferedWound, minutes: int) -> SufferedWound:
    """Ruling: a wound does not start to heal while its death clock runs."""
    hurt = replace(hurt, age=hurt.age + minutes)
    if hurt.dies_in is not None:
        return replace(hurt, dies_in=max(0, hurt.dies_in - minutes))
    if hurt.heals_in is None:
        return hurt
    return replace(hurt, heals_in=max(0, hurt.heals_in - minutes))


def after(character: Character, minutes: int, resting: bool = True, earlier: int = 0) -> Character:
    """Return the sheet after time has passed. Each whole hour of rest gives 1 Resilience."""
    if minutes < 1:
        raise Problem("Let at least a minute pass.")
    if character.dead:
        return character
    was = SHEET.of(character)
    aged = (_older(hurt, minutes) for hurt in was.hurts)
    hurts = tuple(hurt for hurt in aged if hurt.heals_in != 0 or hurt.dies_in is not None)
    dead = any(hurt.dies_in == 0 for hurt in hurts)
    hours = (earlier % HOUR + minutes) // HOUR if resting and not dead else 0
    sheet = replace(was, hurts=hurts).with_resilience(was.current_resilience + hours)
    sheet = sheet.with_fortitude(was.current_fortitude)
    if hours and not why_no_solace(sheet):
        sheet = solaced(sheet)
    return SHEET.put(replace(character, dead=dead), sheet)


def pass_time(
    character: Character, passage: ElapsedTime, rules: NightsRules, treat: Collection[str]
) -> TimeResult:
    was = sheet = SHEET.of(character)
    if not was.hurts and was.resilience is None and was.fortitude is None:
        return TimeResult(character, [], [])
    changes, perils = [], []
    for hurt in (hurt for hurt in was.hurts if hurt.dies_in is not None):
        if hurt.id in treat:
            sheet = sheet.treated(hurt.id)
            changes.append(_treated(replace(hurt, dies_in=None)))
        elif passage.minutes >= (hurt.dies_in or 0) or passage.ends_adventure:
            perils.append(Peril(hurt.id, f"{hurt.name}, {outlook(hurt)}"))
    if perils:
        return TimeResult(character, [], perils)
    character = SHEET.put(character, sheet) if changes else character
    if passage.minutes:
        character = after(character, passage.minutes, passage.resting, passage.earlier)
        left = {hurt.id: hurt for hurt in SHEET.of(character).hurts}
        for hurt in sheet.hurts:
            changes += _progress(hurt, left.get(hurt.id))
    return TimeResult(character, changes + reserve_changes(was, SHEET.of(character)), [])


def _treated(hurt: SufferedWound) -> str:
    return f"{hurt.name} is treated{', and moves into recovery' if hurt.recovering else ''}"


def _progress(before: SufferedWound, now: SufferedWound | None) -> list[str]:
    if not now:
        return [f"{before.name} has healed"]
    lapsed = len(list(now.effects())) < len(list(before.effects()))
    told = f"{now.name}, {outlook(now)}{'; its penalty has worn off' if lapsed else ''}"
    return [told] if lapsed or outlook(now) != outlook(before) else []


def reserve_changes(was: NightsSheet, now: NightsSheet) -> list[str]:
    return [
        f"{name} {old} → {new}{'' if new else ', broken'}"
        for name, old, new in (
            ("Resilience", was.current_resilience, now.current_resilience),
            ("Fortitude", was.current_fortitude, now.current_fortitude),
        )
        if old != new
    ]


def chronicle(old: Character, new: Character) -> list[str]:
    before, now = SHEET.of(old), SHEET.of(new)
    had, has = ({hurt.id: hurt for hurt in sheet.hurts} for sheet in (before, now))
    saved = (
        h
        for key, h in has.items()
        if key in had and had[key].dies_in is not None and h.dies_in is None
    )
    return [
        *(f"Wounded: {hurt.name}" for key, hurt in has.items() if key not in had),
        *(f"Recovered from {hurt.name}" for key, hurt in had.items() if key not in has),
        *map(_treated, saved),
        *(f"Learnt {talent}" for talent in now.talents if talent not in before.talents),
        *(f"Won back Fortitude: {deed}" for deed in now.deeds[len(before.deeds) :]),
    ]


def why_no_solace(sheet: NightsSheet) -> str:
    """Say why prayer or rest would give no Fortitude, or return nothing if it would."""
    if sheet.current_fortitude >= sheet.total_fortitude:
        return "No Fortitude is missing."
    return (
        "Prayer and rest have given their point. More takes a deed or therapy."
        if sheet.solaced
        else ""
    )


def solaced(sheet: NightsSheet) -> NightsSheet:
    """Return the sheet with the one point of Fortitude that prayer or rest gives."""
    if reason := why_no_solace(sheet):
        raise Refusal(reason)
    return replace(sheet.with_fortitude(sheet.current_fortitude + 1), solaced=True)


def with_deed(sheet: NightsSheet, deed: str, points: int = 1) -> NightsSheet:
    """Return the sheet with Fortitude won back by a deed or by therapy, which is recorded."""
    if not deed.strip():
        raise Problem("Say what the deed or therapy was.")
    if points < 1:
        raise Problem("Give at least one point.")
    sheet = sheet.with_fortitude(sheet.current_fortitude + points)
    return replace(sheet, deeds=(*sheet.deeds, deed.strip()))
