"""Works out what a finished fight changes on the sheets and in the pool of Darkness Points."""

from gamemanager.core.combat import sheet_changes
from gamemanager.core.combat.correction import Correction
from gamemanager.core.records.inventory import edited_copy
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import consequences
from gamemanager.rulesets.nights.display.describe import outlook
from gamemanager.rulesets.nights.healing import reserve_changes
from gamemanager.rulesets.nights.model import gear, unusable_gear
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet, SufferedWound
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter, NightsScene


def conclude(scene: NightsScene) -> None:
    consequences.end_tie(scene)
    for fighter in scene.state.fighters:
        if fighter.recovers_later:
            sheet = fighter.sheet.with_wounds(fighter.recovers_later)
            scene.put(replace(scene[fighter.id], sheet=sheet, recovers_later={}))
    if not scene.watched:
        return
    dying = [(f, h) for f in scene.state.fighters if not f.dead for h in f.sheet.hurts if h.dies_in]
    for fighter, hurt in dying:
        scene.say("{:name}: {}.", fighter.name, _in_words(hurt), tone="bad")
    if not dying:
        scene.say("Nobody is dying.", tone="muted")


def _in_words(hurt: SufferedWound) -> str:
    return f"{hurt.name}, {outlook(hurt)}"


def _resilience_lost(before: NightsSheet, after: NightsSheet) -> int:
    """Count what Stress took, less what was restored. A wound's lower total caps it separately."""
    if after.resilience == before.resilience:
        return 0
    most = max(before.total_resilience, after.total_resilience)
    left = most if after.resilience is None else min(most, after.resilience)
    return before.current_resilience - left


def write_back(
    state: NightsFight, fighter: NightsFighter, live: Character
) -> tuple[Character, list[str]]:
    assert fighter.joined_as
    before, after, old = SHEET.of(fighter.joined_as), fighter.sheet, SHEET.of(live)
    hurts, wounds = sheet_changes.merged(before.hurts, after.hurts, old.hurts, "wound", _in_words)
    sheet = replace(old, hurts=hurts)
    if lost := _resilience_lost(before, after):
        sheet = sheet.with_resilience(old.current_resilience - lost)
    if after.current_fortitude != before.current_fortitude:
        lost = before.current_fortitude - after.current_fortitude
        sheet = sheet.with_fortitude(old.current_fortitude - lost)
    if after.solaced != before.solaced:
        sheet = replace(sheet, solaced=after.solaced)
    if deeds := after.deeds[len(before.deeds) :]:
        sheet = replace(sheet, deeds=(*sheet.deeds, *deeds))
    live, changes = sheet_changes.fate_and_stores(fighter, live)
    for copy in unusable_gear.lacking_ammunition(live):
        gun = fighter.item(copy.id)
        if gun and gun.gear.technology in gear.GEAR.of(copy.item).base.permits:
            live = gear.with_ammunition(live, copy.id, gun.gear.technology)
            changes.append(f"{copy.item.title}: {gun.gear.technology} ammunition")
    changes += reserve_changes(old, sheet)
    return live if sheet == old else SHEET.put(live, sheet), changes + wounds


def written_copy(before: Carried, after: Carried, live: Carried) -> tuple[Carried, list[str]]:
    """Applies a fight's edits to a sheet's copy. A type of ammunition chosen meanwhile stands."""
    was, now, kept = (gear.GEAR.of(copy.item) for copy in (before, after, live))
    if not gear.lacks_ammunition_type(was) or now.technology == was.technology:
        return edited_copy(before, after, live)
    if not gear.lacks_ammunition_type(kept) or now.technology not in kept.base.permits:
        return live, []
    told = f"{live.item.title}: {now.technology} ammunition"
    return edited_copy(before, after, live)[0], [told]


def corrections(state: NightsFight, fighter: NightsFighter) -> list[Correction]:
    """Lists the edits that the GM made to a sheet during the fight, other than to its harm."""
    assert fighter.joined_as
    before = SHEET.of(fighter.joined_as)
    rest = replace(
        fighter.sheet,
        hurts=before.hurts,
        resilience=before.resilience,
        fortitude=before.fortitude,
        solaced=before.solaced,
        deeds=before.deeds,
        house=before.house,
    )
    labels = {"signature": "Signature weapon", "natural": "Natural weapons"}
    return sheet_changes.corrections(SHEET, before, rest, labels)


def carry_over(state: NightsFight, rules: NightsRules) -> tuple[NightsRules, list[str]]:
    points = max(0, rules.darkness + state.darkness)
    changes = [f"Darkness Points {rules.darkness} → {points}"] if points != rules.darkness else []
    return replace(rules, darkness=points), changes
