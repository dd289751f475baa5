"""Says what goes on a character sheet and a run sheet under Infinitas."""

from collections.abc import Collection

from gamemanager.core.records.record_types import Character
from gamemanager.core.sheet_content import (
    Band,
    RunTracks,
    SheetColumn,
    SheetRow,
    SheetSection,
    SystemSheet,
    Track,
    WriteIn,
    across,
    carried_name,
    gear_section,
    led,
    muted,
    new_rows,
    strong,
)
from gamemanager.core.text import dotted, signed
from gamemanager.rulesets.infinitas import weapons
from gamemanager.rulesets.infinitas.reference import when_it_counts
from gamemanager.rulesets.infinitas.sheet import SHEET, InfinitasRules, ways_of

BLANK_BOXES, IN_A_BAND = 5, 3
MODIFIERS = (SheetColumn(), SheetColumn(least=14, share=0, centred=True))
WEAPONS = (
    SheetColumn("Weapon", 40),
    SheetColumn("Skill", 30),
    SheetColumn("Roll", 20),
    SheetColumn("Agreed modifier", 30, 0),
)
REMINDERS = (
    led(
        "A round", "Everyone rolls d6 + skill + equipment + situation. The skill is the one in use."
    ),
    led("Losing", "Everyone who is not on the side of the highest total loses a point."),
    led(
        "No points",
        "You are incapacitated. Points are not health, and come back for the next contest.",
    ),
    led("Death", "Only with the player’s consent, or that of two operators."),
)


def sheet(
    record: Character, rules: InfinitasRules, variants: Collection[str], blank: bool
) -> SystemSheet:
    own = SHEET.of(record)
    ways = [
        SheetSection(
            way,
            [[WriteIn(caption="Level") if blank else rules.level(own.skills.get(way, 0))]],
            figure="" if blank else _roll(record, way),
        )
        for way in ways_of(own, rules)
    ]
    columns = [[each] for each in ways] + [[]] * (-len(ways) % IN_A_BAND)
    bands = [Band(columns[n : n + IN_A_BAND]) for n in range(0, len(columns), IN_A_BAND)]
    situation: list[SheetRow] = [
        [dotted(each.name, when_it_counts(each)), signed(each.value)] for each in rules.presets
    ]
    situation.append(["Equipment, as agreed", "−2 to +2"])
    others = [(copy, "") for copy in record.inventory if copy.item.kind != "weapon"]
    modifiers = SheetSection("Modifiers", situation, MODIFIERS)
    bands += [
        across(_weapons(record, blank)),
        Band([[gear_section(record, others, 5 if blank else 3)], [modifiers]], (7, 5)),
    ]
    lost = _points(BLANK_BOXES if blank else own.points)
    held = weapons.in_hand(record)
    in_hand = f"{held.title if held else 'No weapon'}, so {weapons.way_in_hand(record)}"
    rows: list[SheetRow] = (
        [[WriteIn(caption="Points"), lost]]
        if blank
        else [[strong(f"Points {own.points}"), lost], [strong("In hand"), in_hand]]
    )
    vitals = SheetSection("", rows, (SheetColumn(least=28, share=0), SheetColumn()))
    return SystemSheet("house figures" if own.house else "", vitals, bands, REMINDERS)


def run_tracks(record: Character, rules: InfinitasRules) -> RunTracks:
    how = "Write in each one’s total. All who are not on the highest one’s side lose a point."
    return RunTracks(how, [_points(SHEET.of(record).points)])


def _points(points: int) -> Track:
    return Track(points, 0, "points lost", "Points lost in this contest", "Points lost")


def _roll(record: Character, way: str) -> str:
    skill = SHEET.of(record).skills.get(way, 0)
    return f"d6{signed(skill)}" if skill else "d6"


def _weapons(record: Character, blank: bool) -> SheetSection:
    rows: list[SheetRow] = [
        [strong(carried_name(copy)), muted(way), strong(_roll(record, way)), WriteIn()]
        for copy in record.inventory
        if copy.item.kind == "weapon"
        for way in [weapons.way_of(copy.item)]
    ]
    rows += [[WriteIn()] * 4] * 4 if blank else new_rows("new weapon", "New weapon", 2)
    return SheetSection("Weapons", rows, WEAPONS)
