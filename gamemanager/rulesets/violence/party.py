"""Shows the party under Violence, and reloads its guns between fights."""

from collections.abc import Iterator
from functools import partial

from gamemanager.core.columns.party_columns import (
    NO_WEAPON,
    WELL,
    PartyCell,
    PartyColumn,
    PartyRules,
    Phrase,
    Resupplied,
    equipped,
    with_commas,
)
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.text import counted, dotted
from gamemanager.core.time.game_time import rough_span, span
from gamemanager.core.value import drop_at, replace
from gamemanager.rulesets.violence import healing
from gamemanager.rulesets.violence.model.profiles import (
    AMMUNITION,
    GEAR,
    SHEET,
    Ammunition,
    Injury,
    loaded,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import ViolenceRules


def _skills(character: Character) -> PartyCell:
    return with_commas(
        Phrase(f"{skill.name} (in training)", "muted")
        if skill.in_training
        else Phrase(skill.name, skill=skill.name)
        for skill in sheet_of(character).skills
    )


def _time_to_heal(injury: Injury, rules: ViolenceRules) -> str:
    is_pulp = rules.pace == "pulp"
    return counted(injury.adventures, "adventure") if is_pulp else rough_span(injury.heals_in)


def _state(rules: ViolenceRules, character: Character) -> PartyCell:
    if character.dead:
        return PartyCell(badges=(Badge("Dead", "bad"),))
    sheet, badges = sheet_of(character), []
    if sheet.dying:
        badges.append(Badge(dotted("Dying", span(healing.time_to_live(sheet, rules))), "bad"))
    if sheet.breakdown:
        badges.append(Badge("Broken down", "bad"))
    elif sum(each.dictated for each in sheet.experiences) >= rules.experience_slots > 0:
        badges.append(Badge("One from breakdown", "bad"))
    badges += [Badge(dotted(i.name, _time_to_heal(i, rules)), "warning") for i in sheet.injuries]
    notes = "\n".join(f"{each.name}: {each.note}" for each in sheet.injuries if each.note)
    return PartyCell(badges=tuple(badges), explained=notes) if badges else WELL


def _experiences(rules: ViolenceRules, character: Character) -> PartyCell:
    had = sheet_of(character).experiences
    filled = ["bad" if each.dictated else "text" for each in had]
    dictated = f", {filled.count('bad')} dictated" if "bad" in filled else ""
    lines = (f"{each.text} (dictated)" if each.dictated else each.text for each in had)
    return PartyCell(
        boxes=(*filled, *[""] * (rules.experience_slots - len(had))),
        explained="\n".join((f"{len(had)} of {rules.experience_slots}{dictated}", *lines)),
    )


def _is_gun(copy: Carried, rules: ViolenceRules) -> bool:
    return bool(copy.count) and rules.gear_class(GEAR.of(copy.item).kind).use == "gun"


def _rounds(copy: Carried) -> str:
    gear = GEAR.of(copy.item)
    return f"{loaded(gear, AMMUNITION.of(copy))}/{gear.capacity}"


def _in_hand(rules: ViolenceRules, character: Character) -> PartyCell:
    held = equipped(character, "weapon")
    guns = [copy for copy in character.inventory if _is_gun(copy, rules)]
    others = "\n".join(f"Also {c.item.title} {_rounds(c)}" for c in guns if c is not held)
    if not held:
        return NO_WEAPON._replace(explained=others)
    phrases = [Phrase(held.item.title, record=held.item.id)]
    if held in guns:
        gear, ammunition = GEAR.of(held.item), AMMUNITION.of(held)
        left = loaded(gear, ammunition)
        if not rules.gear_class(gear.kind).nocks:
            tone = "bad" if not left else "warning" if left * 3 <= gear.capacity else ""
            phrases.append(Phrase(_rounds(held), tone))
        if ammunition.spare is not None:
            phrases.append(Phrase(f"({ammunition.spare} spare)", "muted"))
    return PartyCell(tuple(phrases), explained=others)


def columns(rules: ViolenceRules) -> list[PartyColumn]:
    return [
        PartyColumn("Skills", _skills),
        PartyColumn("State", partial(_state, rules)),
        PartyColumn("Experiences", partial(_experiences, rules)),
        PartyColumn("In hand", partial(_in_hand, rules)),
    ]


def resupply(character: Character, rules: ViolenceRules) -> Resupplied:
    """Reloads every gun. Where spare rounds are being counted, it is reloaded from those."""
    copies, reloaded, short = [], [], []
    for copy in character.inventory:
        gear, ammunition = GEAR.of(copy.item), AMMUNITION.of(copy)
        missing, spare = gear.capacity - loaded(gear, ammunition), ammunition.spare
        if _is_gun(copy, rules) and missing > 0:
            taken = missing if spare is None else min(missing, spare)
            if taken:
                left = None if spare is None else spare - taken
                copy = AMMUNITION.put(copy, Ammunition(missing - taken, left))
                reloaded.append(copy.item.title)
            if taken < missing:
                short.append(f"{copy.item.title} ({_rounds(copy)})")
        copies.append(copy)
    return Resupplied(replace(character, inventory=tuple(copies)), tuple(reloaded), tuple(short))


def without_each_wound(character: Character) -> Iterator[tuple[str, Character]]:
    sheet = SHEET.of(character)
    for place, wound in enumerate(sheet.injuries):
        yield (
            wound.name,
            SHEET.put(character, replace(sheet, injuries=drop_at(sheet.injuries, place))),
        )


PARTY = PartyRules(columns, resupply, without_each_wound)
