"""Says what goes on the cards for conditions and Injuries under Violence."""

from gamemanager.core.card_content import Block, Card, Stat, prose, text, track
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted, signed
from gamemanager.core.time.game_time import DAY, span
from gamemanager.rulesets.violence import healing
from gamemanager.rulesets.violence.display import glossary
from gamemanager.rulesets.violence.model.profiles import Injury, sheet_of
from gamemanager.rulesets.violence.model.rules import ViolenceRules

ICONS = {
    "Aided": "medical-bag",
    "In the open": "crosshairs",
    "Broken down": "head-alert",
    "Disarmed": "hand-back-right-off",
    "Down": "arrow-down-bold",
    "Dying": "heart-pulse",
    "Firing": "ammunition",
    "Obscured": "weather-fog",
    "Sprawled": "arrow-collapse-down",
    "Suppressed": "wall",
}


def status_cards(rules: ViolenceRules, who: Character | None) -> list[Card]:
    terms = glossary.terms(rules)
    if not who:
        suggested = (Injury(each.name, heals_in=each.days * DAY) for each in rules.wounds)
        return [
            *(_condition(name, text(meaning)) for name, meaning in terms.items()),
            *(_injury(each, rules, "house") for each in suggested),
        ]
    sheet, found = sheet_of(who), []
    if sheet.dying:
        left = text(span(healing.time_to_live(sheet, rules)), "Time to live")
        found.append(_condition("Dying", text(terms["Dying"]), left))
    if sheet.breakdown:
        found.append(_condition("Broken down", text(terms["Broken down"]), *prose(sheet.breakdown)))
    return [*found, *(_injury(each, rules) for each in sheet.injuries)]


def _condition(name: str, *blocks: Block) -> Card:
    return Card(name, "Condition", blocks=blocks, kind="condition", icon=ICONS.get(name, ""))


def _injury(injury: Injury, rules: ViolenceRules, source: str = "") -> Card:
    each = rules.figures.per_injury
    stats = (
        Stat(signed(each), "Injury Checks"),
        Stat(signed(each), "Roll to live"),
        Stat(signed(-each), "Melee" if rules.injuries_stack else "Melee, once only"),
    )
    blocks = (
        text("It can be invoked on a check, for an Advantage or a Disadvantage."),
        text(f"It {healing.healing(injury, rules)}."),
        *prose(injury.note),
        track("Healed", 1),
    )
    return Card(injury.name, dotted("Injury", source), stats, blocks, "wound")
