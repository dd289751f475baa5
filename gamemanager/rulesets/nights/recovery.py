"""Between fights: time, rest, prayer and good deeds."""

from msgspec.structs import replace

from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.gametime import HOUR
from gamemanager.core.records import Character
from gamemanager.rulesets.nights.sheet import SHEET, Hurt, Sheet


def _older(hurt: Hurt, minutes: int) -> Hurt:
    """Ruling: a wound does not start to heal while its death clock runs."""
    hurt = replace(hurt, age=hurt.age + minutes)
    if hurt.dies_in is not None:
        return replace(hurt, dies_in=max(0, hurt.dies_in - minutes))
    if hurt.heals_in is None:
        return hurt
    return replace(hurt, heals_in=max(0, hurt.heals_in - minutes))


def after(character: Character, minutes: int, resting: bool = True) -> Character:
    """So much later. Wounds heal or kill, and each whole hour of rest gives 1 Resilience."""
    if minutes < 1:
        raise Problem("Let at least a minute pass.")
    if character.dead:
        return character
    was = SHEET.of(character)
    aged = (_older(hurt, minutes) for hurt in was.hurts)
    hurts = tuple(hurt for hurt in aged if hurt.heals_in != 0 or hurt.dies_in is not None)
    dead = any(hurt.dies_in == 0 for hurt in hurts)
    hours = minutes // HOUR if resting and not dead else 0
    sheet = replace(was, hurts=hurts).with_resilience(was.current_resilience + hours)
    sheet = sheet.with_fortitude(was.current_fortitude)
    if hours and not why_no_solace(sheet):
        sheet = solaced(sheet)
    return SHEET.put(replace(character, dead=dead), sheet)


def why_no_solace(sheet: Sheet) -> str:
    """Why prayer or rest would give no Fortitude; empty if it would."""
    if sheet.current_fortitude >= sheet.total_fortitude:
        return "No Fortitude is missing."
    return "Prayer and rest have given their point. More takes a deed or therapy." * sheet.solaced


def solaced(sheet: Sheet) -> Sheet:
    """With the one point of Fortitude that prayer or rest gives."""
    if reason := why_no_solace(sheet):
        raise Refusal(reason)
    return replace(sheet.with_fortitude(sheet.current_fortitude + 1), solaced=True)


def heartened(sheet: Sheet, deed: str, points: int = 1) -> Sheet:
    """With Fortitude won back by a deed or by therapy, which goes on record."""
    if not deed.strip():
        raise Problem("Say what the deed or therapy was.")
    if points < 1:
        raise Problem("Give at least one point.")
    sheet = sheet.with_fortitude(sheet.current_fortitude + points)
    return replace(sheet, deeds=(*sheet.deeds, deed.strip()))
