"""Describes the fighters in words and badges, for the tracker."""

from collections.abc import Iterator
from typing import NamedTuple

from gamemanager.core.combat.items.disarmed import DISARMED, has_lost_a_weapon
from gamemanager.core.combat.state import Badge, TrackerRow
from gamemanager.core.text import dotted, pips, signed
from gamemanager.rulesets.nights.combat import consequences, strikes, turns
from gamemanager.rulesets.nights.display.describe import ammunition_badges, condition, outlook
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES
from gamemanager.rulesets.nights.model.state import (
    FightItem,
    NightsFight,
    NightsFighter,
    actions_in_words,
)


def headline(state: NightsFight) -> str:
    return f"Darkness Points {state.darkness_points}"


def turn_line(state: NightsFight, who: int) -> str:
    """Describe the actions, Resilience, Fortitude and weapon of whoever is acting."""
    me = state.fighters[who]
    sheet, actions = me.sheet, me.actions if state.turn == who else me.overwatch
    struck = state.acting_sheet(me) != sheet or consequences.waiting_for(state, who)
    return dotted(
        f"{actions_in_words(actions).capitalize()} left" if state.round else "",
        f"Resilience {sheet.current_resilience}/{sheet.total_resilience}",
        f"Fortitude {sheet.current_fortitude}/{sheet.total_fortitude}",
        kit_line(me, me.weapon),
        "Acts as before this moment" if struck else "",
    )


def kit_line(fighter: NightsFighter, kit: FightItem) -> str:
    states = {"dropped": fighter.dropped, "jammed": fighter.jammed, "empty": fighter.empty}
    count = f" ×{kit.count}" if kit.count != 1 else ""
    return kit.name + count + "".join(f", {word}" for word, ids in states.items() if kit.id in ids)


def standings(state: NightsFight) -> list[TrackerRow]:
    rows, others = [], _entangled(state)
    for fighter in sorted(turns.in_order(state), key=lambda f: not state.able(f)):
        sheet, able = fighter.sheet, state.able(fighter)
        shaken = sheet.current_fortitude < sheet.total_fortitude
        line = dotted(
            f"Resilience {pips(sheet.current_resilience, sheet.total_resilience)}",
            f"Fortitude {sheet.current_fortitude}" if shaken else "",
            fighter.side,
        )
        rank = str(fighter.rank[0]) if able and state.round else "–"
        acting = fighter.id == state.turn and not state.over
        rows.append(
            TrackerRow(
                fighter.id, rank, line, tuple(_badges(state, fighter, others)), acting, not able
            )
        )
    return rows


def _acts_at_once(state: NightsFight, fighter: NightsFighter) -> bool:
    """Say whether the fighter has yet to act, at the same moment as whoever is seen to act."""
    if state.turn is None or state.over or not (state.able(fighter) and state.yet_to_act(fighter)):
        return False
    acting = state.fighters[state.turn]
    if acting.left:
        # The players' copy leaves a hidden foe out, and shows its turn as part of a neighbour's.
        able = [each for each in turns.in_order(state) if state.able(each)]
        acting = next((each for each in reversed(able) if not state.yet_to_act(each)), able[0])
    return acting.id != fighter.id and acting.rank == fighter.rank


def _is_disarmed(state: NightsFight, fighter: NightsFighter) -> bool:
    if not (fighter.dropped or state.origins) or fighter.using("weapon") or not state.able(fighter):
        return False
    has_dropped = any(each.kind == "weapon" and each.id in fighter.dropped for each in fighter.kit)
    return has_dropped or has_lost_a_weapon(state, fighter.id)


class _Entangled(NamedTuple):
    """Holds the ids that take a look at every fighter to find, so that a list looks only once."""

    grappling: set[int | None]
    suppressed: set[int]


def _entangled(state: NightsFight) -> _Entangled:
    suppressed = {who for f in state.fighters if f.barrage for who in f.barrage.targets}
    return _Entangled({f.held_by for f in state.fighters}, suppressed)


def _states(state: NightsFight, fighter: NightsFighter, others: _Entangled) -> Iterator[Badge]:
    effects = state.effects(fighter)
    if effects.suffers("Unconscious"):
        yield Badge.public("Unconscious", "bad")
    if fighter.burning:
        yield Badge(f"Fire {fighter.burning}", "bad", players_see="Fire")
    if fighter.held_by is not None:
        yield Badge.public("Pinned" if fighter.pinned else "Grappled", "warning")
    if fighter.id in others.grappling:
        yield Badge.public("Grappling")
    if effects.suffers("Immobile"):
        yield Badge.public("Immobile", "warning")
    elif effects.suffers("Cannot walk"):
        yield Badge.public("Cannot walk", "warning")
    if _is_disarmed(state, fighter):
        yield DISARMED
    if fighter.prone:
        yield Badge.public("Prone")
    if penalty := strikes.cover_of(fighter).value:
        partial_cover = Badge(f"Cover {signed(penalty)}", players_see="Cover")
        yield Badge.public("Full cover") if strikes.out_of_reach(fighter) else partial_cover
    if fighter.smoke:
        yield Badge.public("In smoke")
    if fighter.id in others.suppressed:
        yield Badge.public("Suppressed", "warning")
    if fighter.overwatch or fighter.barrage:
        yield Badge("Overwatch", "good")
    if fighter.defends:
        yield Badge("Defend" + (f" ×{fighter.defends}" if fighter.defends > 1 else ""), "good")
    if fighter.aiming:
        yield Badge("Aiming", "good")
    if _acts_at_once(state, fighter):
        yield Badge.public("At once")


def _badges(state: NightsFight, fighter: NightsFighter, others: _Entangled) -> list[Badge]:
    if fighter.dead:
        return [Badge.public("Dead", "bad")]
    marks = [Badge(name, "good") for name in dict.fromkeys(mark.name for mark in fighter.marks)]
    waiting = map(consequences.in_brief, consequences.waiting_for(state, fighter.id))
    coming = [Badge.public(f"Then {words}", "warning") for words in dict.fromkeys(waiting)]
    held = list(_states(state, fighter, others))
    return condition(fighter.sheet) + coming + held + marks + ammunition_badges(fighter.record)


def particulars(state: NightsFight, fighter: NightsFighter) -> dict[str, str]:
    sheet = fighter.sheet
    return {
        "State": ", ".join(badge.text for badge in _badges(state, fighter, _entangled(state))),
        "Initiative": f"{fighter.rank[0]} ({turns.skill_of(fighter)})",
        "Actions": actions_in_words(fighter.actions),
        "Resilience": f"{sheet.current_resilience}/{sheet.total_resilience}",
        "Fortitude": f"{sheet.current_fortitude}/{sheet.total_fortitude}",
        "Attributes": ", ".join(f"{name} {sheet.attribute(name)}" for name in ATTRIBUTES),
        "Skills": ", ".join(f"{name} {rating}" for name, rating in sheet.skills.items() if rating),
        "Talents": ", ".join(sheet.talents),
        "Wounds": "; ".join(f"{hurt.name}, {outlook(hurt)}" for hurt in sheet.hurts),
        "Situation": ", ".join(fighter.situation),
        "Gear": "; ".join(
            kit_line(fighter, kit) + (" (in use)" if kit.equipped else "") for kit in fighter.kit
        ),
    }
