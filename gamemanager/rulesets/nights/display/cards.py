"""Builds the contents of cards and printed sheets under 1001 Nights."""

from collections.abc import Iterable

from gamemanager.core.card_content import (
    Block,
    CardFigures,
    Stat,
    part,
    table,
    table_row,
    text,
    track,
    unbroken,
)
from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.core.text import dotted, signed
from gamemanager.rulesets.nights.display import describe, shown_pools
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.effects import ATTACK, MELEE, RANGED
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, NightsRules
from gamemanager.rulesets.nights.model.sheet import NightsSheet
from gamemanager.rulesets.nights.model.state import BARE_HANDS, NightsFight, NightsFighter

ICONS = {"melee": "sword", "ranged": "pistol"}


def card(record: Character | Item, rules: NightsRules) -> CardFigures:
    if isinstance(record, Item):
        return _item(record, rules)
    return fighter_card(*shown_pools.alone(record, rules))


def fighter_card(state: NightsFight, fighter: NightsFighter) -> CardFigures:
    record, sheet, rules = fighter.as_record(), fighter.sheet, state.rules
    attacks = {
        kit.id: shown_pools.of_attack(state, fighter, kit)
        for kit in fighter.kit
        if kit.kind == "weapon"
    }
    own = [
        table_row(kit.name, dotted(f"Attack\xa0{attacks[kit.id]}", _named(kit.gear.base.features)))
        for kit in fighter.kit
        if kit.natural
    ]
    if sheet.stress_reduction or sheet.injury_reduction:
        hide = f"Stress\xa0{sheet.stress_reduction}, Injury\xa0{sheet.injury_reduction}"
        own.append(table_row("Hide", hide))
    carried = [_copy(c, sheet, rules, attacks.get(c.id, "")) for c in record.inventory]
    skills = ", ".join(f"{_skill(sheet, n)}\xa0{rank}" for n, rank in sheet.skills.items() if rank)
    hurts = ((h.name, f"{h.wound.text} {describe.outlook(h).capitalize()}.") for h in sheet.hurts)
    blocks = [
        *part(
            "Skills",
            text(skills),
            text(_fighting_dice(state, fighter), "Dice"),
            text(_named(sheet.talents), "Talents") if sheet.talents else [],
            section="skills",
        ),
        *part(
            "Attacks and defences" if own and not record.inventory else "Gear",
            own,
            [each for each in carried if each.text],
            text(_named(each.lead for each in carried if not each.text)),
            section="gear",
        ),
        *part("Wounds", table(hurts), section="wounds"),
    ]
    reserves = (
        ("Resilience lost", sheet.total_resilience, sheet.current_resilience),
        ("Fortitude lost", sheet.total_fortitude, sheet.current_fortitude),
    )
    foot = [track(name, total, total - now) for name, total, now in reserves]
    stats = tuple(Stat(str(sheet.attribute(name)), name) for name in ATTRIBUTES)
    return CardFigures("house figures" if sheet.house else "", stats, blocks, foot)


def _named(names: Iterable[str]) -> str:
    return ", ".join(map(unbroken, names))


def _fighting_dice(state: NightsFight, fighter: NightsFighter) -> str:
    pools = {skill: shown_pools.of_skill(state, fighter, skill) for skill in (MELEE, RANGED)}
    if (unarmed := shown_pools.of_attack(state, fighter, BARE_HANDS)) != pools[MELEE]:
        pools[BARE_HANDS.name] = unarmed
    return ", ".join(f"{name}\xa0{pool}" for name, pool in pools.items())


def _skill(sheet: NightsSheet, name: str) -> str:
    labels = ", ".join(sheet.specialisations.get(name, ()))
    return f"{name} ({labels})" if labels else name


def _copy(copy: Carried, sheet: NightsSheet, rules: NightsRules, attack: str) -> Block:
    item, phrases = copy.item, describe.copy_line(copy, sheet, rules, attack).split(" · ")
    return table_row(
        item.title + (f" ×{copy.count}" if copy.count != 1 else ""),
        dotted(*(_named(phrase.split(", ")) for phrase in phrases)),
    )


def _item(item: Item, rules: NightsRules) -> CardFigures:
    own = GEAR.of(item)
    effects, tier = gear.effects(own, rules).given(()), gear.tier(own, rules)
    found = gear.features(own, rules)
    features = [
        table_row(unbroken(name), rules.feature(gear.split(name)[0]).text)
        for name in gear.named(found)
    ]
    if technology := rules.technology(own.technology):
        features.append(table_row(technology.name, technology.text))
    guard = [
        Stat(str(own.stress_reduction), "Stress Red."),
        Stat(str(own.injury_reduction), "Injury Red."),
    ]
    stats = {
        "armour": guard,
        "shield": [
            Stat(signed(own.defence), "Defence"),
            Stat(signed(-own.cover), "As cover"),
            *guard,
        ],
    }.get(item.kind, [])
    if item.kind == "weapon":
        dice = sum(s.effect.value for s in effects.doing("dice") if ATTACK in s.effect.to)
        advanced = tier == "Advanced"
        harmless = (
            effects.source_of("only")
            or effects.source_of("smoke")
            or (own.base.unarmed and not own.technology)
        )
        costs = [
            Stat(
                "–" if harmless else str(max(1, rules.spends[k].cost - effects.most("cheaper"))), k
            )
            for k in ("Injury", "Critical")
        ]
        hit = Stat(
            "–" if effects.source_of("smoke") else str(effects.most("stress", 1)),
            "Shock" if effects.source_of("only", "Shock") else "Stress",
        )
        stats = [
            Stat(signed(dice) + ("d8" if advanced and dice > 0 else ""), "Attack"),
            hit,
            *costs,
        ]
        features += [table_row("Advanced", "Its bonus dice are d8s.")] if advanced else []
        features += (
            [text("", "Needs an ammunition type.")] if gear.lacks_ammunition_type(own) else []
        )
    form = own.base.form.title() if item.kind == "weapon" else ""
    foot = [track("Fittings", count)] if (count := effects.total("sockets")) else []
    foot.append(text(_load(item, rules), "Load")._replace(pinned=True))
    icon = ICONS.get(own.base.form, "") if item.kind == "weapon" else ""
    return CardFigures(dotted(form, tier), tuple(stats), part("Features", features), foot, icon)


def _load(item: Item, rules: NightsRules) -> str:
    slots = gear.weight(GEAR.of(item), rules) / gear.WHOLE_SLOT
    return {0: "No slot", 0.5: "Half a slot", 1: "1 slot"}.get(slots, f"{slots:g} slots")
