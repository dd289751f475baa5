"""Applies Injuries, going Down, and whatever monsters suffer in their place."""

from collections.abc import Sequence
from typing import Literal

from gamemanager.core import roll_ranges
from gamemanager.core.combat.rolls.modifiers import Modifier, Offer
from gamemanager.core.combat.state import Condition
from gamemanager.core.time import game_time
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import rolls, wound_names
from gamemanager.rulesets.violence.model.rules import ViolenceRules, WoundKind
from gamemanager.rulesets.violence.model.stat_block import (
    AS_A_PERSON,
    Harm,
    HarmEffect,
    HarmResponse,
    HarmSource,
    HarmTable,
)
from gamemanager.rulesets.violence.model.state import ViolenceFighter, ViolenceScene

HarmResult = Literal["injured", "down"]
_GOING_DOWN = rolls.Stakes("Down", "Only Injured", is_wanted=False)


def harm_of(fighter: ViolenceFighter, source: HarmSource) -> Harm:
    block = fighter.sheet.block
    return block.harm_from(source) if block else AS_A_PERSON


def injury_modifiers(fighter: ViolenceFighter, rules: ViolenceRules) -> list[Modifier]:
    bonus = len(fighter.sheet.injuries) * rules.figures.per_injury
    return [Modifier("injuries", "Injuries", bonus)] if bonus else []


def check_modifiers(
    target: ViolenceFighter, rules: ViolenceRules, weapon: Sequence[Modifier]
) -> list[Modifier]:
    modifiers = injury_modifiers(target, rules)
    modifiers += weapon
    if worn := target.worn(rules):
        modifiers.append(Modifier("armour", worn.name, rules.gear_class(worn.gear.kind).check))
    return modifiers


def check_offer(
    target: ViolenceFighter, modifiers: Sequence[Modifier], roll: str = "check"
) -> Offer:
    return rolls.offer(roll, f"Injury Check for {target.name}", modifiers, None)


def result_of(check: int, rules: ViolenceRules) -> HarmResult:
    return "down" if check >= rules.down_on else "injured"


def injury_check(
    scene: ViolenceScene, target: ViolenceFighter, modifiers: tuple[Modifier, ...]
) -> HarmResult:
    rules, label = scene.state.rules, f"Injury Check for {target.name}"
    check, working = rolls.d20(scene.table, target.id, label, modifiers, rules.down_on, _GOING_DOWN)
    if scene.watched:
        scene.say("Injury Check " + rolls.WORKING + "{}", *working, modifiers)
    return result_of(check, rules)


def hit(
    scene: ViolenceScene,
    target: ViolenceFighter,
    source: HarmSource,
    modifiers: tuple[Modifier, ...],
    cause: WoundKind | None = None,
) -> None:
    """Applies one bullet, or one hit from a blast, given the modifiers of its Injury Check."""
    harm, cause = harm_of(target, source), cause or source
    if harm.all_on_one_table:
        _suffer_one(scene, target, cause, harm, "injured")
        return
    result = injury_check(scene, target, modifiers)
    _suffer_one(scene, target, cause, harm, result_if_already_down(result, target.down, harm))


def result_if_already_down(result: HarmResult, down: bool, harm: Harm) -> HarmResult:
    """Ruling: Down adds no Injury, unless they are Down already."""
    return "injured" if down and harm.down.does == "normal" else result


def consequence(
    fighter: ViolenceFighter, harm: Harm, result: HarmResult
) -> tuple[HarmTable | None, tuple[HarmEffect, ...]]:
    """Returns the table that this result is rolled on, or else its outright effects."""
    response = harm.down if result == "down" else harm.injured
    if response.does == "table" and fighter.block:
        return fighter.block.tables[response.table], ()
    return None, () if response.does == "ignore" else (
        _EFFECTS.get(response.does) or _EFFECTS[result],
    )


def suffer(
    scene: ViolenceScene,
    who: int,
    source: HarmSource,
    *results: HarmResult,
    cause: WoundKind | None = None,
) -> None:
    """Applies all the results of one blow. Two that share a table roll on it once."""
    harm = harm_of(scene[who], source)
    for result in results[:1] if len(results) > 1 and harm.all_on_one_table else results:
        fighter = scene[who]
        if fighter.gone:
            return
        _suffer_one(scene, fighter, cause or source, harm, result)


def _suffer_one(
    scene: ViolenceScene,
    fighter: ViolenceFighter,
    cause: WoundKind,
    harm: Harm,
    result: HarmResult,
) -> None:
    table, effects = consequence(fighter, harm, result)
    if table:
        _roll_on(scene, fighter.id, cause, table)
    elif effects:
        _apply(scene, fighter, cause, effects[0])
    else:
        scene.say("{:name} shrugs it off.", fighter.name, tone="muted")


def injure(
    scene: ViolenceScene, who: int, source: HarmSource, times: int, cause: WoundKind | None = None
) -> None:
    """Applies that many blows, each of which Injures."""
    fighter = scene[who]
    if harm_of(fighter, source).injured.does != "normal":
        for _ in range(times):
            suffer(scene, who, source, "injured", cause=cause)
    elif times > 0 and not fighter.gone:
        _add_injuries(scene, fighter, cause or source, times)


_EFFECTS: dict[str, HarmEffect] = {
    "injured": "injury",
    "down": "down",
    "sprawl": "sprawl",
    "destroy": "destroyed",
}


def destroy(scene: ViolenceScene, who: int) -> None:
    scene.put(replace(scene[who], dead=True))
    scene.say("{:name} is destroyed.", scene[who].name, tone="bad")


def _apply(
    scene: ViolenceScene, fighter: ViolenceFighter, cause: WoundKind, effect: HarmEffect
) -> None:
    if effect == "injury":
        _add_injuries(scene, fighter, cause, 1)
    elif effect == "down":
        scene.put(replace(fighter, down=True, downed_by=cause))
        scene.say("{:name} is Down.", fighter.name, tone="bad")
    elif effect == "sprawl":
        scene.put(replace(fighter, sprawled=True))
        scene.say("{:name} sprawls until next round.", fighter.name, tone="warning")
    else:
        destroy(scene, fighter.id)


def _add_injuries(
    scene: ViolenceScene, fighter: ViolenceFighter, cause: WoundKind, count: int
) -> None:
    state, injuries = scene.state, fighter.sheet.injuries
    if scene.watched:
        for wound_id in scene.fresh_ids(count):
            injury = wound_names.named_injury(state.rules, cause, state.moment, wound_id)
            injuries += (injury,)
            scene.say("{:name} is Injured ({}).", fighter.name, injury.name, tone="bad")
    else:
        injuries += (wound_names.UNREAD,) * count
    scene.put(replace(fighter, sheet=replace(fighter.sheet, injuries=injuries)))


def _roll_on(scene: ViolenceScene, who: int, cause: WoundKind, table: HarmTable) -> None:
    fighter = scene[who]
    title = f"{table.name} table{' (house)' if table.house else ''} for {fighter.name}"
    result = scene.table.total(who, title, table.dice)
    if table.escalates:
        scene.put(replace(scene[who], harm_rolls=fighter.harm_rolls + 1))
        if fighter.harm_rolls:
            result += fighter.harm_rolls
            scene.say("Earlier rolls{:+} = {}", fighter.harm_rolls, result)
    row = roll_ranges.look_up(table.rows, result)
    scene.say("{}", row.text or "No effect.", tone="muted")
    for effect in row.effects:
        _apply(scene, scene[who], cause, effect)
    if row.condition and row.condition not in [each.name for each in fighter.conditions]:
        scene.put(replace(scene[who], conditions=(*fighter.conditions, Condition(row.condition))))
        scene.say("{:name}: {}.", fighter.name, row.condition, tone="warning")
    if row.driven_off:
        amount, unit = game_time.parse_rolled_span(row.driven_off)
        minutes = max(1, scene.table.total(who, f"Time away for {fighter.name}", amount)) * unit
        scene.put(replace(scene[who], driven_off=minutes))
        scene.say(
            "{:name} is driven off for {}.", fighter.name, game_time.span(minutes), tone="good"
        )


def response_in_words(tables: Sequence[HarmTable], response: HarmResponse) -> str:
    if response.does == "table":
        table = tables[response.table]
        return f"rolls {table.dice} on its {table.name} table"
    return {
        "normal": "as a person",
        "ignore": "ignored",
        "sprawl": "sprawls",
        "destroy": "destroyed",
    }[response.does]


def in_words(target: ViolenceFighter, source: HarmSource, rules: ViolenceRules) -> str:
    """Says what a hit would do to this target."""
    harm = harm_of(target, source)
    if harm == Harm() or not target.block:
        return "" if source == "melee" else f"An Injury Check of {rules.down_on} or more is Down."
    injured, down = (response_in_words(target.block.tables, r) for r in (harm.injured, harm.down))
    if harm.injured == harm.down:
        return f"Any harm: {down}."
    return f"Injured: {injured}. Down: {down}."
