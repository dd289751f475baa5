"""Builds the sheet from which a player plays under 1001 Nights."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.own_rolls import PLAYER, STAND_IN
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.state import Command
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.player import parts
from gamemanager.gui.shell.context import PlayColumns, PlayerScreens, PlaySheet
from gamemanager.gui.systems.nights import body_sections
from gamemanager.gui.widgets.basics import (
    Button,
    badge,
    caption,
    hint,
    label,
    paragraph,
    restyle,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    column,
    flow,
    heading,
    labelled,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.combat.pools import Attempt
from gamemanager.rulesets.nights.commands.own_rolls import (
    OWN_ROLLS,
    OwnAttack,
    OwnAutoFire,
    OwnGrenade,
    OwnSuppress,
    TakeHarm,
)
from gamemanager.rulesets.nights.commands.simple_actions import Handle
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from gamemanager.rulesets.nights.display import describe, shown_pools
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.rules import (
    ATTRIBUTES,
    DISTANCES,
    NightsRange,
    NightsRules,
    Talent,
)
from gamemanager.rulesets.nights.model.sheet import SHEET, SufferedWound, load
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FightItem,
    NightsFight,
    NightsFighter,
)

MOST_TARGETS = 10


def _me(state: NightsFight) -> NightsFighter:
    return state.fighters[PLAYER]


def _columns(play: PlaySheet) -> PlayColumns:
    rules, character = play.context.rules(NIGHTS), play.character
    sheet = character.profile(SHEET)

    def burden(who: Character) -> str:
        filled, slots = load(who, rules)
        return f"Load: {filled:g} of {slots} slots{', which is too much' if filled > slots else ''}"

    def talent(each: Talent) -> QWidget:
        return column(paragraph(each.name, "strong"), hint(each.text), gap=0)

    carried = parts.gear(
        character,
        lambda copy: copy.item.kind == "weapon",
        lambda copy: describe.copy_line(copy, sheet.value, rules),
    )
    known = sheet.derived(lambda now: [rules.talent(name) for name in now.talents])
    talents = shown_when(known, bool, section("Talents", parts.listed_cards(known, talent)))
    return PlayColumns(
        [_skills(play, rules), talents, column(carried, parts.live(character, burden), gap=4)],
        [_harm(play, rules), _weapons(play, rules)],
    )


def _skills(play: PlaySheet, rules: NightsRules) -> QWidget:
    def names(state: NightsFight) -> list[str]:
        return list(dict.fromkeys((*(s.name for s in rules.skills), *_me(state).sheet.skills)))

    def chip(fight: Bound[NightsFight], skill: str) -> QWidget:
        def figures(state: NightsFight) -> tuple[str, bool, str]:
            sheet, attempt = _me(state).sheet, Attempt(state, _me(state), skill)
            dice = 0 if attempt.pool.desperate or attempt.basis.bars else len(attempt.pool.sides)
            rating, known = sheet.skills.get(skill, 0), sheet.specialisations.get(skill, ())
            tip = dotted(f"{skill} {rating}", *known, shown_pools.in_words(attempt))
            return f"{skill} {dice}", bool(rating), tip

        def show(now: tuple[str, bool, str]) -> None:
            text, is_trained, tip = now
            button.setText(caption(text))
            tipped(restyle(button, tone="" if is_trained else "muted"), tip)

        roll = partial(play.roll, skill, SkillRoll(actor=PLAYER, skill=skill))
        button = parts.roll_chip(skill, skill, roll)
        fight.derived(figures).watch(show)
        return button

    def build(fight: Bound[NightsFight]) -> QWidget:
        groups = []
        for attribute in ATTRIBUTES:
            score = fight.derived(lambda state: _me(state).sheet.scores)
            title = parts.live(score, partial(lambda a, now: f"{a} {now[a]}", attribute))
            own = (n for n in names(fight.value) if rules.skill(n).attribute == attribute)
            groups.append(column(title, flow(*(chip(fight, n) for n in own), gap=4), gap=2))
        return column(*groups, gap=6)

    return section("Skills and dice · click to roll", Rebuilt(play.fight, build, names))


def _weapons(play: PlaySheet, rules: NightsRules) -> QWidget:
    distance: Bound[NightsRange] = Bound.draft("Short")
    quick = Bound.draft(False)

    def carried(state: NightsFight) -> list[FightItem]:
        return [*_me(state).has("weapon"), BARE_HANDS]

    def build(fight: Bound[NightsFight]) -> QWidget:
        return column(*(_weapon(play, fight, w, distance, quick) for w in carried(fight.value)))

    def dropped(state: NightsFight) -> list[FightItem]:
        return [item for item in _me(state).kit if item.id in _me(state).dropped]

    def lying(item: FightItem) -> QWidget:
        pick_up = partial(play.roll, "Pick up", Handle(PLAYER, "pick up", item.id))
        button = parts.named_button("Pick up", item.name, pick_up)
        return parts.titled_card("", item.name, paragraph("Dropped", "hint", "bad"), [button])

    ranges = segments(distance, {each: each for each in DISTANCES}, "chip")
    ranges.setAccessibleName("Range")
    hurry = tipped(toggle(quick, "Quick"), "A quick attack is a fast action, with fewer dice.")
    has_gun = play.fight.derived(lambda state: any(not w.melee for w in carried(state)))
    return column(
        row(heading("Weapons"), STRETCH, hurry),
        shown_when(has_gun, bool, ranges),
        parts.listed_cards(play.fight.derived(dropped), lying),
        Rebuilt(play.fight, build, carried),
        body_sections.ammunition_questions(rules, play.character),
    )


def _weapon(
    play: PlaySheet,
    fight: Bound[NightsFight],
    weapon: FightItem,
    distance: Bound[NightsRange],
    quick: Bound[bool],
) -> QWidget:
    rules, name = fight.value.rules, weapon.name
    is_grenade, targets = weapon.gear.base.form == "grenade", Bound.draft(1)

    def attack() -> None:
        command: Command = OwnAttack(PLAYER, STAND_IN, weapon.id, distance.value, quick.value)
        if is_grenade:
            command = OwnGrenade(PLAYER, weapon.id, ((STAND_IN, "Close"),), distance.value)
        play.roll(name, command)

    def auto_fire() -> None:
        burst = OwnAutoFire(PLAYER, weapon.id, (STAND_IN,), distance.value, count=targets.value)
        play.roll(f"{name}, auto-fire", burst)

    def line(state: NightsFight) -> str:
        empty = "Empty" if weapon.id in _me(state).empty else ""
        left = f"{weapon.count} left" if is_grenade else ""
        return dotted(shown_pools.of_attack(state, _me(state), weapon), left, empty, features)

    def needs_loading(state: NightsFight) -> bool:
        return weapon.id in _me(state).empty or bool(_me(state).bursts.get(weapon.id))

    verb = "Throw" if is_grenade else "Attack" if weapon.melee else "Shoot"
    main = parts.named_button(verb, name, attack, "primary" if weapon.equipped else "")
    handle = partial(play.roll, "Reload", Handle(PLAYER, "reload", weapon.id))
    reload = None if weapon.melee or is_grenade else parts.named_button("Reload", name, handle)
    if reload:
        fight.derived(needs_loading).watch(reload.setEnabled)
    features = ", ".join(gear.named(gear.features(weapon.gear, rules)))
    burst = None
    if weapon.effects(rules).source_of("auto-fire"):
        number = stepper(targets, f"Targets of the {name}", 1, MOST_TARGETS)
        fire = parts.named_button("Auto-fire", name, auto_fire)
        lay = partial(play.roll, f"{name}, suppression", OwnSuppress(PLAYER, weapon.id, ()))
        suppress = parts.named_button("Suppress", name, lay, "flat")
        burst = column(
            row(fire, STRETCH, label("Targets", "hint"), number), row(suppress, STRETCH), gap=6
        )
    return parts.titled_card(
        "bomb" if is_grenade else "boxing-glove" if weapon.natural else _icon(weapon),
        name,
        parts.live(fight, line),
        [main, reload],
        burst,
    )


def _icon(weapon: FightItem) -> str:
    return "sword" if weapon.melee else "pistol"


def _harm(play: PlaySheet, rules: NightsRules) -> QWidget:
    sheet = play.character.profile(SHEET)

    def wound(hurt: SufferedWound) -> QWidget:
        is_fatal = hurt.dies_in is not None
        state = "In recovery" if hurt.recovering else "Critical" if hurt.critical else ""
        treated = Button("I have been treated", lambda: sheet.set(sheet.value.treated(hurt.id)))
        return parts.titled_card(
            "",
            hurt.name,
            paragraph(describe.outlook(hurt).capitalize(), "hint", "bad" if is_fatal else ""),
            [badge(state, "warning" if hurt.recovering else "bad") if state else None],
            hint(hurt.wound.text),
            row(treated, STRETCH) if is_fatal else None,
        )

    def is_fighting(state: NightsFight) -> bool:
        return bool(_me(state).fresh or _me(state).dropped)

    over = Button("The fight is over", partial(play.roll, "After the fight", OWN_ROLLS.ending))
    tipped(over, "Ends whatever a wound does only for the fight in which it was taken.")
    return section(
        "Stress and wounds",
        shown_when(play.character, lambda who: who.dead, parts.notice("Dead.")),
        body_sections.reserves(sheet),
        parts.listed_cards(sheet.derived(lambda now: list(now.hurts)), wound),
        shown_when(play.character, lambda who: not who.dead, _hit_form(play, rules)),
        shown_when(play.fight, is_fighting, row(over, STRETCH)),
    )


def _hit_form(play: PlaySheet, rules: NightsRules) -> QWidget:
    hit = Bound.draft(TakeHarm())

    def line(name: str, amount: Bound[int]) -> QWidget:
        return labelled(name, stepper(amount, name), STRETCH, width=15)

    def take() -> None:
        play.roll("Hit", hit.value)
        hit.set(replace(TakeHarm(), armoured=hit.value.armoured))

    wounds = Combo(hit.part(lambda v: v.wound), body_sections.wound_choices(rules), "Wound")
    form = column(
        line("Stress", hit.part(lambda v: v.stress)),
        tick(hit.part(lambda v: v.armoured), "Less my armour and talents"),
        shown_when(
            hit, lambda v: v.armoured, line("Armour Piercing", hit.part(lambda v: v.pierce))
        ),
        line("Shock", hit.part(lambda v: v.shock)),
        labelled("Wound", (wounds, 1), width=6),
        parts.live(play.fight, _injury_reduction),
        gap=6,
    )
    return parts.folded_form(parts.HIT, "bandage", form, "Take the hit", take)


def _injury_reduction(state: NightsFight) -> str:
    _, injury = harm.reductions(_me(state), 0, AS_OFFERED)
    return f"Your Injury Reduction is {injury}, so a wound costs that much more." if injury else ""


PLAYER_SCREENS = PlayerScreens(OWN_ROLLS, _columns)
