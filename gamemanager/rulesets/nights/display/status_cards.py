"""Says what goes on the cards for conditions, talents and wounds under 1001 Nights."""

from gamemanager.core.card_content import Block, Card, Stat, prose, text, track
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted, signed
from gamemanager.core.time.game_time import span
from gamemanager.rulesets.nights.display import describe
from gamemanager.rulesets.nights.display.terms import STATES
from gamemanager.rulesets.nights.model.rules import NightsRules, Talent, WoundDefinition
from gamemanager.rulesets.nights.model.sheet import SHEET, SufferedWound

ICONS = {
    "Aiming": "crosshairs",
    "Broken": "heart-broken",
    "Cannot walk": "human-cane",
    "Cover": "wall",
    "Defend": "shield",
    "Disarmed": "hand-back-right-off",
    "Dying": "heart-pulse",
    "Fire": "fire",
    "Grappled": "kabaddi",
    "Grappling": "arm-flex",
    "Immobile": "anchor",
    "In smoke": "weather-fog",
    "Overwatch": "eye",
    "Pinned": "pin",
    "Prone": "arrow-collapse-down",
    "Suppressed": "ammunition",
    "Unconscious": "sleep",
}
NEEDS_A_FIGURE = ("Fire",)  # its meaning is worded for the number on a badge


def status_cards(rules: NightsRules, who: Character | None) -> list[Card]:
    if not who:
        return [
            *map(_condition, STATES),
            *map(_talent, rules.talents),
            *(_unrolled(each, False) for each in rules.injuries),
            *(_unrolled(each, True) for each in rules.criticals),
        ]
    sheet = SHEET.of(who)
    return [
        *(_condition(badge.text) for badge in describe.condition(sheet) if badge.text in STATES),
        *(_talent(rules.talent(name)) for name in sheet.talents),
        *map(_suffered, sheet.hurts),
    ]


def _condition(name: str) -> Card:
    dice = (Block("blank", lead="Dice"),) if name in NEEDS_A_FIGURE else ()
    blocks = (text(STATES[name]), *dice)
    return Card(name, "Condition", blocks=blocks, kind="condition", icon=ICONS.get(name, ""))


def _talent(talent: Talent) -> Card:
    return Card(talent.name, dotted("Talent", talent.style), (), (text(talent.text),), "talent")


def _unrolled(wound: WoundDefinition, is_critical: bool) -> Card:
    heals, kills = (f"d6 {unit}" if unit else "" for unit in (wound.heals, wound.kills))
    return _wound(wound, is_critical, heals, kills)


def _suffered(hurt: SufferedWound) -> Card:
    heals, kills = ("" if left is None else span(left) for left in (hurt.heals_in, hurt.dies_in))
    made = _wound(hurt.wound, hurt.critical, heals, kills)
    return made._replace(title=hurt.name, blocks=(*made.blocks, *prose(hurt.note)))


def _wound(wound: WoundDefinition, is_critical: bool, heals: str, kills: str) -> Card:
    stats = [Stat(heals or "Never", "Heals in" if heals else "Heals")]
    if kills:
        stats.append(Stat(kills, "Kills in"))
        stats += [Stat(signed(wound.treatment), "Medicurgy")] if wound.treatment else []
    blocks = (text(wound.text), *([track("Treated", 1)] if kills else []))
    return Card(wound.name, "Critical" if is_critical else "Injury", (*stats,), blocks, "wound")
