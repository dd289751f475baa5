"""Records and fighters in words."""

from typing import Any

from gamemanager.core.fight import Badge, Standing
from gamemanager.core.gametime import span
from gamemanager.core.records import Character, Item
from gamemanager.core.ruleset import Summary
from gamemanager.core.text import counted, dotted, signed
from gamemanager.rulesets.violence import harm, recovery, suppression
from gamemanager.rulesets.violence.profiles import GEAR, Gear, Sheet, sheet_of
from gamemanager.rulesets.violence.rules import Rules
from gamemanager.rulesets.violence.statblock import SOURCES, StatBlock
from gamemanager.rulesets.violence.state import Arm, Fighter, Violence


def gear_line(gear: Gear, rules: Rules) -> str:
    kind = rules.gear_class(gear.kind)
    if kind.use == "none":
        return ""
    at = ", ".join(f"{signed(bonus)} {distance}" for distance, bonus in kind.check_at.items())
    bonus = kind.melee or kind.check
    rounds = counted(gear.magazine, "round") if gear.magazine else "single shot"
    line = f"{kind.name} {at or (signed(bonus) if bonus else '')}".strip()
    return dotted(line, rounds if kind.use == "gun" and not kind.nocks else "")


def evasion(block: StatBlock) -> str:
    return "Always hit" if block.always_hit else f"Evasion {signed(block.evasion)}"


def melee(block: StatBlock) -> str:
    return "Devours" if block.devours else f"Melee {block.melee}"


def _injuries(sheet: Sheet) -> list[Badge]:
    count = len(sheet.injuries)
    return [Badge(counted(count, "injury", "injuries"), "warning")] if count else []


def summary(record: Character | Item, rules: Rules) -> Summary:
    if isinstance(record, Item):
        return Summary(gear_line(GEAR.of(record), rules))
    sheet = sheet_of(record)
    states = {
        "Dying": (sheet.dying, "is Critically Injured, and under Violence starts Down."),
        "Broken down": (bool(sheet.breakdown), "has broken down, and is in no state to work."),
    }
    return Summary(
        dotted(evasion(sheet.block), melee(sheet.block)) if sheet.block else "",
        (*(Badge(name, "bad") for name, (on, _) in states.items() if on), *_injuries(sheet)),
        tuple(f"{record.title} {warning}" for on, warning in states.values() if on),
        (
            *[f"Critically Injured, with {span(recovery.time_to_live(sheet, rules))} to live"]
            * sheet.dying,
            *["Broken down"] * bool(sheet.breakdown),
            *(f"{injury.name}, {recovery.healing(injury, rules)}" for injury in sheet.injuries),
        ),
        any(skill.in_training for skill in sheet.skills),
    )


def facts(record: Character | Item, rules: Rules) -> dict[str, Any]:
    if isinstance(record, Item):
        return {"violence_class": rules.gear_class(GEAR.of(record).kind).name}
    if record.kind == "monster":
        return {}
    return {"skills": [skill.name for skill in sheet_of(record).skills]}


def appearing(character: Character) -> str:
    block = sheet_of(character).block
    return block.appearing if block else ""


def arm_line(arm: Arm, rules: Rules) -> str:
    kind = rules.gear_class(arm.gear.kind)
    if kind.use == "gun" and not kind.nocks:
        return f"{arm.name} {arm.loaded}/{arm.gear.capacity}"
    return arm.name if arm.count == 1 else f"{arm.name} ×{arm.count}"


def standings(state: Violence) -> list[Standing]:
    place = {who: n for n, who in enumerate(state.order)}
    return [
        Standing(
            fighter.id,
            str(fighter.initiative) if fighter.standing and fighter.id in place else "–",
            dotted(fighter.side, _at_a_glance(fighter, state.rules)),
            tuple(_badges(fighter, state)),
            acting=fighter.id == state.turn and not state.over,
            out=not fighter.standing,
        )
        for fighter in sorted(state.present, key=lambda f: (not f.standing, place.get(f.id, 0)))
    ]


def _at_a_glance(fighter: Fighter, rules: Rules) -> str:
    if fighter.block:
        return evasion(fighter.block)
    arms = fighter.arms_for(rules, "gun", "melee")
    return arm_line(arms[0], rules) if arms else "Unarmed"


def _badges(fighter: Fighter, state: Violence) -> list[Badge]:
    if fighter.dead:
        return [Badge("Destroyed" if fighter.block else "Dead", "bad")]
    if fighter.driven_off:
        return [Badge(f"Driven off, {span(fighter.driven_off)}")]
    states = (
        (fighter.down, Badge("Dying" if fighter.sheet.dying else "Down", "bad")),
        (fighter.sprawled, Badge("Sprawled")),
        (suppression.firers_on(state, fighter.id), Badge("Suppressed", "warning")),
        (fighter.fire, Badge("Firing")),
        (fighter.obscured, Badge("Obscured")),
        (fighter.sheet.breakdown, Badge("Broken down", "bad")),
    )
    return [badge for on, badge in states if on] + _injuries(fighter.sheet)


def particulars(state: Violence, fighter: Fighter) -> dict[str, str]:
    sheet, rules = fighter.sheet, state.rules
    words = {
        "State": ", ".join(badge.text for badge in _badges(fighter, state)),
        "Initiative": str(fighter.initiative or ""),
        "Injuries": ", ".join(injury.name for injury in sheet.injuries),
        "Gear": ", ".join(arm_line(a, rules) + " (in use)" * a.equipped for a in fighter.arms),
    }
    if block := sheet.block:
        words |= {
            "Stat block": dotted(evasion(block), melee(block)),
            "Shooting": "" if block.shoots == "no" else f"{block.hits_on}+",
            "Earlier harm rolls": str(fighter.harm_rolls or ""),
        }
        return words | {s.title(): harm.in_words(fighter, s, rules) for s in SOURCES}
    return words | {
        "Training": dotted("shooting" * sheet.shooting, f"melee {sheet.melee}"),
        "Effectiveness": rules.figures.effectiveness[sheet.effectiveness],
        "Skills": ", ".join(skill.name for skill in sheet.skills),
        "Traits": ", ".join(sheet.traits),
        "Experiences": "; ".join(experience.text for experience in sheet.experiences),
    }
