"""Builds the steps of making a character under 1001 Nights, and their running totals."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.library import record_edits
from gamemanager.app.making.drafts import CharacterDraft
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Catalogue
from gamemanager.core.text import counted, listed
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.making.common_steps import (
    catalogue_button,
    character_of,
    gear_summary,
    identity_step,
    on_character,
)
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.making_plan import MakingPlan, MakingStep
from gamemanager.gui.systems.nights import body_sections
from gamemanager.gui.widgets.basics import hint, label, paragraph, squeezable, tipped
from gamemanager.gui.widgets.inputs.choices import Combo, tick, toggle
from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    card,
    column,
    labelled,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.nights import NIGHTS, making
from gamemanager.rulesets.nights.model.effects import SIGNATURE
from gamemanager.rulesets.nights.model.rules import (
    ATTRIBUTES,
    Attribute,
    NightsRules,
    StartingKit,
    Talent,
)
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet, load

KIT = "kit"  # among a draft's picks
MEANINGS: dict[Attribute, str] = {
    "Power": "Strength and stamina. You can carry twice this many things.",
    "Co-ordination": "Speed, balance and aim.",
    "Wits": "Learning, and noticing things.",
    "Empathy": "Reading people, and moving them.",
}
USES = {
    "Athletics": "Running and climbing",
    "Endurance": "Bearing hardship",
    "Melee": "Fighting hand to hand",
    "Presence": "Overawing people",
    "Agility": "Dodging and sneaking",
    "Pilot": "Flying and driving",
    "Ranged": "Shooting and throwing",
    "Culture": "History and customs",
    "Medicurgy": "Treating the wounded",
    "Observation": "Spotting things",
    "Science": "Research and theory",
    "Survival": "Living in the wild",
    "Technology": "Working machines",
    "Command": "Leading and rallying",
    "Insight": "Reading motives",
    "Manipulation": "Persuading and lying",
    "Performance": "Holding an audience",
}


def _sheet(draft: Bound[CharacterDraft]) -> Bound[NightsSheet]:
    return character_of(draft).profile(SHEET)


def _attributes_page(rules: NightsRules, draft: Bound[CharacterDraft]) -> QWidget:
    sheet, (least, best) = _sheet(draft), rules.budget.attribute_limits

    def attribute(name: Attribute) -> QWidget:
        rating = sheet.via(
            lambda now: now.unhurt(name),
            lambda now, n: replace(now, attributes=now.attributes | {name: n}),
        )
        skills = listed(each.name for each in rules.skills if each.attribute == name)
        told = column(
            label(name, "strong"),
            hint(f"{MEANINGS[name]} It adds dice to {skills}." if skills else MEANINGS[name]),
            gap=0,
        )
        number = label(look="name")
        rating.watch(lambda now: number.setText(str(now)))
        return card((told, 1), Pips(rating, name, best, least), number, pad=(12, 8, 16, 8))

    def reserve(name: str, total: Callable[[NightsSheet], int], about: str) -> QWidget:
        title = label(look="strong")
        sheet.watch(lambda now: title.setText(f"{name} {total(now)}"))
        return column(title, hint(about), STRETCH, gap=0)

    body = "Power + Co-ordination. The Stress that you can take before you are broken."
    mind = "Wits + Empathy. The Shock that you can take before you are broken."
    reserves = row(
        (reserve("Resilience", lambda now: now.total_resilience, body), 1),
        (reserve("Fortitude", lambda now: now.total_fortitude, mind), 1),
        gap=24,
        pad=(12, 8, 12, 0),
    )
    return column(*map(attribute, ATTRIBUTES), reserves)


def _skills_page(rules: NightsRules, draft: Bound[CharacterDraft]) -> QWidget:
    sheet = _sheet(draft)

    def skill(name: str) -> QWidget:
        rating = sheet.via(
            lambda now: now.skills.get(name, 0),
            lambda now, n: replace(now, skills=now.skills | {name: n}),
        )
        dice, use = label(look="hint"), label(USES.get(name, ""), "hint")
        use.setMinimumWidth(1)
        dice.setMinimumWidth(dice.fontMetrics().horizontalAdvance("10 dice"))
        sheet.watch(lambda now: dice.setText(counted(now.dice(name, rules), "die", "dice")))
        dots = tipped(Pips(rating, name, rules.budget.best_skill), USES.get(name, ""))
        return row(column(label(name), use, gap=0), STRETCH, dots, dice)

    def group(attribute: Attribute) -> QWidget:
        title = label(look="strong")
        sheet.watch(lambda now: title.setText(f"{attribute} {now.unhurt(attribute)}"))
        skills = (skill(each.name) for each in rules.skills if each.attribute == attribute)
        return card(column(title, *skills, gap=2), pad=(12, 6, 4, 6))

    groups = [group(each) for each in ATTRIBUTES]
    return ColumnLayout([column(*groups[:2])], [column(*groups[2:])])


def _kit_of(draft: CharacterDraft, rules: NightsRules) -> StartingKit | None:
    return next((each for each in rules.kits if each.name == draft.picks.get(KIT)), None)


def _with_kit(
    rules: NightsRules, catalogue: Catalogue, draft: CharacterDraft, kit: StartingKit | None
) -> CharacterDraft:
    who = making.with_kit(draft.character, _kit_of(draft, rules), kit, catalogue)
    return replace(draft, character=who, picks=draft.picks | {KIT: kit.name if kit else ""})


def _kit_page(context: Context, catalogue: Catalogue, draft: Bound[CharacterDraft]) -> QWidget:
    rules, who = context.rules(NIGHTS), character_of(draft)

    def offer(kit: StartingKit) -> QWidget:
        taken = draft.via(
            lambda now: _kit_of(now, rules) == kit,
            lambda now, on: _with_kit(rules, catalogue, now, kit if on else None),
        )
        button = tipped(toggle(taken, kit.name), kit.about)
        has_skill = SHEET.of(who.value).skills.get(kit.skill)
        suits = label(f"Suits your {kit.skill}", "hint", "good") if has_skill else None
        things = ", ".join(item.title for item in map(catalogue, kit.gear) if item)
        told = hint(f"{kit.about}\n{things or 'The campaign has none of its gear.'}".strip())
        return column(row(button, suits, STRETCH), told, gap=2)

    kits = key_group(column(*map(offer, rules.kits), gap=8))
    carried = column(body_sections.carried(context, who), catalogue_button(context, NIGHTS, who))
    return ColumnLayout([section("Kits", kits)], [carried]) if rules.kits else carried


def _talents_page(rules: NightsRules, draft: Bound[CharacterDraft]) -> QWidget:
    sheet, who = _sheet(draft), character_of(draft)

    def offer(talent: Talent) -> QWidget:
        box = tick(sheet.part(lambda v: v.talents).has(talent.name), talent.name)
        box.setAccessibleDescription(talent.text)
        is_signed = any(SIGNATURE in effect.when for effect in talent.effects)
        told = column(
            hint(talent.text), signature(talent) if is_signed else None, pad=(24, 0, 0, 0)
        )
        return column(box, told, gap=0)

    def signature(talent: Talent) -> QWidget:
        def weapons() -> dict[str, str]:
            return {name: name for name in making.signature_choices(who.value)}

        weapon = labelled(
            SIGNATURE, (Combo(sheet.part(lambda v: v.signature), weapons, SIGNATURE), 1)
        )
        return shown_when(sheet, lambda now: talent.name in now.talents, weapon)

    styles = dict.fromkeys(talent.style for talent in rules.talents)
    groups = [
        section(style or "Other", *(offer(each) for each in rules.talents if each.style == style))
        for style in styles
    ]
    if not groups:
        return paragraph("This campaign has no talents.", "muted")
    half = (len(groups) + 1) // 2
    chosen = squeezable(label(look="strong"))
    sheet.watch(lambda now: chosen.setText(f"Chosen: {listed(now.talents) or 'none yet'}"))
    return column(chosen, ColumnLayout([*groups[:half]], [*groups[half:]]), gap=12)


def _totals(rules: NightsRules, who: Character) -> list[Badge]:
    def told(name: str, total: making.PointTotal) -> Badge:
        text, over = f"{name} {total.spent} of {total.allowed}", total.spent - total.allowed
        if over > 0:
            return Badge(f"{text}, {over} over", "bad")
        return Badge(text, "") if over else Badge(f"{text} ✓", "good")

    sheet, (filled, slots) = SHEET.of(who), load(who, rules)
    burden = f"Load {filled:g} of {slots}"
    return [
        told("Attributes", making.attribute_total(sheet, rules)),
        told("Skills", making.skill_total(sheet, rules)),
        told("Talents", making.talent_total(sheet, rules)),
        Badge(f"{burden}, too much", "bad") if filled > slots else Badge(burden, ""),
    ]


def _attributes(who: Character) -> str:
    sheet = SHEET.of(who)
    told = ", ".join(f"{name} {sheet.unhurt(name)}" for name in ATTRIBUTES)
    return told if sheet.attributes else ""


def _skills(who: Character) -> str:
    best_first = sorted(SHEET.of(who).skills.items(), key=lambda pair: -pair[1])
    return ", ".join(f"{name} {rating}" for name, rating in best_first if rating)


def plan(context: Context) -> MakingPlan:
    rules, chance = context.rules(NIGHTS), context.chance
    budget, catalogue = rules.budget, record_edits.catalogue(context.campaign)

    def roll_kit(draft: CharacterDraft) -> CharacterDraft:
        return _with_kit(rules, catalogue, draft, making.rolled_kit(draft.character, rules, chance))

    steps = (
        identity_step(context, "pilot, bodyguard or medic", "Rolled skills lean towards it."),
        MakingStep(
            "Attributes",
            f"Share {budget.attributes} points among the four, from {budget.least_attribute} to "
            f"{budget.best_attribute} each. Every point is one more die when you use its skills, "
            "and every 6 that you roll is a success.",
            partial(_attributes_page, rules),
            on_character(lambda who: making.rolled_attributes(who, rules, chance)),
            _attributes,
            lambda draft: making.attribute_concerns(draft.character, rules),
            house=True,
        ),
        MakingStep(
            "Skills",
            f"Share {budget.skills} points, with up to {budget.best_skill} in one skill. You roll "
            "a die for each point of the skill and of its attribute, so you can try anything.",
            partial(_skills_page, rules),
            on_character(lambda who: making.rolled_skills(who, rules, chance)),
            _skills,
            lambda draft: making.skill_concerns(draft.character, rules),
            house=True,
        ),
        MakingStep(
            "Starting kit",
            "Take one kit, then add or remove what you like. You have two slots for each point "
            "of Power. Most things fill one, and armour that you wear fills none.",
            partial(_kit_page, context, catalogue),
            roll_kit,
            gear_summary,
            lambda draft: making.kit_concerns(draft.character, rules),
            house=True,
        ),
        MakingStep(
            "Talents",
            f"Choose {counted(budget.talents, 'talent')}. Most belong to a martial art. They add "
            "dice in a fight, or give you new things to buy with your successes.",
            partial(_talents_page, rules),
            on_character(lambda who: making.rolled_talents(who, rules, chance)),
            lambda who: ", ".join(SHEET.of(who).talents),
            lambda draft: making.talent_concerns(draft.character, rules),
        ),
    )
    return MakingPlan(steps, partial(_totals, rules))
