"""The moves that a combatant can make under Violence, and their forms."""

from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.core.text import dotted
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.pickers import several, target, zones
from gamemanager.gui.system import Move
from gamemanager.gui.widgets.basics import hint
from gamemanager.gui.widgets.choices import Combo, segments, toggle
from gamemanager.gui.widgets.fields import TextField, stepper
from gamemanager.gui.widgets.layout import Part, Rebuilt, column, flow, row, section, shown_when
from gamemanager.rulesets.violence import historical, melee, suppression, tracker
from gamemanager.rulesets.violence.checks import Check
from gamemanager.rulesets.violence.explosives import Throw
from gamemanager.rulesets.violence.melee import Melee
from gamemanager.rulesets.violence.shooting import Reload, Shoot
from gamemanager.rulesets.violence.state import Arm, Fighter, Violence
from gamemanager.rulesets.violence.suppression import Expose, Suppress

MOST_SHOTS = 100
DISTANCES = {"close": "Close", "medium": "Medium", "long": "Long"}

KEYS = {
    "Shoot": "S",
    "Reload": "R",
    "Melee": "M",
    "Suppress": "U",
    "Check": "C",
    "Throw": "T",
    "Explosion": "T",
    "Break cover": "X",
}


def available(state: Violence, actor: int, aim: int) -> list[Move]:
    return _Moves(state, state.fighters[actor]).against(state.fighters[aim])


def check(state: Violence) -> Move:
    """For the one combatant in a roll made from a sheet."""
    return next(move for move in available(state, 0, 0) if isinstance(move.command, Check))


def solo(state: Violence) -> list[Move]:
    return [move for move in available(state, 0, 1) if move.name != "Explosion"]


class _Moves:
    def __init__(self, state: Violence, actor: Fighter) -> None:
        self._state, self._actor = state, actor
        self._guns = actor.arms_for(state.rules, "gun")
        self._grenades = actor.arms_for(state.rules, "explosive", "smoke")
        self._others = {f.id: f.name for f in state.fighters if not f.gone and f.id != actor.id}

    def against(self, foe: Fighter) -> list[Move]:
        me, block, guns = self._actor.id, self._actor.block, self._guns
        own = bool(block and block.shoots == "own")
        foes = tuple(
            f.id for f in self._state.fighters if f.side == foe.side and f.standing and f.id != me
        )
        moves = []
        if foe.id != me and (own or guns):
            gun = "" if own else next((g for g in guns if g.loaded), guns[0]).id
            moves.append(Move("Shoot", "Fire", Shoot(me, foe.id, gun, area=foes), self._shoot))
        if guns:
            emptiest = max(guns, key=lambda gun: (not gun.loaded, gun.loaded < gun.gear.capacity))
            reload = Move("Reload", "Reload", Reload(me, emptiest.id), self._weapon)
            moves += [reload] * (not emptiest.loaded)
        if foe.id != me:
            moves.append(Move("Melee", "Fight", Melee(me, foe.id), self._melee))
        if guns and foe.id != me:
            moves.append(
                Move("Suppress", "Open fire", Suppress(me, guns[0].id, foes), self._suppress)
            )
        grenade = self._grenades[0].id if self._grenades else ""
        blast = Throw(me, grenade, ((foe.id, "kill"),) * (foe.id != me))
        check = Move("Check", "Roll", Check(me), self._check)
        if grenade:
            moves += [Move("Throw", "Throw", blast, self._throw), check]
        else:
            moves += [check, Move("Explosion", "Set it off", blast, self._throw)]
        if guns and emptiest.loaded:
            moves.append(reload)
        if suppression.firers_on(self._state, me):
            moves.append(Move("Break cover", "Roll", Expose(me)))
        return moves

    def _named(self, arms: list[Arm]) -> dict[str, str]:
        return {arm.id: tracker.arm_line(arm, self._state.rules) for arm in arms}

    def _weapon(self, command: Bound[Any]) -> QWidget:
        own = {"": "Its own weapon"} if command.value.weapon == "" else {}
        return section("Weapon", Combo(command["weapon"], own | self._named(self._guns), "Weapon"))

    def _distance(self, command: Bound[Any]) -> QWidget:
        def matters(weapon: str) -> bool:
            gun = self._actor.arm(weapon)
            return bool(
                gun
                and not historical.in_use(self._state)
                and self._state.rules.gear_class(gun.gear.kind).check_at
            )

        return shown_when(
            command["weapon"], matters, section("Range", segments(command["distance"], DISTANCES))
        )

    def _shoot(self, command: Bound[Shoot]) -> QWidget:
        block = self._actor.block
        shots = section("Shots", stepper(command["shots"], "Shots", 1, MOST_SHOTS))
        area = (
            section("Also suppressed", several(command["area"], self._others))
            if block and block.suppresses_as
            else None
        )
        top = row((target(command, self._others), 1), (self._weapon(command), 1), shots, gap=12)
        return column(top, self._distance(command), area, gap=16)

    def _suppress(self, command: Bound[Suppress]) -> QWidget:
        double = section(
            "Ammunition", flow(toggle(command["double"], "Double, to count as two", ""))
        )
        return column(
            row((self._weapon(command), 1), (double, 1), gap=12),
            self._distance(command),
            section("Under fire", several(command["targets"], self._others)),
            gap=16,
        )

    def _melee(self, command: Bound[Melee]) -> QWidget:
        def corners(now: Bound[Melee]) -> QWidget | None:
            pair = now.value.pair(self._state)
            parts = [
                part for n, fighter in enumerate(pair) if (part := self._corner(now, n, fighter))
            ]
            return row(*parts, gap=12) if parts else None

        return column(
            target(command, self._others), Rebuilt(command, corners, lambda m: m.target), gap=16
        )

    def _corner(self, command: Bound[Melee], side: int, fighter: Fighter) -> Part:
        rules = self._state.rules
        if fighter.block:
            if not fighter.block.per_assistant:
                return None
            assisting = stepper(command["assistants"][side], "Assisting", 0, 20)
            return section(f"Assisting {fighter.name}", assisting), 1
        best = melee.best_weapon(fighter, rules)
        chosen = command["weapons"][side].via(
            lambda weapon: (best.id if best else "") if weapon is None else weapon,
            lambda _, weapon: weapon,
        )
        options = self._named(fighter.arms_for(rules, "melee")) | {"": "Unarmed"}
        return section(f"{fighter.name} uses", Combo(chosen, options, f"{fighter.name} uses")), 1

    def _throw(self, command: Bound[Throw]) -> QWidget:
        bands = {
            k: z.name.removesuffix(" zone") for k, z in self._state.rules.figures.zones.items()
        }
        foes_first = sorted(self._state.fighters, key=lambda f: f.side == self._actor.side)
        names = {f.id: dotted(f.name, f.side) for f in foes_first if not f.gone}
        kinds = self._named(self._grenades) | {"": "Something else explodes"}
        return column(
            section("Explosive", Combo(command["weapon"], kinds, "Explosive"))
            if self._grenades
            else hint("For a bomb, a trap or a fuel tank. No grenade is carried."),
            section("Zones", zones(command["zones"], names, bands)),
            gap=16,
        )

    def _check(self, command: Bound[Check]) -> QWidget:
        what = section("Attempt", TextField(command["what"], "Such as “Pick the lock”"))
        return row(
            (what, 1),
            section("Difficulty", stepper(command["difficulty"], "Difficulty", 0, 40)),
            gap=12,
        )
