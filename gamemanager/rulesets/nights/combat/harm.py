"""Deals Stress, Shock, fire, injuries and criticals to a fighter."""

from itertools import zip_longest

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import Rolled
from gamemanager.core.combat.rolls.modifiers import Adjustments, Modifier, Offer
from gamemanager.core.combat.rolls.prompts import ChoicePrompt, Option, RollOwner, RollTerms
from gamemanager.core.errors import Problem
from gamemanager.core.time import game_time
from gamemanager.core.value import Value, put_at, replace
from gamemanager.rulesets.nights.combat import consequences, ties, wound_names
from gamemanager.rulesets.nights.model.effects import Effects, Sourced
from gamemanager.rulesets.nights.model.rules import NightsRules, WoundDefinition
from gamemanager.rulesets.nights.model.sheet import NightsSheet, SufferedWound
from gamemanager.rulesets.nights.model.state import (
    Consequence,
    FightItem,
    NightsFighter,
    NightsScene,
)

SUCCESS = 6


class Layer(Value, frozen=True):
    key: str
    name: str
    stress: int
    injury: int

    @property
    def chip(self) -> Modifier:
        return Modifier(self.key, self.name, unit=f"Stress {self.stress}, Injury {self.injury}")


def worn(fighter: NightsFighter) -> list[Layer]:
    sheet, armour = fighter.sheet, fighter.using("armour")
    layers = []
    if sheet.stress_reduction or sheet.injury_reduction:
        layers.append(Layer("hide", "Hide", sheet.stress_reduction, sheet.injury_reduction))
    if armour:
        figures = armour.gear
        layers.append(
            Layer("armour", armour.name, figures.stress_reduction, figures.injury_reduction)
        )
    return layers


def layers(fighter: NightsFighter) -> list[Layer]:
    """List the hide, armour, cover and shield that lie between an attack and its target."""
    found = worn(fighter)
    if cover := fighter.cover:
        found.append(Layer("cover", cover.name, cover.stress, cover.injury))
    if fighter.passive_shield and (shield := fighter.using("shield")):
        found.append(
            Layer("shield", shield.name, shield.gear.stress_reduction, shield.gear.injury_reduction)
        )
    return found


def protection(fighter: NightsFighter) -> Offer:
    chips = tuple(layer.chip for layer in layers(fighter) if layer.stress or layer.injury)
    return Offer(f"guard {fighter.id}", f"Reductions for {fighter.name}", chips, open=False)


def reductions(fighter: NightsFighter, pierce: int, adjust: Adjustments) -> tuple[int, int]:
    """Return the fighter's Stress Reduction and Injury Reduction, after Armour Piercing."""
    stress = injury = -pierce
    for layer in layers(fighter):
        if not adjust.switched or adjust.is_on(f"guard {fighter.id}", layer.chip):
            stress, injury = stress + layer.stress, injury + layer.injury
    return stress if stress > 0 else 0, injury if injury > 0 else 0


def _stressed(sheet: NightsSheet, points: int, began: NightsSheet) -> NightsSheet:
    if sheet.hurts == began.hurts or sheet.total_resilience >= began.total_resilience:
        return sheet.with_resilience(sheet.current_resilience - points)
    # All the Stress of a moment is taken before its wounds lower Total Resilience.
    unwounded = replace(sheet, hurts=began.hurts)
    return replace(sheet, resilience=_stressed(unwounded, points, began).resilience)


def stress(
    scene: NightsScene,
    who: int,
    points: int,
    working: tuple[Modifier, ...] = (),
    delayed: bool = False,
) -> None:
    """Deal Stress. Here and below, `delayed` harm is dealt in a tie and holds from its end."""
    fighter, points = scene[who], points if points > 0 else 0
    if points:
        began = scene.state.acting_sheet(fighter)
        ties.change_sheet(scene, who, lambda sheet: _stressed(sheet, points, began), delayed)
    if scene.watched:
        change = (fighter.sheet.current_resilience, scene[who].sheet.current_resilience)
        _report(scene, who, "Stress", "Resilience", points, change, working)


def shock(scene: NightsScene, who: int, points: int, delayed: bool = False) -> None:
    sheet = scene[who].sheet
    ties.change_sheet(scene, who, lambda s: s.with_fortitude(s.current_fortitude - points), delayed)
    after = scene[who].sheet
    _report(
        scene, who, "Shock", "Fortitude", points, (sheet.current_fortitude, after.current_fortitude)
    )


def _report(
    scene: NightsScene,
    who: int,
    damage: str,
    stat: str,
    points: int,
    change: tuple[int, int],
    working: tuple[Modifier, ...] = (),
) -> None:
    name, shown = scene[who].name, working if len(working) > 1 else ()
    if points:
        scene.say(
            "{:name} takes {} {}: {} {} → {}{}",
            name,
            points,
            damage,
            stat,
            *change,
            shown,
            tone="bad",
        )
    else:
        scene.say("{:name} takes no {}{}", name, damage, shown)
    if change[0] and not change[1]:
        _say_broken(scene, who)


def _say_broken(scene: NightsScene, who: int) -> None:
    fighter = scene[who]
    when = ", from the end of this moment" if scene.state.able(fighter) else ""
    scene.say("{:name} is broken{}.", fighter.name, when, tone="bad")


def through_armour(
    scene: NightsScene, who: int, cause: str, points: int, delayed: bool = False
) -> None:
    """Deal Stress that only hide and worn armour lessen."""
    stopped = [Modifier(a.key, a.name, -a.stress) for a in worn(scene[who]) if a.stress]
    working = (Modifier("cause", cause, points), *stopped)
    stress(scene, who, sum(each.value for each in working), working, delayed)


def burn(scene: NightsScene, who: int) -> None:
    fighter = scene[who]
    sides, terms = [6] * fighter.burning, RollTerms(needs="Each 6 is 1 Stress, less armour")
    rolled = scene.table.roll(who, f"Fire on {fighter.name}", *sides, terms=lambda: terms)
    scene.say("{:name} burns {}", fighter.name, replace(rolled, lit=SUCCESS))
    if sixes := rolled.faces.count(SUCCESS):
        through_armour(scene, who, "Fire", sixes)


def _item_dropped(
    scene: NightsScene, fighter: NightsFighter, hurt: SufferedWound, at_once: Effects
) -> FightItem | None:
    """Return what a wound makes them drop.

    Ruling: the right arm holds the weapon and the left the shield, and a Heavy weapon takes both.
    """
    weapon, shield = (
        kit if kit and kit.loose else None
        for kit in (fighter.using("weapon"), fighter.using("shield"))
    )
    left = hurt.limb.startswith("left")
    if at_once.suffers("Drops item"):
        return (shield or weapon) if left else (weapon or shield)
    if not at_once.suffers("Arm useless"):
        return None
    two_handed = weapon and weapon.effects(scene.state.rules).most("strength")
    return (shield or (weapon if two_handed else None)) if left else weapon


def table_of(rules: NightsRules, critical: bool) -> tuple[WoundDefinition, ...]:
    return rules.criticals if critical else rules.injuries


def new_wound(
    table: GameTable, owner: RollOwner, wound: WoundDefinition, critical: bool, side: str = ""
) -> SufferedWound:
    """Ruling: “days”, “weeks” and the like mean d6 of them."""

    def rolled(what: str, unit: str) -> int | None:
        if not unit:
            return None
        return table.die(owner, f"{wound.name}: {unit} {what}", 6) * game_time.UNITS[unit]

    return SufferedWound(
        id="",
        wound=wound,
        critical=critical,
        limb=f"{side} {wound.limb}" if wound.limb else "",
        dies_in=rolled("to live", wound.kills),
        heals_in=rolled("to heal", wound.heals),
    )


def _pick(scene: NightsScene, who: int, critical: bool, name: str, owner: int) -> WoundDefinition:
    rows, what = table_of(scene.state.rules, critical), "Critical" if critical else "Injury"
    if chosen := next((row for row in rows if row.name == name), None):
        return chosen
    rolled_rows = sorted((row for row in rows if row.roll), key=lambda row: row.roll)
    if name or not rolled_rows:
        raise Problem(f"The table has no {name or 'row to roll'}.")
    rolled = scene.table.roll(owner, f"{what} for {scene[who].name}", rolled_rows[-1].roll // 10, 6)
    scene.say("{} {}", what, rolled)
    number = rolled.faces[0] * 10 + rolled.faces[1]
    return next((row for row in rolled_rows if row.roll >= number), rolled_rows[-1])


def wound(
    scene: NightsScene,
    who: int,
    critical: bool,
    name: str = "",
    delayed: bool = False,
    by: int | None = None,
    weapon: FightItem | None = None,
) -> None:
    """Give a fighter the named injury or critical, or else a rolled one.

    Ruling: whoever inflicts it rolls on the table, and its victim rolls for how long it takes.
    """
    row = _pick(scene, who, critical, name, who if by is None else by)
    row = wound_names.as_left_by(row, weapon) if weapon else row
    fighter, state = scene[who], scene.state
    side = ""
    if row.limb:
        sides = tuple(Option(side, f"{side.title()} {row.limb}") for side in ("right", "left"))
        side = scene.table.choose(
            ChoicePrompt(f"{row.name}: which of {fighter.name}’s?", sides)
        ).keys[0]
    hurt = new_wound(scene.table, who, row, critical, side)
    hurt = replace(hurt, id=scene.fresh_id(), note=state.moment)
    # Ruling: “for 1 round” always takes in the victim's next turn.
    to_come = state.yet_to_act(fighter) and not (delayed and state.in_tie(fighter))
    scene.put(
        replace(scene[who], fresh=fighter.fresh | {hurt.id: max(1, state.round + (not to_come))})
    )
    ties.change_sheet(scene, who, lambda s: replace(s, hurts=(*s.hurts, hurt)), delayed)
    scene.say("{:name} suffers {}. {:muted}", fighter.name, hurt.name, row.text, tone="bad")
    if hurt.dies_in and scene.watched:
        scene.say("Dies in {} {} unless treated.", *_as_rolled(hurt.dies_in, row.kills), tone="bad")
    if hurt.heals_in and scene.watched:
        scene.say("Heals in {} {}.", *_as_rolled(hurt.heals_in, row.heals), tone="muted")
    at_once = Effects(Sourced(hurt.name, effect) for effect in hurt.effects(True, True))
    if item := _item_dropped(scene, fighter, hurt, at_once):
        consequences.cause(scene, Consequence("drop", who, item=item.id), delayed)
    if at_once.suffers("Prone") or at_once.suffers("Unconscious") or at_once.suffers("Cannot walk"):
        consequences.cause(scene, Consequence("fall", who), delayed)
    if at_once.suffers("Loses actions"):
        consequences.cause(scene, Consequence("lose actions", who), delayed)
    if scene[who].sheet.broken and not fighter.sheet.broken:
        _say_broken(scene, who)


def _as_rolled(minutes: int, unit: str) -> tuple[Rolled, str]:
    face = minutes // game_time.UNITS[unit]
    return Rolled((6,), (face,)), unit.removesuffix("s") if face == 1 else unit


def with_roll(
    rows: tuple[WoundDefinition, ...], index: int, roll: int
) -> tuple[WoundDefinition, ...]:
    """Give a row that roll. Whichever had it gets this row's old one."""
    swapped = (
        replace(row, roll=rows[index].roll) if roll and row.roll == roll else row for row in rows
    )
    return put_at(tuple(swapped), index, replace(rows[index], roll=roll))


def checked(rows: tuple[WoundDefinition, ...]) -> tuple[WoundDefinition, ...]:
    """Return a table of wounds, having checked that each roll of two dice lands on one row."""
    rolled = sorted((row for row in rows if row.roll), key=lambda row: row.roll)
    wanted = [
        tens * 10 + units
        for tens in range(1, max((r.roll for r in rolled), default=10) // 10 + 1)
        for units in range(1, 7)
    ]
    for row, roll in zip_longest(rolled, wanted):
        if not row or row.roll != roll:
            near = (
                f"After {rolled[-1].name}"
                if rolled and not row
                else f"Before {row.name}"
                if row
                else "With no rows"
            )
            raise Problem(
                f"{near}, nothing would cover a roll of {roll}. Give it to another row first."
            )
    return rows
