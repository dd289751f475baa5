"""Rolls for those who are Down when a fight ends, and writes its results to the sheets."""

from functools import partial

from gamemanager.core.combat import sheet_changes
from gamemanager.core.combat.correction import Correction
from gamemanager.core.records.inventory import edited_copy
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import rolls, wound_names
from gamemanager.rulesets.violence.commands import aid
from gamemanager.rulesets.violence.model import experiences
from gamemanager.rulesets.violence.model.profiles import (
    AMMUNITION,
    MOST_ROUNDS,
    SHEET,
    Ammunition,
    Experience,
    ViolenceSheet,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import CRITICAL_WOUND
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
)

RECOVERED = "No longer dying"
_LABELS = {
    "shooting": "Trained to shoot",
    "melee": "Melee training",
    "block": "Stat block",
}
_DYING = rolls.Stakes("Dies", "Lives", is_wanted=False)


def conclude(scene: ViolenceScene) -> None:
    rules = scene.state.rules
    down = [f for f in scene.state.fighters if f.down and not f.dead and not _was_already_dying(f)]
    for fighter in down:
        modifiers = aid.modifiers_to_live(fighter, rules)
        label, dead_on = f"Does {fighter.name} live?", rules.figures.dead_on
        result, working = rolls.d20(scene.table, fighter.id, label, modifiers, dead_on, _DYING)
        if scene.watched:
            scene.say("{:name} " + rolls.WORKING + "{}", fighter.name, *working, modifiers)
        if result >= dead_on:
            scene.put(replace(fighter, dead=True, sheet=replace(fighter.sheet, dying=False)))
            fate = "destroyed" if fighter.block else "dead"
            scene.say("{:name} is {}.", fighter.name, fate, tone="bad")
        elif fighter.block:  # Ruling: a monster is never Critically Injured.
            scene.say("{:name} stays Down, but is not destroyed.", fighter.name, tone="warning")
        else:
            scene.put(replace(fighter, sheet=replace(fighter.sheet, dying=True)))
            scene.say(
                "{:name} is Critically Injured, and needs treatment.", fighter.name, tone="warning"
            )
            if scene.watched:  # no roll is left for it to change
                _leave_a_wound(scene, scene[fighter.id])
    if not down:
        scene.say("Nobody went Down, so nobody rolls.", tone="muted")


def _leave_a_wound(scene: ViolenceScene, fighter: ViolenceFighter) -> None:
    """House: whoever went Down without an Injury in this fight still has a wound to heal."""
    state, injuries = scene.state, fighter.sheet.injuries
    if any(each.id.startswith(f"{state.id}/") for each in injuries):
        return
    wound_id, cause = scene.fresh_id(), fighter.downed_by
    wound = (
        wound_names.named_injury(state.rules, cause, state.name, wound_id, grave=True)
        if cause
        else wound_names.injury_from(CRITICAL_WOUND, state.name, wound_id)
    )
    scene.put(replace(fighter, sheet=replace(fighter.sheet, injuries=(*injuries, wound))))
    scene.say("{:name} is left with a wound to heal (house): {}.", fighter.name, wound.name)


def _was_already_dying(fighter: ViolenceFighter) -> bool:
    """Ruling: someone who came in dying rolls again only if hurt again."""
    if not fighter.sheet.dying:
        return False
    before = SHEET.of(fighter.joined_as) if fighter.joined_as else ViolenceSheet()
    hurt_again = {i.id for i in fighter.sheet.injuries} - {i.id for i in before.injuries}
    return before.dying and not hurt_again


def write_back(
    state: ViolenceFight, fighter: ViolenceFighter, live: Character
) -> tuple[Character, list[str]]:
    """Applies only what changed during the fight, so that edits made meanwhile are kept."""
    assert fighter.joined_as
    sheet, changes = _wounds(SHEET.of(fighter.joined_as), fighter.sheet, SHEET.of(live))
    if sheet != SHEET.of(live):
        live = SHEET.put(live, sheet)
    if fighter.dead:
        changes = [change for change in changes if change != RECOVERED]
    live, fate = sheet_changes.fate_and_stores(fighter, live)
    brought = {copy.id: CarriedGear.of(copy) for copy in fighter.joined_as.inventory}
    copies = tuple(
        _fired(copy, brought[copy.id], after, changes)
        if copy.id in brought and (after := fighter.arm(copy.id))
        else copy
        for copy in live.inventory
    )
    return replace(live, inventory=copies), fate + changes


def _wounds(
    before: ViolenceSheet, after: ViolenceSheet, live: ViolenceSheet
) -> tuple[ViolenceSheet, list[str]]:
    injuries, changes = sheet_changes.merged(
        before.injuries, after.injuries, live.injuries, "Injury", lambda injury: injury.name
    )
    live = replace(live, injuries=injuries)
    if after.dying != before.dying:
        live = replace(live, dying=after.dying, untreated=0)
        changes.insert(0, "Critically Injured: dying until treated" if after.dying else RECOVERED)
    return live, changes


def _spent(before: CarriedGear, after: CarriedGear, live: CarriedGear) -> Ammunition:
    """Returns the sheet's ammunition, changed by whatever the fight fired and loaded.

    Fights that were open together may have fired or loaded the same rounds. Whatever the gun
    then lacks, or has no room for, is taken from the spare rounds or goes back to them.
    """
    capacity, spare = live.gear.capacity, live.ammunition.spare
    began, ended = before.ammunition.spare, after.ammunition.spare
    if began is None or ended is None:
        spare = spare if began == ended else ended  # the GM started or stopped counting
    elif spare is not None:
        spare += ended - began
    rounds = live.loaded + _missing(before) - _missing(after)
    loaded = max(0, min(rounds, capacity))
    if spare is None:
        return Ammunition(capacity - loaded, None)
    in_all = max(0, rounds + spare)
    loaded = min(loaded, in_all)
    return Ammunition(capacity - loaded, min(in_all - loaded, MOST_ROUNDS))


def _missing(gun: CarriedGear) -> int:
    return gun.gear.capacity - gun.loaded


def _fired(copy: Carried, before: CarriedGear, after: CarriedGear, changes: list[str]) -> Carried:
    if after.ammunition != before.ammunition:
        was = CarriedGear.of(copy)
        copy = AMMUNITION.put(copy, _spent(before, after, was))
        now = CarriedGear.of(copy)
        spare = "" if now.ammunition.spare is None else f", {now.ammunition.spare} spare"
        changes.append(f"{now.name}: {was.loaded} → {counted(now.loaded, 'round')} loaded{spare}")
    return copy


def written_copy(before: Carried, after: Carried, live: Carried) -> tuple[Carried, list[str]]:
    """Applies to a sheet's copy the rounds that a fight used, and any edit made in the fight."""
    unfired = AMMUNITION.put(after, AMMUNITION.of(before))
    live, changes = edited_copy(AMMUNITION.put(before, AMMUNITION.of(before)), unfired, live)
    return _fired(live, CarriedGear.of(before), CarriedGear.of(after), changes), changes


def corrections(state: ViolenceFight, fighter: ViolenceFighter) -> list[Correction]:
    """Lists the experiences and the other edits that the GM made to a sheet during the fight."""
    assert fighter.joined_as
    before, after = sheet_of(fighter.joined_as), fighter.sheet
    found = [
        Correction(f"erase {each.text}", f"Experience erased: {each.text}", partial(_erased, each))
        for each in before.experiences
        if each not in after.experiences
    ]
    for each in (each for each in after.experiences if each not in before.experiences):
        words = f"{'Dictated experience' if each.dictated else 'Experience'}: {each.text}"
        apply = partial(_recorded, each, state.rules.experience_slots)
        found.append(Correction(f"experience {each.text}", words, apply))
    rest = replace(
        after,
        experiences=before.experiences,
        injuries=before.injuries,
        dying=before.dying,
        untreated=before.untreated,
    )
    return found + sheet_changes.corrections(SHEET, before, rest, _LABELS)


def _erased(experience: Experience, live: Character) -> Character:
    sheet = SHEET.of(live)
    kept = tuple(each for each in sheet.experiences if each != experience)
    return SHEET.put(live, replace(sheet, experiences=kept))


def _recorded(experience: Experience, slots: int, live: Character) -> Character:
    """Records an experience by the usual rules, since the slots may have filled meanwhile."""
    sheet = SHEET.of(live)
    if experience in sheet.experiences or not experience.text.strip():
        return live
    return SHEET.put(live, experiences.record(sheet, experience, slots))
