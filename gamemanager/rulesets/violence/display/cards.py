"""Says what goes on cards and sheets under Violence."""

from collections.abc import Collection, Sequence

from gamemanager.core.card_content import (
    Block,
    CardFigures,
    Stat,
    part,
    prose,
    table,
    table_row,
    text,
    track,
    unbroken,
)
from gamemanager.core.records.emblems import own_icon
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.core.ruleset import USUAL_RULES
from gamemanager.core.text import counted, dotted, listed, signed
from gamemanager.rulesets.violence import healing
from gamemanager.rulesets.violence.combat import harm
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.display import describe, shown_figures
from gamemanager.rulesets.violence.display.shown_figures import NONE, only_pseudohistorical
from gamemanager.rulesets.violence.model import unusable_gear
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, GEAR, Experience, loaded
from gamemanager.rulesets.violence.model.rules import (
    PSEUDOHISTORICAL,
    GearUse,
    MatchupRow,
    ViolenceRules,
)
from gamemanager.rulesets.violence.model.stat_block import SOURCES, HarmRow, HarmTable, StatBlock
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter

ICONS: dict[GearUse, str] = {
    "melee": "sword",
    "gun": "pistol",
    "explosive": "bomb",
    "smoke": "bomb",
}
LOCKED = "lock"


def card(
    record: Character | Item, rules: ViolenceRules, variants: Collection[str] = USUAL_RULES
) -> CardFigures:
    if isinstance(record, Item):
        return _item(record, rules, variants)
    return _character(shown_figures.as_fighter(record), record, rules, variants)


def fighter_card(state: ViolenceFight, fighter: ViolenceFighter) -> CardFigures:
    made = _character(fighter, fighter.as_record(), state.rules, {state.variant})
    working = shown_figures.working(fighter, state.rules, {state.variant})
    return made._replace(blocks=[*working, *made.blocks])


def _character(
    fighter: ViolenceFighter, record: Character, rules: ViolenceRules, variants: Collection[str]
) -> CardFigures:
    sheet, stats = fighter.sheet, shown_figures.stats(fighter, rules, variants)
    worn = fighter.worn(rules) if not sheet.block else None
    carried = [
        _copy(copy, sheet.block, rules, variants, bool(worn and worn.id == copy.id))
        for copy in record.inventory
    ]
    rest = ", ".join(unbroken(each.lead) for each in carried if not each.text)
    oddments = [Block("bullet", rest, icon=KINDS["gear"].icon)] if rest else []
    gear = part("Gear", [each for each in carried if each.text], oddments, section="gear")
    healed = table(
        (each.name, healing.healing(each, rules).capitalize()) for each in sheet.injuries
    )
    # A card has no room for the working, so its heading says that the Injuries are counted.
    wounds = part("Injuries, counted in Melee", healed, section="wounds")
    hurt = len(sheet.injuries)
    foot = [*wounds, track("Injuries", (hurt // 5 + 1) * 5, hurt, also="Down")]
    if sheet.block:
        return _monster(sheet.block, gear)._replace(stats=stats, foot=foot)
    skills = ", ".join(
        unbroken(skill.name) + (" (in\xa0training)" if skill.in_training else "")
        for skill in sheet.skills
    )
    traits = prose(", ".join(map(unbroken, sheet.traits)))
    blocks = [
        *([text("", "Critically Injured.")] if sheet.dying else []),
        *([text(sheet.breakdown, "Broken down")] if sheet.breakdown else []),
        *part("Skills and traits" if traits else "Skills", text(skills), traits, section="skills"),
        *gear,
        *_experiences(sheet.experiences),
    ]
    if PSEUDOHISTORICAL in variants and not only_pseudohistorical(variants):
        blocks += part("Pseudohistorical", text(shown_figures.pseudohistorical(fighter, rules)))
    return CardFigures("", stats, blocks, foot)


def _experiences(experiences: Sequence[Experience]) -> list[Block]:
    listed = [Block("bullet", e.text, icon=LOCKED if e.dictated else "") for e in experiences]
    found = part("Experiences", listed, section="experiences")
    if any(each.dictated for each in experiences):
        found[0] = found[0]._replace(icon=LOCKED, lead="dictated")
    return found


def _copy(
    copy: Carried,
    block: StatBlock | None,
    rules: ViolenceRules,
    variants: Collection[str],
    is_worn: bool,
) -> Block:
    """Makes a row of the table of gear. It has only a name if there is nothing more to say."""
    gear, ammunition = GEAR.of(copy.item), AMMUNITION.of(copy)
    kind = rules.gear_class(gear.kind)
    name = copy.item.title + (f" ×{copy.count}" if copy.count != 1 else "")
    icon = own_icon(copy.item) or ICONS.get(kind.use, KINDS[copy.item.kind].icon)
    if reason := unusable_gear.why(copy, block, rules):
        return table_row(name, f"It {reason}.", icon=icon)
    line, _, rounds = describe.gear_line(gear, rules, only_pseudohistorical(variants)).partition(
        " · "
    )
    if is_worn:
        line = "Worn"  # its figure heads the card
    elif kind.name.casefold() in name.casefold():
        line = line.removeprefix(kind.name).strip()
    line = ", ".join(map(unbroken, line.split(", "))) if kind.check_at else line
    if rounds and ammunition.fired:
        rounds = f"{loaded(gear, ammunition)}\xa0of\xa0{gear.capacity}"
    if kind.use == "gun" and ammunition.spare is not None:
        rounds = ", ".join(filter(None, (rounds, f"{ammunition.spare} spare")))
    return table_row(name, *filter(None, (line, rounds)), icon=icon)


def _monster(block: StatBlock, gear: list[Block]) -> CardFigures:
    shooting = (
        "Uses a gun that it carries." if block.shoots == "carried" else "",
        f"A hit adds {block.extra_injuries} Injuries." if block.extra_injuries else "",
        f"{signed(block.check)} to the Injury Check." if block.check else "",
        f"Also suppresses, as {counted(block.suppresses_as, 'firer')}."
        if block.suppresses_as
        else "",
        block.shot_note,
    )
    melee = (
        f"{block.per_assistant} more for each one assisting." if block.per_assistant else "",
        "Is hurt, win or lose." if block.always_hurt else "",
        "Its opponent takes an Injury, win or lose." if block.always_injures else "",
    )
    dodge = f"Its target dodges (DV {block.dodge}) or is destroyed."
    attacks = {
        "Shooting": shooting if block.shoots != "no" else (),
        "Melee": (dodge,) if block.devours else melee,
    }
    all_on_it = len(block.tables) == 1 and all(block.harm_from(s).all_on_one_table for s in SOURCES)
    responses: dict[tuple[str, ...], list[str]] = {}
    for source in SOURCES:
        results = (block.harm_from(source).injured, block.harm_from(source).down)
        said = (harm.response_in_words(block.tables, each) for each in results)
        responses.setdefault(tuple(s[0].upper() + s[1:] for s in said), []).append(source)
    is_alike = all(injured == down for injured, down in responses)
    by_source = table(
        ((listed(sources).capitalize(), *told[is_alike:]) for told, sources in responses.items()),
        () if is_alike else ("If Injured", "If Down"),
    )
    blocks = [
        *(
            text(" ".join(filter(None, words)), name)
            for name, words in attacks.items()
            if any(words)
        ),
        *part("Harm", [] if all_on_it else by_source),
        *(row for each in block.tables for row in _table(each, all_on_it)),
        *gear,
    ]
    return CardFigures(f"{block.appearing} appear" if block.appearing else "", (), blocks)


def _table(harms: HarmTable, any_harm: bool) -> list[Block]:
    def row(each: HarmRow, last: bool) -> Block:
        effects = (
            *(e.capitalize() for e in each.effects),
            each.condition,
            f"Driven off for {each.driven_off}" if each.driven_off else "",
        )
        told = ", ".join(filter(None, effects))
        key = f"{each.low}+" if last and harms.escalates else each.range
        return table_row(
            key, *filter(None, (each.text, told)) if each.text or told else ["No effect."]
        )

    rows = [row(each, each is harms.rows[-1]) for each in harms.rows]
    name = "On any harm, roll" if any_harm else f"{harms.name} table,"
    title = f"{name} {harms.dice}{' (house)' if harms.house else ''}"
    return part(
        title, [text("Add 1 for each earlier roll in this fight.")] if harms.escalates else [], rows
    )


def _item(item: Item, rules: ViolenceRules, variants: Collection[str]) -> CardFigures:
    gear = GEAR.of(item)
    kind = rules.gear_class(gear.kind)
    stats: list[Stat] = []
    shield = (
        "In Pseudohistorical Violence: 1 to the melee roll if it is the only shield, and no "
        "Advantage to shoot its bearer."
        if PSEUDOHISTORICAL in variants
        else "It changes no roll, unless the encounter is Pseudohistorical."
    )
    told = {
        "none": "It changes no roll by itself. The GM may give Advantage for it.",
        "melee": "One weapon counts in a melee.",
        "gun": f"Hits on {rules.figures.to_hit}+.",
        "explosive": "Everyone in the blast is Injured by zone, and then shot at.",
        "smoke": "Obscures those in it, which halves suppression.",
        "shield": shield,
        "armour": "Counts in its wearer’s Injury Checks.",
    }[kind.use]
    blocks, foot = [text(told)], []
    usual = not only_pseudohistorical(variants)
    if kind.use == "melee" and usual:
        stats.append(Stat(signed(kind.melee), "Melee"))
    if kind.use in ("gun", "armour") and usual:
        at = " / ".join(map(signed, kind.check_at.values()))
        label = "Check (house)" if kind.house else "Injury Check"
        stats.append(Stat(at or signed(kind.check), label))
        blocks += [text(f"The two figures are for {listed(kind.check_at)} range.")] if at else []
    if kind.use == "gun" and not kind.nocks:
        stats += [
            Stat(str(gear.capacity), "Rounds"),
            Stat(str(suppression.cost(gear, False) or NONE), "To suppress"),
        ]
        foot = [track("Rounds fired", gear.capacity)] if gear.magazine else []
    if kind.use == "explosive":
        blocks += _blast(rules)
    if PSEUDOHISTORICAL in variants and (family := gear.family or kind.family):
        blocks += part(
            "Pseudohistorical", text(f"Counts as: {family}."), _against(family, kind.use, rules)
        )
    is_classed = kind.use != "none"
    is_news = is_classed and kind.name.casefold() not in f"{item.title} {item.kind}".casefold()
    subtitle = dotted(
        kind.name if is_news else "",
        "house class" if is_classed and "house" not in item.tags else "",
    )
    return CardFigures(subtitle, tuple(stats), blocks, foot, ICONS.get(kind.use, ""))


def _blast(rules: ViolenceRules) -> list[Block]:
    return table(
        (
            (
                zone.name,
                zone.injuries.replace("-", "−") or "None",
                signed(zone.to_be_shot),
                signed(zone.check),
            )
            for zone in rules.figures.zones.values()
        ),
        ("Injuries", "To be hit", "Check"),
    )


def _against(family: str, use: GearUse, rules: ViolenceRules) -> list[Block]:
    rows = {"melee": rules.melee_against_armour, "gun": rules.ranged_against_armour}.get(use, ())
    return [
        text(f"Against {_values(row)}.", "Injury Check (house)")
        for row in rows
        if row.name == family
    ]


def _values(row: MatchupRow) -> str:
    return ", ".join(f"{name.lower()}\xa0{signed(value)}" for name, value in row.values.items())
