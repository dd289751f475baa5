"""Builds the forms of the 1001 Nights moves."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from gamemanager.core.text import counted, dotted
from gamemanager.core.value import replace
from gamemanager.gui.actions.combatant_pickers import several, target, zones
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import ReusedForm
from gamemanager.gui.systems.nights.body_sections import wound_choices
from gamemanager.gui.widgets.basics import hint, label, paragraph
from gamemanager.gui.widgets.inputs.choices import Combo, Options, segments, tick
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import Rebuilt, column, flow, row, section, shown_when
from gamemanager.rulesets.nights.combat import turns
from gamemanager.rulesets.nights.combat.turns import Declare, HandOver
from gamemanager.rulesets.nights.commands.attacks import (
    Attack,
    AutoFire,
    Grenade,
    SuppressLocations,
)
from gamemanager.rulesets.nights.commands.gm_actions import (
    PRICES,
    Afflict,
    ChooseAmmunition,
    Darkness,
)
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import (
    ESCAPES,
    Aid,
    BreakFree,
    Douse,
    SkillRoll,
    Spot,
)
from gamemanager.rulesets.nights.display import describe, tracker
from gamemanager.rulesets.nights.model.rules import DISTANCES, NightsRange
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FAST,
    FULL,
    SLOW,
    FightItem,
    NightsFight,
    NightsFighter,
)

RESERVES = ("Resilience", "Fortitude")


def needs(patient: NightsFighter) -> dict[str, str]:
    """Returns the fatal wounds and empty reserves that first aid or Command could mend."""
    sheet = patient.sheet
    reserves = {"Resilience": sheet.current_resilience, "Fortitude": sheet.current_fortitude}
    clocks = {
        hurt.id: f"{hurt.name}, {describe.outlook(hurt)}"
        for hurt in sheet.hurts
        if hurt.dies_in is not None
    }
    return clocks | {name: name for name, points in reserves.items() if not points}


def _weapon(weapon: Bound[str], names: Options) -> QWidget:
    return section("Weapon", Combo(weapon, names, "Weapon"))


def _range(distance: Bound[NightsRange]) -> QWidget:
    return section("Range", segments(distance, {d: d for d in DISTANCES}, numbered=True))


def _attack(command: Bound[Attack], now: Callable[[], "NightsForms"]) -> QWidget:
    def weapons() -> list[FightItem]:
        held = now().me.has("weapon")
        return [*(item for item in held if item.gear.base.form != "grenade"), BARE_HANDS]

    ranged = command.derived(lambda c: any(k.id == c.weapon and not k.melee for k in weapons()))
    speed = section(
        "Speed", segments(command.part(lambda v: v.quick), {False: "Normal", True: "Quick"})
    )
    aim = target(command, lambda: now().others)
    distance = command.via(
        lambda shot: shot.range_in(now().state),
        lambda shot, chosen: replace(shot, distance=chosen, as_before=False),
    )
    return column(
        row(
            (aim, 1),
            (_weapon(command.part(lambda v: v.weapon), lambda: now().named(weapons())), 1),
            gap=12,
        ),
        row(
            (speed, 1),
            (shown_when(ranged, bool, _range(distance)), 2),
            gap=12,
        ),
        gap=12,
    )


class NightsForms:
    def __init__(self, state: NightsFight, actor: NightsFighter) -> None:
        self.state, self.me = state, actor
        self.everyone = {f.id: f.name for f in turns.in_order(state) if not f.gone}
        self._foes_first = sorted(self.everyone, key=lambda n: state.fighters[n].side == actor.side)
        self.others = {who: self.everyone[who] for who in self._foes_first if who != actor.id}

    def named(self, weapons: list[FightItem]) -> dict[str, str]:
        return {item.id: tracker.kit_line(self.me, item) for item in weapons}

    @property
    def attack(self) -> ReusedForm:
        return ReusedForm(_attack, self)

    def auto_fire(self, command: Bound[AutoFire]) -> QWidget:
        order = section(
            "Targets, in the order picked", several(command.part(lambda v: v.targets), self.others)
        )
        distance = command.via(
            lambda fire: fire.range_in(self.state),
            lambda fire, chosen: replace(fire, distance=chosen, as_before=False),
        )
        return column(order, _range(distance), gap=12)

    def suppress(self, command: Bound[SuppressLocations]) -> QWidget:
        locations = command.via(
            lambda c: c.locations, lambda c, n: replace(c, shared=max(0, len(c.targets) - n))
        )
        return column(
            section("Under fire", several(command.part(lambda v: v.targets), self.others)),
            section("Locations that they are in", stepper(locations, "Locations", 1, 99)),
            gap=12,
        )

    def grenade(self, grenades: list[FightItem], command: Bound[Grenade]) -> QWidget:
        names = {
            who: dotted(self.everyone[who], self.state.fighters[who].side)
            for who in self._foes_first
        }
        return column(
            row(
                (_weapon(command.part(lambda v: v.weapon), self.named(grenades)), 1),
                (_range(command.part(lambda v: v.distance)), 2),
                gap=12,
            ),
            section(
                "How far each is from where it lands",
                zones(command.part(lambda v: v.near), names, {"Close": "Close", "Short": "Short"}),
            ),
            gap=12,
        )

    def reposition(self, command: Bound[Reposition]) -> QWidget:
        me, state = self.me, self.state
        ways: dict[Literal["move", "cover", "prone", "stand", "release"], str] = {
            "move": "Move",
            "cover": "Take cover",
        }
        ways["stand" if me.prone else "prone"] = "Stand up" if me.prone else "Drop prone"
        if any(f.held_by == me.id for f in state.fighters):
            ways["release"] = "Let go"
        covers = {cover.name: cover for cover in state.rules.covers}
        cover = command.part(lambda v: v.cover)
        kind = Combo(
            cover.via(lambda c: c.name, lambda _, name: covers[name]),
            {n: n for n in covers},
            "Cover",
        )
        fields = {
            "Attack penalty": cover.part(lambda v: v.penalty),
            "Stress Reduction": cover.part(lambda v: v.stress),
            "Injury Reduction": cover.part(lambda v: v.injury),
        }
        figures = flow(*(section(n, stepper(f, n, 0, 9)) for n, f in fields.items()), gap=16)
        barrage = any(f.barrage and f.id != me.id for f in state.fighters)
        return column(
            segments(command.part(lambda v: v.how), ways, numbered=True),
            shown_when(
                command.part(lambda v: v.how), "cover".__eq__, column(kind, figures, gap=12)
            ),
            tick(command.part(lambda v: v.into_fire), "Onto ground that is being suppressed")
            if barrage
            else None,
            gap=12,
        )

    def handle(self, actions: Mapping[Handle, str], command: Bound[Handle]) -> QWidget:
        return segments(command, actions, numbered=True)

    def skill(self, command: Bound[SkillRoll]) -> QWidget | None:
        names = dict.fromkeys(
            (*(skill.name for skill in self.state.rules.skills), command.value.skill)
        )
        skill = section(
            "Skill", Combo(command.part(lambda v: v.skill), {name: name for name in names}, "Skill")
        )
        takes = section(
            "It takes",
            segments(
                command.part(lambda v: v.cost),
                {0: "No action", FAST: "Fast", SLOW: "Slow", FULL: "The turn"},
            ),
        )
        return row((skill, 1), (takes, 1) if self.state.round else None, gap=12)

    def aid(self, command: Bound[Aid]) -> QWidget:
        def ills(who: int) -> dict[str, str]:
            return needs(self.state.fighters[who]) or {"Resilience": "Resilience"}

        def what(now: Bound[Aid]) -> QWidget:
            return section("For", Combo(now.part(lambda v: v.mends), ills(now.value.target), "For"))

        def follow(who: int) -> None:
            # The patient can be chosen by a click in the order, too.
            if command.value.mends not in ills(who):
                mends = next(iter(ills(who)))
                skill = command.value.skill if mends in RESERVES else "Medicurgy"
                command.set(replace(command.value, mends=mends, skill=skill))

        command.part(lambda v: v.target).watch(follow)
        neediest = sorted(self.everyone, key=lambda who: not needs(self.state.fighters[who]))
        patients = {who: self.everyone[who] for who in neediest}
        patient = section("Patient", Combo(command.part(lambda v: v.target), patients, "Patient"))
        skills: dict[Literal["Medicurgy", "Command"], str] = {
            "Medicurgy": "First aid",
            "Command": "Command",
        }
        return column(
            row((patient, 1), (Rebuilt(command, what, lambda now: now.target), 1), gap=12),
            section("With", segments(command.part(lambda v: v.skill), skills, numbered=True)),
            gap=12,
        )

    def break_free(self, command: Bound[BreakFree]) -> QWidget:
        skills = {skill: skill for skill in ESCAPES}
        return section("With", segments(command.part(lambda v: v.skill), skills, numbered=True))

    def spot(self, command: Bound[Spot]) -> QWidget:
        return target(command, self.others)

    def douse(self, burning: Mapping[int, str], command: Bound[Douse]) -> QWidget:
        return section(
            "On whom", segments(command.part(lambda v: v.patient), burning, numbered=True)
        )

    def ammunition(self, gun: FightItem, command: Bound[ChooseAmmunition]) -> QWidget:
        types = {name: name for name in gun.gear.base.permits}
        return section(
            f"Which ammunition does the {gun.name} take?",
            segments(command.part(lambda v: v.technology), types, numbered=True) if types else None,
        )

    def hand_over(self, tied: Mapping[int, str], command: Bound[HandOver]) -> QWidget:
        return section(
            "Acts at the same moment", Combo(command.part(lambda v: v.to), tied, "Who goes first")
        )

    def declare(self, command: Bound[Declare]) -> QWidget:
        state = self.state
        skills = {skill.name: skill.name for skill in state.rules.skills}

        def put(fighter: NightsFighter, now: Declare, skill: str) -> Declare:
            declared = dict(now.skills) | {fighter.id: skill}
            return Declare(
                tuple((who, s) for who, s in declared.items() if s != state.fighters[who].declared)
            )

        def line(fighter: NightsFighter) -> QWidget:
            skill = command.via(
                lambda now: dict(now.skills).get(fighter.id, fighter.declared),
                partial(put, fighter),
            )
            acts = label(look="strong")
            acts.setMinimumWidth(acts.fontMetrics().horizontalAdvance("acts on 000"))
            skill.watch(
                lambda name: acts.setText(
                    f"acts on {command.value.new_rank(state, fighter, name)[0]}"
                )
            )
            usual = {"": f"{turns.usual_skill(fighter.weapon)}, by the weapon in hand"}
            return row(
                (paragraph(fighter.name), 2),
                (Combo(skill, usual | skills, f"{fighter.name} declares"), 3),
                acts,
            )

        able = [
            f
            for f in turns.in_order(state)
            if state.able(f) and (state.yet_to_act(f) or f.id == state.turn)
        ]
        return section("The skill that each acts on", column(*map(line, able), gap=4))

    def darkness(self, command: Bound[Darkness]) -> QWidget:
        uses: dict[Literal["empty", "jam", "other", "gain"], str] = {
            "empty": f"Empty a clip ({counted(PRICES['empty'], 'point')})",
            "jam": f"Jam a gun ({counted(PRICES['jam'], 'point')})",
            "other": "Something else",
            "gain": "Gain points",
        }
        whose = section("Whose", Combo(command.part(lambda v: v.victim), self.everyone, "Whose"))
        free = row(
            section("Points", stepper(command.part(lambda v: v.points), "Points", 1, 99)),
            (section("Note", TextField(command.part(lambda v: v.note), "What happens")), 1),
            gap=12,
        )
        on_gun = command.part(lambda v: v.use).derived(lambda use: use in ("empty", "jam"))
        return column(
            segments(command.part(lambda v: v.use), uses, numbered=True),
            shown_when(on_gun, bool, whose),
            shown_when(on_gun, lambda on: not on, free),
            gap=12,
        )

    def afflict(self, command: Bound[Afflict]) -> QWidget:
        wounds = wound_choices(self.state.rules)
        amounts = row(
            section("Shock", stepper(command.part(lambda v: v.shock), "Shock")),
            section("Stress", stepper(command.part(lambda v: v.stress), "Stress")),
            (section("Wound", Combo(command.part(lambda v: v.wound), wounds, "Wound")), 1),
            gap=12,
        )
        return column(
            section("Who suffers it", several(command.part(lambda v: v.victims), self.everyone)),
            amounts,
            hint("For a horror, a fall or a trap. No armour applies, and it takes no action."),
            gap=12,
        )
