"""What a fight leaves on the sheets, and in the pool of Darkness Points."""

from msgspec.structs import replace

from gamemanager.core import writeback
from gamemanager.core.records import Character
from gamemanager.rulesets.nights import consequences
from gamemanager.rulesets.nights.describe import outlook
from gamemanager.rulesets.nights.recovery import reserve_changes
from gamemanager.rulesets.nights.rules import Rules
from gamemanager.rulesets.nights.sheet import SHEET, Hurt
from gamemanager.rulesets.nights.state import Fighter, Nights, Stage


def conclude(scene: Stage) -> None:
    consequences.end_tie(scene)
    for fighter in scene.state.fighters:
        if fighter.recovers_later:
            sheet = fighter.sheet.with_wounds(fighter.recovers_later)
            scene.change(fighter.id, sheet=sheet, recovers_later={})
    if not scene.watched:
        return
    dying = [(f, h) for f in scene.state.fighters if not f.dead for h in f.sheet.hurts if h.dies_in]
    for fighter, hurt in dying:
        scene.say("{:name}: {}.", fighter.name, _in_words(hurt), tone="bad")
    if not dying:
        scene.say("Nobody is dying.", tone="muted")


def _in_words(hurt: Hurt) -> str:
    return f"{hurt.name}, {outlook(hurt)}"


def write_back(state: Nights, fighter: Fighter, live: Character) -> tuple[Character, list[str]]:
    assert fighter.joined_as
    before, after, old = SHEET.of(fighter.joined_as), fighter.sheet, SHEET.of(live)
    hurts, wounds = writeback.merged(before.hurts, after.hurts, old.hurts, "wound", _in_words)
    sheet = replace(old, hurts=hurts)
    if after.current_resilience != before.current_resilience:
        lost = before.current_resilience - after.current_resilience
        sheet = sheet.with_resilience(old.current_resilience - lost)
    if after.current_fortitude != before.current_fortitude:
        lost = before.current_fortitude - after.current_fortitude
        sheet = sheet.with_fortitude(old.current_fortitude - lost)
    live, changes = writeback.fate_and_stores(fighter, live)
    changes += reserve_changes(old, sheet)
    return live if sheet == old else SHEET.put(live, sheet), changes + wounds


def carry_over(state: Nights, rules: Rules) -> tuple[Rules, list[str]]:
    points = max(0, rules.darkness + state.darkness)
    changes = [f"Darkness Points {rules.darkness} → {points}"] * (points != rules.darkness)
    return replace(rules, darkness=points), changes
