"""Describes fighters for the turn tracker and for the log of a correction."""

from gamemanager.core.combat.items.disarmed import DISARMED, has_lost_a_weapon
from gamemanager.core.combat.state import Badge, TrackerRow
from gamemanager.core.text import dotted
from gamemanager.core.time.game_time import span
from gamemanager.rulesets.violence.combat import harm, pseudohistorical
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.display.describe import evasion, injury_badges, melee
from gamemanager.rulesets.violence.model import unusable_gear
from gamemanager.rulesets.violence.model.profiles import melee_penalty
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.model.stat_block import SOURCES
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter


def arm_line(arm: CarriedGear, rules: ViolenceRules) -> str:
    kind = rules.gear_class(arm.gear.kind)
    if kind.use == "gun" and not kind.nocks:
        return f"{arm.name} {arm.loaded}/{arm.gear.capacity}"
    return arm.name if arm.count == 1 else f"{arm.name} ×{arm.count}"


def standings(state: ViolenceFight) -> list[TrackerRow]:
    place = {who: n for n, who in enumerate(state.order)}
    # Those further down who have had their turn already, as by assisting.
    later = state.order[place[state.turn] + 1 :] if state.turn in place and not state.over else ()
    early = {who for who in later if who in state.acted and state.fighters[who].standing}
    has_acted = early.difference(state.surprised) if state.round == 1 else early
    return [
        TrackerRow(
            fighter.id,
            str(fighter.initiative) if fighter.standing and fighter.id in place else "–",
            dotted(fighter.side, _at_a_glance(fighter, state.rules)),
            (
                *_badges(fighter, state),
                *([Badge.public("Has acted")] if fighter.id in has_acted else []),
            ),
            acting=fighter.id == state.turn and not state.over,
            out=not fighter.standing,
            acted_early=fighter.id in early,
        )
        for fighter in sorted(state.present, key=lambda f: (not f.standing, place.get(f.id, 0)))
    ]


def _at_a_glance(fighter: ViolenceFighter, rules: ViolenceRules) -> str:
    if fighter.block:
        return evasion(fighter.block)
    arms = fighter.arms_for(rules, "gun", "melee")
    line = arm_line(arms[0], rules) if arms else "Unarmed"
    for copy, arm in zip(fighter.record.inventory, fighter.arms, strict=True):
        classless = arm.equipped and arm.serves(rules, "none")
        if classless and unusable_gear.lacks_a_class(copy.item, rules):
            return f"{line}, cannot use {arm.name}"
    return line


def _is_disarmed(fighter: ViolenceFighter, state: ViolenceFight) -> bool:
    has_lost = has_lost_a_weapon(state, fighter.id)
    return has_lost and not fighter.arms_for(state.rules, "gun", "melee")


def _badges(fighter: ViolenceFighter, state: ViolenceFight) -> list[Badge]:
    if fighter.dead:
        return [Badge.public("Destroyed" if fighter.block else "Dead", "bad")]
    if fighter.driven_off:
        return [Badge(f"Driven off, {span(fighter.driven_off)}", players_see="Driven off")]
    in_it = not (fighter.down or state.over)
    dying = fighter.sheet.dying and not fighter.block
    states = (
        (fighter.down, Badge.public("Dying" if dying else "Down", "bad")),
        (fighter.down and fighter.aided, Badge.public("Aided", "good")),
        (in_it and fighter.in_the_open, Badge.public("In the open", "warning")),
        (in_it and _is_disarmed(fighter, state), DISARMED),
        (fighter.sprawled, Badge.public("Sprawled")),
        (in_it and suppression.firers_on(state, fighter.id), Badge.public("Suppressed", "warning")),
        (in_it and fighter.fire, Badge.public("Firing")),
        (fighter.obscured, Badge.public("Obscured")),
        (fighter.sheet.breakdown, Badge.public("Broken down", "bad")),
    )
    return [badge for on, badge in states if on] + injury_badges(fighter.sheet)


def particulars(state: ViolenceFight, fighter: ViolenceFighter) -> dict[str, str]:
    sheet, rules = fighter.sheet, state.rules
    words = {
        "State": ", ".join(badge.text for badge in _badges(fighter, state)),
        "Initiative": str(fighter.initiative or ""),
        "Injuries": ", ".join(injury.name for injury in sheet.injuries),
        "Gear": ", ".join(
            arm_line(a, rules) + (" (in use)" if a.equipped else "") for a in fighter.arms
        ),
    }
    if block := sheet.block:
        words |= {
            "Stat block": dotted(evasion(block), melee(block, melee_penalty(sheet, rules))),
            "Shooting": "" if block.shoots == "no" else f"{block.hits_on}+",
            "Earlier harm rolls": str(fighter.harm_rolls or ""),
        }
        return words | {s.title(): harm.in_words(fighter, s, rules) for s in SOURCES}
    if pseudohistorical.in_use(state):
        words["Pseudohistorical effectiveness"] = rules.figures.effectiveness[sheet.effectiveness]
    return words | {
        "Training": dotted("shooting" if sheet.shooting else "", f"melee {sheet.melee}"),
        "Skills": ", ".join(skill.name for skill in sheet.skills),
        "Traits": ", ".join(sheet.traits),
        "Experiences": "; ".join(experience.text for experience in sheet.experiences),
    }
