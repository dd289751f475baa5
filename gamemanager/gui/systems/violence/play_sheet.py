"""Builds the sheet from which a player plays under Violence."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.library import variants
from gamemanager.core.combat.own_rolls import PLAYER, STAND_IN
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Modifier, total
from gamemanager.core.combat.wound_causes import CAUSE_NAMES
from gamemanager.core.records.record_types import Carried
from gamemanager.core.text import counted, dotted, signed
from gamemanager.core.time import game_time
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.player import parts
from gamemanager.gui.shell.context import PlayColumns, PlayerScreens, PlaySheet
from gamemanager.gui.systems.violence import experiences
from gamemanager.gui.systems.violence.forms import DISTANCES, MOST_SHOTS
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    badge,
    label,
    menu_button,
    restyle,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    column,
    flow,
    labelled,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.violence import VIOLENCE, healing
from gamemanager.rulesets.violence.combat import melee_rolls, rolls
from gamemanager.rulesets.violence.commands import melee, suppression
from gamemanager.rulesets.violence.commands.own_rolls import (
    OWN_ROLLS,
    HitKind,
    OwnCheck,
    OwnEnding,
    OwnMelee,
    OwnShot,
    OwnThrow,
    TakeHit,
)
from gamemanager.rulesets.violence.commands.shooting import Reload
from gamemanager.rulesets.violence.display import describe
from gamemanager.rulesets.violence.model.profiles import GEAR, SHEET, Injury, melee_penalty
from gamemanager.rulesets.violence.model.rules import (
    PSEUDOHISTORICAL,
    GearUse,
    MatchupRow,
    ViolenceRules,
)
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter

MOST_BOXES, MOST_BULLETS = 60, 20
WEAPONS: tuple[GearUse, ...] = ("gun", "melee", "explosive", "smoke")
KINDS: dict[HitKind, str] = {"shot": "Shot", "melee": "Melee", "blast": "Blast", "other": "Other"}
GAPS = {0: "I lost, or it was within 1", melee_rolls.NARROW_WIN: "I won by 2 or 3"}
SHIELDLESS = "Adds an Advantage. If the target has a shield, switch it off under Modifiers."
SUPPRESSING = "There is no roll. Until your next turn, a target who exposes themselves may be shot."
INVOKED = "Rolls a d20 with an Advantage, which adds a d6. It must beat the GM’s Difficulty Value."


def _me(state: ViolenceFight) -> ViolenceFighter:
    return state.fighters[PLAYER]


def _plays_pseudohistorical(play: PlaySheet) -> bool:
    return PSEUDOHISTORICAL in variants.in_campaign(play.context.campaign, VIOLENCE)


def _columns(play: PlaySheet) -> PlayColumns:
    rules, character = play.context.rules(VIOLENCE), play.character

    def is_weapon(copy: Carried) -> bool:
        return CarriedGear.of(copy).serves(rules, *WEAPONS)

    carried = parts.gear(character, is_weapon, lambda c: describe.gear_line(GEAR.of(c.item), rules))
    return PlayColumns(
        [_skills(play), _weapons(play, rules), carried],
        [_injuries(play, rules), experiences.in_play(character.profile(SHEET), rules)],
    )


def _skills(play: PlaySheet) -> QWidget:
    def roll(name: str) -> None:
        invoked = AS_OFFERED.add("test", name, unit=rolls.ADVANTAGE)
        play.roll(name, OwnCheck(PLAYER, what=name, adjust=invoked))

    def build(now: Bound[list[str]]) -> QWidget:
        chips = [parts.roll_chip(name, name, partial(roll, name), INVOKED) for name in now.value]
        plain = Button("No skill", partial(play.roll, "Check", OwnCheck(PLAYER)), "chip")
        return flow(*chips, tipped(restyle(plain, tone="muted"), "Rolls a plain d20."), gap=6)

    sheet = play.character.profile(SHEET)
    names = sheet.derived(lambda now: [*(skill.name for skill in now.skills), *now.traits])
    return section("Skills · click to roll", Rebuilt(names, build))


def _weapons(play: PlaySheet, rules: ViolenceRules) -> QWidget:
    def shape(state: ViolenceFight) -> object:
        return [(a.id, a.name, a.gear, a.count) for a in _me(state).arms_for(rules, *WEAPONS)]

    def build(fight: Bound[ViolenceFight]) -> QWidget:
        cards, me = [], _me(fight.value)
        for arm in me.arms_for(rules, *WEAPONS):
            if arm.serves(rules, "gun"):
                cards.append(_gun(play, fight, arm))
            elif arm.serves(rules, "melee"):
                cards.append(_blade(play, fight, arm.id, arm.name))
            else:
                throw = partial(
                    play.roll, arm.name, OwnThrow(PLAYER, arm.id, ((STAND_IN, "kill"),))
                )
                button = parts.named_button("Throw", arm.name, throw)
                left = label(f"{arm.count} left", "hint")
                cards.append(parts.titled_card("bomb", arm.name, None, [left, button]))
        bare = None if me.arms_for(rules, "melee") else _blade(play, fight, "", "Unarmed")
        return column(*cards, bare)

    return section("Weapons", Rebuilt(play.fight, build, shape))


def _gun(play: PlaySheet, fight: Bound[ViolenceFight], arm: CarriedGear) -> QWidget:
    gun, shots = fight.derived(lambda state: _me(state).arm(arm.id) or arm), Bound.draft(1)
    capacity, kind = arm.gear.capacity, fight.value.rules.gear_class(arm.gear.kind)

    def shoot(variant: str) -> None:
        title = arm.name if shots.value == 1 else f"{arm.name}, {counted(shots.value, 'shot')}"
        play.roll(title, OwnShot(PLAYER, STAND_IN, arm.id, shots.value, variant=variant))

    def rounds(now: CarriedGear) -> str:
        spare = now.ammunition.spare
        loaded = "" if kind.nocks else f"{now.loaded} of {capacity}"
        return dotted(loaded, "" if spare is None else f"{spare} spare")

    reload = parts.named_button(
        "Reload", arm.name, partial(play.roll, "Reload", Reload(PLAYER, arm.id))
    )
    gun.watch(lambda now: reload.setEnabled(now.loaded < capacity))
    boxes = parts.Boxes(f"Rounds in the {arm.name}", gun.derived(lambda g: g.loaded), capacity)
    burst = stepper(shots, f"Shots from the {arm.name}", 1, min(capacity, MOST_SHOTS))
    burst_rule = VIOLENCE.explain(Modifier("burst", "Burst"), fight.value.rules)
    choice = [tipped(label("Shots", "hint"), burst_rule), burst] if capacity > 1 else []
    others = [_suppress(play, gun)] if arm.gear.magazine > 1 else []
    if _plays_pseudohistorical(play):
        variant = partial(shoot, PSEUDOHISTORICAL)
        button = parts.named_button("Pseudohistorical shot", arm.name, variant)
        others.append(tipped(button, SHIELDLESS))
    card = parts.titled_card(
        "bow-arrow" if kind.nocks else "pistol",
        arm.name,
        None,
        [parts.named_button("Shoot", arm.name, partial(shoot, ""), "primary"), reload],
        boxes if 1 < capacity <= MOST_BOXES else None,
        row((parts.live(gun, rounds), 1), *choice),
        flow(*others, gap=4) if others else None,
    )
    return tipped(card, describe.gear_line(arm.gear, fight.value.rules))


def _suppress(play: PlaySheet, gun: Bound[CarriedGear]) -> Button:
    def choice(firers: str, double: bool) -> MenuChoice:
        arm = gun.value
        rounds = suppression.cost(arm.gear, double)
        fire = suppression.Suppress(PLAYER, arm.id, (STAND_IN,), double)
        roll = partial(play.roll, "Suppress", fire) if rounds <= arm.loaded else None
        return f"As {firers}: {counted(rounds, 'round')}{'' if roll else ', so reload first'}", roll

    button = menu_button(
        "Suppress", lambda: [choice("one firer", False), choice("two firers", True)], "flat"
    )
    button.setAccessibleName(f"Suppress: {gun.value.name}")
    return tipped(button, SUPPRESSING)


def _blade(play: PlaySheet, fight: Bound[ViolenceFight], arm_id: str, name: str) -> QWidget:
    def formula(state: ViolenceFight, variant: str = "") -> str:
        state = replace(state, variant=variant)
        modifiers = melee.modifiers_for(_me(state), _me(state).arm(arm_id), state)
        dice = melee.dice_for(_me(state), 0) + rolls.plus(total(modifiers))
        is_hurt = any(each.key == "injuries" for each in modifiers)
        hurt = "with the Injury" if _me(state).injuries == 1 else "with the Injuries"
        return f"{dice}, {hurt}" if is_hurt else dice

    button = parts.named_button("Melee", name, partial(play.roll, name, OwnMelee(arm_id)))
    icon = "knife-military" if arm_id else "boxing-glove"
    other = None
    if _plays_pseudohistorical(play):
        roll = partial(play.roll, name, OwnMelee(arm_id, variant=PSEUDOHISTORICAL))
        dice = parts.live(fight, partial(formula, variant=PSEUDOHISTORICAL))
        other = row((dice, 1), parts.named_button("Pseudohistorical melee", name, roll))
    return parts.titled_card(icon, name, parts.live(fight, formula), [button], other)


def _injuries(play: PlaySheet, rules: ViolenceRules) -> QWidget:
    sheet = play.character.profile(SHEET)

    def injury(each: Injury) -> QWidget:
        one = melee_penalty(replace(sheet.value, injuries=(each,)), rules)
        counts = rules.injuries_stack or each == sheet.value.injuries[0]
        checks = f"{signed(rules.figures.per_injury)} to Injury Checks"
        cost = badge(f"{signed(one)} melee" if counts else checks, "warning")
        told = dotted(healing.healing(each, rules).capitalize(), each.note)
        under = parts.live(Bound.draft(told), str)
        return parts.titled_card("", each.name, under, [tipped(cost, f"It is {checks}.")])

    return section(
        "Injuries",
        Rebuilt(play.fight, partial(_state, play), _state_shape),
        parts.listed_cards(sheet.derived(lambda now: list(now.injuries)), injury),
        shown_when(play.character, lambda who: not who.dead, _hit_form(play, rules)),
    )


def _state_shape(state: ViolenceFight) -> object:
    me = _me(state)
    return me.dead, me.downed_by, me.sheet.dying, me.sheet.untreated


def _state(play: PlaySheet, fight: Bound[ViolenceFight]) -> QWidget | None:
    me = _me(fight.value)
    if me.dead:
        return parts.notice("Dead.")
    if me.downed_by:
        live = Button("Roll to live", partial(play.roll, "After the fight", OwnEnding()), "primary")
        settled = partial(play.roll, "After the fight", OwnEnding(is_settled=True))
        told = "You are Down. When the fight is over, roll to see whether you live."
        return parts.notice(told, live, Button("The GM has settled it", settled))
    if me.sheet.dying:
        left = game_time.span(healing.time_to_live(me.sheet, fight.value.rules))
        treat = partial(play.character.profile(SHEET).edit, healing.treated)
        told = f"Critically Injured. Without treatment, you die in {left} (house)."
        return parts.notice(told, Button("I have been treated", treat))
    return None


def _hit_form(play: PlaySheet, rules: ViolenceRules) -> QWidget:
    hit, figures = Bound.draft(TakeHit()), rules.figures
    guns = {key: each.name for key, each in figures.classes.items() if each.use == "gun"}
    ranges = segments(hit.part(lambda v: v.distance), DISTANCES, "chip")
    bullets = stepper(hit.part(lambda v: v.bullets), "Bullets that hit", 1, MOST_BULLETS)
    injuries = stepper(hit.part(lambda v: v.injuries), "Injuries", 0, MOST_BULLETS)
    zones = {key: zone.name for key, zone in figures.zones.items()}

    def weapons(family: Bound[str], table: Sequence[MatchupRow], name: str) -> QWidget | None:
        families = {each.name: f"Pseudohistorical, against: {each.name}" for each in table}
        choices = {"": "The usual rules"} | families
        return Combo(family, choices, name) if _plays_pseudohistorical(play) else None

    blade, bow = hit.part(lambda v: v.family), hit.part(lambda v: v.ranged_family)
    foes_weapon = weapons(blade, rules.melee_against_armour, "Rules and foe’s weapon")
    calibre = column(
        segments(hit.part(lambda v: v.calibre), guns, "chip"),
        shown_when(hit, lambda now: rules.gear_class(now.calibre).check_at, ranges),
    )
    forms: dict[HitKind, QWidget] = {
        "shot": column(
            weapons(bow, rules.ranged_against_armour, "Rules and foe’s ranged weapon"),
            shown_when(bow, lambda family: not family, calibre),
            labelled("Bullets that hit", bullets, STRETCH, width=14),
        ),
        "melee": column(segments(hit.part(lambda v: v.gap), GAPS, "chip"), foes_weapon),
        "blast": segments(hit.part(lambda v: v.zone), zones, "chip"),
        "other": column(
            labelled("Injuries", injuries, STRETCH),
            tick(hit.part(lambda v: v.checked), "And an Injury Check"),
        ),
    }
    kind = hit.part(lambda v: v.kind)
    cause = Combo(hit.part(lambda v: v.cause), CAUSE_NAMES, "Kind of wound")
    form = column(
        segments(kind, KINDS),
        *(shown_when(kind, key.__eq__, each) for key, each in forms.items()),
        shown_when(kind, ("melee", "other").__contains__, labelled("Wound", (cause, 1), width=6)),
    )

    def take() -> None:
        titles = {"shot": "Shot", "melee": "Hurt in melee", "blast": "Caught in a blast"}
        play.roll(titles.get(kind.value, "Hurt"), hit.value)
        hit.set(replace(hit.value, bullets=1))

    return parts.folded_form(parts.HIT, "bandage", form, "Take the hit", take)


PLAYER_SCREENS = PlayerScreens(OWN_ROLLS, _columns)
