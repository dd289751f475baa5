"""Says what goes on a character sheet and a run sheet under Violence."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.sheet_content import (
    FROM_A_CARD,
    Band,
    RunTracks,
    SheetCell,
    SheetColumn,
    SheetRow,
    SheetSection,
    SystemSheet,
    Track,
    Words,
    WriteIn,
    across,
    carried_name,
    gear_section,
    led,
    muted,
    new_rows,
    rows_from,
    strong,
)
from gamemanager.core.text import dotted, signed
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import healing, random_agents
from gamemanager.rulesets.violence.combat import pseudohistorical
from gamemanager.rulesets.violence.commands import melee
from gamemanager.rulesets.violence.display import cards, describe
from gamemanager.rulesets.violence.display.shown_figures import (
    NONE,
    as_fighter,
    only_pseudohistorical,
    stats,
)
from gamemanager.rulesets.violence.model import unusable_gear
from gamemanager.rulesets.violence.model.profiles import GEAR, ViolenceSheet, melee_penalty
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, GearUse, ViolenceRules
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter

INJURY_BOXES = 5
WEAPON_USES: tuple[GearUse, ...] = ("gun", "melee", "explosive")
HOUSE = "Gear classes and magazine sizes are house"
WITH_ADVANTAGE = "d20+d6"
WORKING = (SheetColumn(), SheetColumn(least=17, share=0, centred=True))
WEAPONS = (
    SheetColumn("Weapon", 30),
    SheetColumn("Roll", 24, 0),
    SheetColumn("Their Injury Check", 31, 0),
    SheetColumn("Fired or thrown", 54, 0.5),
    SheetColumn("Spare", 12, 0),
)
INJURIES = (SheetColumn("Injury", 38), SheetColumn("Effect", 50, 3), SheetColumn("Heals", 30, 0))


def sheet(
    record: Character, rules: ViolenceRules, variants: Collection[str], blank: bool
) -> SystemSheet:
    fighter = as_fighter(record)
    own, usual = fighter.sheet, not only_pseudohistorical(variants)
    others = [
        (copy, _gear_line(copy, own, rules, usual))
        for copy, arm in zip(record.inventory, fighter.arms, strict=True)
        if not arm.serves(rules, *WEAPON_USES)
    ]
    gear = gear_section(record, others, 4 if blank else 2)
    harm = across(_weapons(fighter, rules, usual, blank), _injuries(own, rules, blank))
    if own.block:
        made = cards.card(replace(record, inventory=()), rules, variants).blocks
        figures = [
            [SheetSection(stat.label, [], figure=stat.value)]
            for stat in stats(fighter, rules, variants)
        ]
        fights = SheetSection("In a fight", rows_from(made), FROM_A_CARD)
        bands = [Band(figures), across(fights), harm, *([across(gear)] if others else [])]
        appearing = f"{own.block.appearing} appear" if own.block.appearing else ""
        return SystemSheet(appearing, _vitals(own), bands, _reminders(rules, usual)[:2])
    bands = [
        Band([[each] for each in _rolls(fighter, rules, variants, blank)]),
        Band([[_skills(own, blank)], [_experiences(own, rules), gear]], (5, 7)),
        harm,
    ]
    age = random_agents.band_by_age(record.age, rules).name if record.age else ""
    return SystemSheet(age, _vitals(own), bands, _reminders(rules, usual), HOUSE)


def run_tracks(record: Character, rules: ViolenceRules) -> RunTracks:
    fighter = as_fighter(record)
    harm = [
        _injury_track(fighter.sheet),
        Track(1, fighter.down, "down", "Down", "Down"),
    ]
    rounds = [
        track._replace(caption=arm.name)
        for arm in fighter.arms
        if arm.serves(rules, "gun", "explosive", "smoke") and (track := _ammunition(arm, rules))
    ]
    return RunTracks("Write in each one’s d20, every round. The highest goes first.", harm, rounds)


def _gear_line(copy: Carried, own: ViolenceSheet, rules: ViolenceRules, usual: bool) -> str:
    if reason := unusable_gear.why(copy, own.block, rules):
        return f"It {reason}."
    gear = GEAR.of(copy.item)
    told = {"smoke": "Obscures those in it", "shield": "" if usual else "Shifts a melee roll by 1"}
    return told.get(rules.gear_class(gear.kind).use, describe.gear_line(gear, rules, not usual))


def _injury_track(own: ViolenceSheet) -> Track:
    count = len(own.injuries)
    return Track(max(INJURY_BOXES, count + 1), count, "injuries", "Injuries", "Injuries")


def _vitals(own: ViolenceSheet) -> SheetSection:
    rows: list[SheetRow] = [[_injury_track(own), Track(1, own.dying, "down", "Down", "Down")]]
    if not own.block:
        dying = Track(1, own.dying, "dying", "Critically Injured", "Critically Injured")
        rows = [[*rows[0], dying]]
    rows += [[led("Broken down", own.breakdown)]] if own.breakdown else []
    return SheetSection("", rows)


def _melee_roll(
    fighter: ViolenceFighter, weapon: CarriedGear | None, rules: ViolenceRules, usual: bool
) -> tuple[int, list[SheetRow]]:
    """Returns the melee modifier with that weapon, and a row for each part of it."""
    state = ViolenceFight(id="", name="", rules=rules, variant="" if usual else PSEUDOHISTORICAL)
    modifiers = melee.modifiers_for(fighter, weapon, state)
    return total(modifiers), [[each.label, signed(each.value)] for each in modifiers]


def _rolls(
    fighter: ViolenceFighter, rules: ViolenceRules, variants: Collection[str], blank: bool
) -> list[SheetSection]:
    own, figures, usual = fighter.sheet, rules.figures, not only_pseudohistorical(variants)
    aim: list[SheetRow] = [
        ["Hits on", f"{figures.to_hit}+"],
        ["Trained: one Advantage", Track(1, own.shooting)],
        [f"Each further shot, to {signed(figures.longest_burst)}", "+1"],
    ]
    weapon, worn = melee.best_weapon(fighter, rules), fighter.worn(rules)
    bonus, parts = _melee_roll(fighter, weapon, rules, usual)
    armour = rules.gear_class(worn.gear.kind).check if worn and usual else 0
    hurt = len(own.injuries) * figures.per_injury
    guard = pseudohistorical.family(worn, rules) if worn and not usual else signed(armour)
    check: list[SheetRow] = [
        ["Down on", f"{rules.down_on}+"],
        [worn.name, guard] if worn else ["Armour", WriteIn() if blank else NONE],
        [f"Injuries, {signed(figures.per_injury)} each", WriteIn() if blank else signed(hurt)],
    ]
    if blank:
        names = ("Weapon", "Training") if usual else ("Effectiveness",)
        parts = [[name, WriteIn()] for name in (*names, "Injuries")]
    elif not own.injuries:
        parts.append([f"Injuries, {_melee_cost(rules)}", signed(0)])
    if usual and PSEUDOHISTORICAL in variants:
        other = signed(_melee_roll(fighter, weapon, rules, False)[0])
        rank = "" if blank else figures.effectiveness[own.effectiveness]
        parts.append([dotted("Pseudohistorical", rank), WriteIn() if blank else other])
    found = (
        ("Shooting", aim, WITH_ADVANTAGE if own.shooting else "d20"),
        ("Melee" if usual else "Pseudohistorical melee", parts, describe.dice_with("d12", bonus)),
        ("Injury Check", check, describe.dice_with("d20", armour + hurt)),
    )
    return [SheetSection(name, rows, WORKING, figure="" if blank else n) for name, rows, n in found]


def _melee_cost(rules: ViolenceRules) -> str:
    return f"{signed(-rules.figures.per_injury)} {'each' if rules.injuries_stack else 'in all'}"


def _skills(own: ViolenceSheet, blank: bool) -> SheetSection:
    rows: list[SheetRow] = [
        [Words("(in training)" if each.in_training else "", each.name), WITH_ADVANTAGE]
        for each in own.skills
    ]
    rows += [[Words("(trait)", trait), "d20±d6"] for trait in own.traits]
    rows += [[WriteIn(), WITH_ADVANTAGE]] * (9 if blank else max(1, 9 - len(rows)))
    rows.append([muted("Anything else"), "d20"])
    return SheetSection("Skills and traits", rows, WORKING, "Roll over the Difficulty")


def _experiences(own: ViolenceSheet, rules: ViolenceRules) -> SheetSection:
    rows: list[SheetRow] = []
    slots = range(1, max(rules.experience_slots, len(own.experiences)) + 1)
    for number, had in zip_longest(slots, own.experiences):
        key, label = f"experience/{number}", f"Experience {number}"
        if had and had.dictated:
            rows.append([muted(str(number)), had.text, Track(1, 1)])
        else:
            lock = Track(1, 0, f"{key}/locked", f"{label} was dictated by the GM, and is locked")
            rows.append([muted(str(number)), WriteIn(key, label, had.text if had else ""), lock])
    columns = (SheetColumn(least=4, share=0), SheetColumn(), SheetColumn("", 6, 0, True))
    return SheetSection("Experiences", rows, columns, "A tick locks one that the GM dictated")


def _ammunition(arm: CarriedGear, rules: ViolenceRules) -> Track | None:
    kind = rules.gear_class(arm.gear.kind)
    if kind.use in ("explosive", "smoke"):
        return Track(arm.count, 0, f"used/{arm.id}", f"{arm.name}: number used")
    if kind.use != "gun" or kind.nocks:
        return None
    fired = arm.gear.capacity - arm.loaded
    return Track(arm.gear.capacity, fired, f"fired/{arm.id}", f"{arm.name}: rounds fired")


def _weapons(
    fighter: ViolenceFighter, rules: ViolenceRules, usual: bool, blank: bool
) -> SheetSection:
    rows: list[SheetRow] = []
    for copy, arm in zip(fighter.record.inventory, fighter.arms, strict=True):
        if arm.serves(rules, *WEAPON_USES):
            reason = unusable_gear.why(copy, fighter.block, rules)
            unusable = [f"It {reason}."] if reason and fighter.block else []
            rows.append(
                [strong(carried_name(copy)), *(unusable or _weapon(fighter, arm, rules, usual))]
            )
    if fighter.block:
        return SheetSection("Weapons", rows, WEAPONS)
    if blank:
        rows = [[WriteIn(), WriteIn(), WriteIn(), Track(15), WriteIn()]] * 4
    else:
        bare = describe.dice_with("d12", _melee_roll(fighter, None, rules, usual)[0])
        rows.append([strong("Unarmed"), bare, muted("Melee")])
    return SheetSection(
        "Weapons", [*rows, *([] if blank else new_rows("new weapon", "New weapon", 1))], WEAPONS
    )


def _weapon(
    fighter: ViolenceFighter, arm: CarriedGear, rules: ViolenceRules, usual: bool
) -> Sequence[SheetCell]:
    kind = rules.gear_class(arm.gear.kind)
    family = f"As {pseudohistorical.family(arm, rules).lower()}"
    if kind.use == "melee":
        roll = describe.dice_with("d12", _melee_roll(fighter, arm, rules, usual)[0])
        return [roll, muted(dotted("Melee", kind.name if usual else family))]
    needs = fighter.block.hits_on if fighter.block else rules.figures.to_hit
    if kind.use == "explosive":
        zones = rules.figures.zones.values()
        to_hit, check = (
            "/".join(signed(getattr(z, n)) for z in zones) for n in ("to_be_shot", "check")
        )
        return [f"d20 {to_hit}", f"{check} by zone", _ammunition(arm, rules) or "", ""]
    at = ", ".join(f"{signed(bonus)} {distance}" for distance, bonus in kind.check_at.items())
    check = (at or signed(kind.check)) + (" (house)" if kind.house else "") if usual else family
    spare = "" if arm.ammunition.spare is None else str(arm.ammunition.spare)
    return [
        f"{WITH_ADVANTAGE if fighter.sheet.shooting else 'd20'}, {needs}+",
        check,
        _ammunition(arm, rules) or NONE,
        WriteIn(f"spare/{arm.id}", f"{arm.name}: spare rounds", spare),
    ]


def _injuries(own: ViolenceSheet, rules: ViolenceRules, blank: bool) -> SheetSection:
    each = signed(rules.figures.per_injury)
    rows: list[SheetRow] = []
    for number, injury in enumerate(own.injuries):
        cost = melee_penalty(own, rules) // len(own.injuries) if rules.injuries_stack else 0
        cost = cost or (0 if number else melee_penalty(own, rules))
        effect = f"{each} to Injury Checks" + (f", {signed(cost)} in melee" if cost else "")
        heals = healing.healing(injury, rules).removeprefix("heals ")
        rows.append([strong(injury.name), dotted(effect, injury.note), heals])
    room = 3 if blank else max(1, 3 - len(rows))
    rows += new_rows("new injury", "New Injury", room, ("Name", "Effect", "Heals"))
    aside = f"Each is {each} to Injury Checks and the roll to live. In melee, {_melee_cost(rules)}."
    return SheetSection("Injuries", rows, INJURIES, aside)


def _reminders(rules: ViolenceRules, usual: bool) -> list[Words]:
    figures, falls = rules.figures, "Down" if usual else "must roll an Injury Check"
    told = {
        "Advantage": "It cancels a Disadvantage. Roll a d6 for each one left, and use only the "
        "highest. Never in melee.",
        "Melee": f"The loser is Injured and {falls}. By 2–3, the winner is Injured too. By 0–1, "
        "both lose.",
        "Shot": f"Roll an Injury Check for each bullet. On {rules.down_on}+ you are Down, and "
        "otherwise Injured.",
        "Down": f"Afterwards roll d20, {signed(figures.per_injury)} for each Injury. On "
        f"{figures.dead_on}+ you are dead, and otherwise dying until treated.",
    }
    return [led(name, text) for name, text in told.items()]
