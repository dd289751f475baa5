"""Puts a contest into words, and writes its few lasting results to the sheets."""

from gamemanager.core.combat import sheet_changes
from gamemanager.core.combat.correction import Correction
from gamemanager.core.combat.items.disarmed import DISARMED, has_lost_a_weapon
from gamemanager.core.combat.state import Badge, TrackerRow
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted, pips
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest, InfinitasScene
from gamemanager.rulesets.infinitas.sheet import SHEET, ways_of


def why_out(fighter: Contender) -> str:
    if fighter.dead or fighter.withdrawn:
        return "Dead" if fighter.dead else "Withdrawn"
    return "" if fighter.points else "Incapacitated"


def _disarmed(state: Contest, fighter: Contender) -> tuple[Badge, ...]:
    if not has_lost_a_weapon(state, fighter.id):
        return ()
    held = (each for each in fighter.record.inventory if each.equipped and each.count)
    return () if any(each.item.kind == "weapon" for each in held) else (DISARMED,)


def standings(state: Contest) -> list[TrackerRow]:
    return [
        TrackerRow(
            fighter.id,
            "–" if fighter.last is None else str(fighter.last).replace("-", "−"),
            dotted(
                f"Points {pips(fighter.points, fighter.sheet.points)}",
                fighter.side if fighter.side != fighter.name else "",
            ),
            (Badge.public(out, "muted" if out == "Withdrawn" else "bad"),)
            if (out := why_out(fighter))
            else _disarmed(state, fighter),
            out=not fighter.contending,
        )
        for fighter in sorted(state.present, key=lambda fighter: not fighter.contending)
    ]


def particulars(state: Contest, fighter: Contender) -> dict[str, str]:
    sheet = fighter.sheet
    return {
        "State": why_out(fighter),
        "Points": f"{fighter.points}/{sheet.points}",
        "This round": ", ".join(modifier.text for modifier in state.modifiers(fighter)),
    } | {way: state.rules.level(sheet.skills.get(way, 0)) for way in ways_of(sheet, state.rules)}


def conclude(scene: InfinitasScene) -> None:
    scene.say(
        "Points are not health. Every reserve is full again for the next contest.", tone="muted"
    )


def write_back(state: Contest, fighter: Contender, live: Character) -> tuple[Character, list[str]]:
    live, changes = sheet_changes.fate_and_stores(fighter, live)
    return live, [
        f"Killed, {fighter.consent}" if c == "Dead" and fighter.consent else c for c in changes
    ]


def corrections(state: Contest, fighter: Contender) -> list[Correction]:
    assert fighter.joined_as
    before = SHEET.of(fighter.joined_as)
    return sheet_changes.corrections(SHEET, before, replace(fighter.sheet, house=before.house))
