"""Says what goes on a character sheet and a run sheet under 1001 Nights."""

from collections.abc import Collection

from gamemanager.core.records.record_types import Character
from gamemanager.core.sheet_content import (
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
    gear_section,
    led,
    new_rows,
    strong,
)
from gamemanager.core.text import dotted, signed
from gamemanager.core.time.game_time import span
from gamemanager.rulesets.nights.combat import spends, strikes, turns
from gamemanager.rulesets.nights.combat.pools import Attempt
from gamemanager.rulesets.nights.display import describe
from gamemanager.rulesets.nights.display.shown_pools import alone
from gamemanager.rulesets.nights.model import gear, unusable_gear
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, DISTANCES, Attribute, NightsRules
from gamemanager.rulesets.nights.model.sheet import NightsSheet, load
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FightItem,
    NightsFight,
    NightsFighter,
)

NONE, DESPERATE = "–", "2d6*"
HOUSE = "Unofficial. Skills other than Power’s are house"
BEST_SKILL, BLANK_BOXES = 5, 10
SKILLS = (SheetColumn(), SheetColumn(least=17, share=0), SheetColumn("", 10, 0, True))
VITALS = (SheetColumn(least=21, share=0), SheetColumn(least=50), SheetColumn(least=45, share=0.3))
WEAPONS = (
    SheetColumn("Weapon", 26),
    SheetColumn("Dice", 17, 0),
    SheetColumn("Range", 13, 0),
    SheetColumn("Stress", 11, 0, True),
    SheetColumn("Injury", 10, 0, True),
    SheetColumn("Critical", 15, 0, True),
    SheetColumn("Features", 40, 3),
    SheetColumn("Spent", 14, 0),
)
WOUNDS = (
    SheetColumn("Wound", 34),
    SheetColumn("Effect", 50, 4),
    SheetColumn("Kills in", 20, 0),
    SheetColumn("Heals in", 24, 0),
)


def sheet(
    record: Character, rules: NightsRules, variants: Collection[str], blank: bool
) -> SystemSheet:
    state, fighter = alone(record, rules)
    own = fighter.sheet
    power, hands, wits, empathy = (_attribute(state, fighter, each, blank) for each in ATTRIBUTES)
    talents: list[SheetRow] = [[led(name, rules.talent(name).text)] for name in own.talents]
    talents += [[led("Signature weapon", own.signature)]] if own.signature else []
    talents += [[WriteIn()]] * (2 if blank else 0 if talents else 1)
    others = [
        (copy, describe.copy_line(copy, own, rules))
        for copy in record.inventory
        if copy.item.kind != "weapon" or not copy.count
    ]
    beside = [SheetSection("Talents", talents), gear_section(record, others, 3 if blank else 2)]
    bands = [
        Band([[power], [hands], [empathy]]),
        Band([[wits], beside], (1, 2.06)),
        across(_weapons(state, fighter, blank), _wounds(own, blank)),
    ]
    rows = (row for band in bands for some in band.columns for each in some for row in each.rows)
    desperate = any(strong(DESPERATE) in row for row in rows)
    subtitle = "house figures" if own.house else ""
    return SystemSheet(
        subtitle, _vitals(state, fighter, blank), bands, _reminders(rules, desperate), HOUSE
    )


def run_tracks(record: Character, rules: NightsRules) -> RunTracks:
    state, fighter = alone(record, rules)
    spent = [
        track._replace(caption=track.label)
        for kit in fighter.has("weapon")
        if (track := _ammunition(kit, rules))
    ]
    harm = [track._replace(caption=track.key.title()) for track in _harm(fighter.sheet)]
    how = "The highest initiative goes first. Tick each turn, or write in a changed initiative."
    darkness = WriteIn(value=str(rules.darkness), caption="Darkness Points")
    return RunTracks(how, harm, spent, str(turns.rank(state, fighter, "")[0]), [darkness])


def _harm(own: NightsSheet, blank: bool = False) -> list[Track]:
    reserves = (
        ("Stress", own.total_resilience, own.current_resilience),
        ("Shock", own.total_fortitude, own.current_fortitude),
    )
    return [
        Track(BLANK_BOXES if blank else total, total - now, name.lower(), f"{name} taken")
        for name, total, now in reserves
    ]


def _vitals(state: NightsFight, fighter: NightsFighter, blank: bool) -> SheetSection:
    own, (stress, shock) = fighter.sheet, _harm(fighter.sheet, blank)
    stress, shock = stress._replace(caption="Stress"), shock._replace(caption="Shock")
    rows: list[SheetRow]
    if blank:
        rows = [
            [WriteIn(caption="Resilience"), stress, WriteIn(caption="Initiative")],
            [WriteIn(caption="Fortitude"), shock, WriteIn(caption="Load")],
            [WriteIn(caption="Armour")],
        ]
        return SheetSection("", rows, (SheetColumn(least=30, share=0), *VITALS[1:]))
    filled, slots = load(fighter.record, state.rules)
    initiative = f"{turns.rank(state, fighter, '')[0]}, on {turns.skill_of(fighter)}"
    worn = fighter.using("armour")
    less = own.stress_reduction + (worn.gear.stress_reduction if worn else 0)
    cost = own.injury_reduction + (worn.gear.injury_reduction if worn else 0)
    hide = "Hide" if own.stress_reduction or own.injury_reduction else ""
    guard = dotted(worn.name if worn else "", hide)
    effect = (
        f"Stress {signed(-less)} · wounds cost {signed(cost)}"
        if less
        else f"wounds cost {signed(cost)}"
    )
    rows = [
        [strong(f"Resilience {own.total_resilience}"), stress, Words(initiative, "Initiative")],
        [
            strong(f"Fortitude {own.total_fortitude}"),
            shock,
            Words(f"{filled:g} of {slots}", "Load"),
        ],
        [strong("Armour"), dotted(guard, effect if less or cost else "") or "None"],
    ]
    return SheetSection("", rows, VITALS)


def _dice(attempt: Attempt) -> Words:
    if attempt.basis.bars:
        return strong("none")
    return strong(DESPERATE if attempt.pool.desperate else str(attempt.pool))


def _attribute(
    state: NightsFight, fighter: NightsFighter, attribute: Attribute, blank: bool
) -> SheetSection:
    own, rules = fighter.sheet, state.rules
    rows: list[SheetRow] = []
    for name in dict.fromkeys((*(skill.name for skill in rules.skills), *own.skills)):
        if rules.skill(name).attribute == attribute:
            labels, level = ", ".join(own.specialisations.get(name, ())), own.skills.get(name, 0)
            dice = WriteIn() if blank else _dice(Attempt(state, fighter, name))
            told = f"{name} ({labels})" if labels else name
            rows.append([told, Track(max(BEST_SKILL, level), level), dice])
    now, unhurt = own.attribute(attribute), own.unhurt(attribute)
    figure = str(now) if now == unhurt else f"{now} of {unhurt}"
    return SheetSection(attribute, rows, SKILLS, figure="" if blank else figure)


def _ammunition(kit: FightItem, rules: NightsRules) -> Track | None:
    effects = kit.effects(rules)
    if kit.gear.base.form == "grenade" and not kit.natural:
        return Track(kit.count, 0, f"used/{kit.id}", f"{kit.name}: number used")
    if effects.source_of("single shot"):
        return Track(1, 0, f"bursts/{kit.id}", f"{kit.name}: shot fired")
    if effects.source_of("auto-fire") and not effects.source_of("bottomless"):
        rounds = effects.most("auto-fire")
        return Track(rounds, 0, f"bursts/{kit.id}", f"{kit.name}: rounds of auto-fire")
    return None


def _weapon(state: NightsFight, fighter: NightsFighter, kit: FightItem) -> SheetRow:
    rules, strike = state.rules, strikes.strike(state, fighter, kit, None)
    # The figures are those against someone who has no armour, cover or talents.
    options = spends.purchases(strike, alone(Character(name="", kind="npc"), rules)[1])
    smoke, shock = strike.effects.source_of("smoke"), strike.effects.source_of("only", "Shock")
    costs = [NONE if smoke or p.barred else str(p.cost) for p in map(options.named, spends.WOUNDS)]
    copy = next((each for each in fighter.record.inventory if each.id == kit.id), None)
    reason = unusable_gear.why(copy, fighter.sheet, rules) if copy else ""
    features = ", ".join(gear.named(gear.features(kit.gear, rules)))
    row: list[SheetCell] = [
        strong(kit.name + (f" ×{kit.count}" if kit.count != 1 else "")),
        _dice(strike),
        "Melee" if kit.melee else DISTANCES[strikes.reach_of(kit, rules)],
        NONE if smoke else f"{options.stress} Shock" if shock else str(options.stress),
        *costs,
        dotted(f"Cannot be used: {reason}" if reason else "", features),
    ]
    return [*row, _ammunition(kit, rules) or ""]


def _weapons(state: NightsFight, fighter: NightsFighter, blank: bool) -> SheetSection:
    aside = "Injury and Critical are their costs in successes, before armour"
    if blank:
        return SheetSection("Weapons", [[*[WriteIn()] * 7, Track(3)]] * 4, WEAPONS, aside)
    kits = fighter.has("weapon")
    kits += (
        []
        if any(kit.gear.base.unarmed or (kit.natural and kit.melee) for kit in kits)
        else [BARE_HANDS]
    )
    rows = [_weapon(state, fighter, kit) for kit in kits]
    return SheetSection(
        "Weapons", [*rows, *new_rows("new weapon", "New weapon", 1)], WEAPONS, aside
    )


def _wounds(own: NightsSheet, blank: bool) -> SheetSection:
    rows: list[SheetRow] = [
        [
            Words("(critical)" if hurt.critical else "", hurt.name),
            dotted(hurt.wound.text, hurt.note),
            NONE if hurt.dies_in is None else span(hurt.dies_in),
            "Never" if hurt.heals_in is None else span(hurt.heals_in),
        ]
        for hurt in own.hurts
    ]
    parts = ("Name", "Effect", "Kills in", "Heals in")
    room = new_rows("new wound", "New wound", 3 if blank else max(1, 2 - len(rows)), parts)
    aside = "The dice above count the wounds that are printed here" if rows else ""
    return SheetSection("Wounds", [*rows, *room], WOUNDS, aside)


def _reminders(rules: NightsRules, desperate: bool) -> list[Words]:
    injury, critical = (rules.spends[key].cost for key in spends.WOUNDS)
    sixes = " * Both dice must be sixes." if desperate else ""
    return [
        led(
            "A turn",
            "One slow and one fast action, or three fast. Attacking and reloading are slow.",
        ),
        led("A roll", f"Each 6 or more is a success. Pray once to reroll the rest.{sixes}"),
        led(
            "A hit",
            f"It deals its Stress. Then 1 success buys a manoeuvre, {injury} an injury and "
            f"{critical} a critical.",
        ),
        led("Broken", "With all your Stress or all your Shock ticked, you cannot act."),
    ]
