"""Lists the moves that a combatant can make under 1001 Nights, the likeliest first."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.commands import Next
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Move, MoveKind
from gamemanager.gui.systems.nights.forms import RESERVES, NightsForms, needs
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import section
from gamemanager.rulesets.nights.combat import strikes
from gamemanager.rulesets.nights.combat.turns import Declare, HandOver
from gamemanager.rulesets.nights.commands import skill_actions
from gamemanager.rulesets.nights.commands.attacks import (
    Attack,
    AutoFire,
    Grenade,
    SuppressLocations,
)
from gamemanager.rulesets.nights.commands.gm_actions import Afflict, ChooseAmmunition, Darkness
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.display import shown_pools
from gamemanager.rulesets.nights.model import unusable_gear
from gamemanager.rulesets.nights.model.rules import Cover
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FAST,
    FightItem,
    NightsFight,
    NightsFighter,
)


class NightsMove(MoveKind):
    SKILL = "move.skill", "Skill", "K"
    AID = "move.aid", "Aid", "H"
    DEFEND = "move.defend", "Defend", "B"
    AIM = "move.aim", "Aim", "I"
    OVERWATCH = "move.overwatch", "Overwatch", "W"
    MOVE = "move.move", "Move", "M"
    GEAR = "move.gear", "Gear", "R"
    SPOT = "move.spot", "Spot", "S"
    DECLARE = "move.declare", "Declare", "L"
    DARKNESS = "move.darkness", "Darkness", "P"
    HARM = "move.harm", "Harm", "J"
    PUT_OUT_FIRE = "move.put_out_fire", "Put out fire", "T"
    BREAK_FREE = "move.break_free", "Break free", "X"
    CLEAR_THE_JAM = "move.clear_the_jam", "Clear the jam", "C"
    ATTACK = "move.attack", "Attack", "A"
    AUTO_FIRE = "move.auto_fire", "Auto-fire", "F"
    SUPPRESS = "move.suppress", "Suppress", "U"
    GRENADE = "move.grenade", "Grenade", "G"
    WHO_GOES_FIRST = "move.who_goes_first", "Who goes first", "Y"
    END_TURN = "move.end_turn", "End turn"
    AMMUNITION = "move.ammunition", "Ammunition"


RARE = (
    NightsMove.DEFEND,  # it is asked for when they are attacked
    NightsMove.SPOT,
    NightsMove.WHO_GOES_FIRST,
    NightsMove.DECLARE,
    NightsMove.DARKNESS,
    NightsMove.HARM,
)


def skill_roll(state: NightsFight, actor: int = 0, skill: str = "Observation") -> Move:
    form = NightsForms(state, state.fighters[actor]).skill
    return Move(NightsMove.SKILL, "Roll", skill_actions.SkillRoll(actor=actor, skill=skill), form)


def treatment(hurt_id: str, state: NightsFight) -> Move:
    patient, *others = state.fighters
    aid = skill_actions.Aid(actor=patient.id, target=patient.id, mends=hurt_id)
    able = [f for f in (*others, patient) if state.able(f)] or [patient]
    rolls = [replace(aid, actor=f.id).attempt(state) for f in able]
    rolls.sort(key=lambda roll: (roll.pool.desperate, -len(roll.pool.sides)))
    medics = {r.fighter.id: f"{r.fighter.name}, {shown_pools.in_words(r)}" for r in rolls}
    aid = replace(aid, actor=next(iter(medics)))

    def form(command: Bound[skill_actions.Aid]) -> QWidget:
        return section("Medic", Combo(command.part(lambda v: v.actor), medics, "Medic"))

    return Move(NightsMove.AID, "Roll", aid, form, hostile=False)


def solo(state: NightsFight) -> list[Move]:
    wanted = (
        NightsMove.ATTACK,
        NightsMove.AUTO_FIRE,
        NightsMove.GRENADE,
        NightsMove.SKILL,
        NightsMove.HARM,
        NightsMove.AMMUNITION,
    )
    return [move for move in available(state, 0, 1) if move.kind in wanted]


def available(state: NightsFight, actor: int, aim: int) -> list[Move]:
    me, foe = state.fighters[actor], state.fighters[aim]
    forms = NightsForms(state, me)
    left = me.actions if state.turn == actor else me.overwatch
    moves = (
        [Move(NightsMove.END_TURN, "Next turn", Next(), rolls=False)]
        if state.turn == actor and not left
        else []
    )
    moves += _troubles(state, me, forms)
    if foe is not me:
        moves += _attacks(
            state, me, state.fighters[me.held_by] if me.held_by is not None else foe, left, forms
        )
    moves += [
        Move(NightsMove.DEFEND, "Hold a Defend", Ready(actor, "defend"), rolls=False),
        Move(NightsMove.AIM, "Aim", Ready(actor, "aim"), rolls=False),
        Move(NightsMove.OVERWATCH, "Go on overwatch", Ready(actor, "overwatch"), rolls=False),
        Move(NightsMove.MOVE, "Do it", _stance(state, me), forms.reposition, rolls=False),
    ]
    actions = dict(_handling(me))
    gear = Move(
        NightsMove.GEAR, "Do it", next(iter(actions)), partial(forms.handle, actions), rolls=False
    )
    helpless = me.weapon.id in me.empty or (me.dropped and me.weapon is BARE_HANDS)
    moves.insert(int(state.turn == actor and not left) if helpless else len(moves), gear)
    if guns := [k for c in unusable_gear.lacking_ammunition(me.record) if (k := me.item(c.id))]:
        gun = me.weapon if me.weapon in guns else guns[0]
        moves.insert(0 if gun is me.weapon else len(moves), _ammunition(me, gun, forms))
    if not me.burning:
        moves += _dousing(state, me, forms)
    if patients := [f for f in state.fighters if not f.gone and needs(f)]:
        moves.append(
            Move(NightsMove.AID, "Roll", _aid(state, me, patients), forms.aid, hostile=False)
        )
    moves.append(skill_roll(state, actor))
    if hiders := [
        f for f in state.present if f.side != me.side and skill_actions.concealed(f, state)
    ]:
        spot = skill_actions.Spot(actor=actor, target=aim if foe in hiders else hiders[0].id)
        moves.append(Move(NightsMove.SPOT, "Roll", spot, forms.spot, hostile=False))
    if state.turn == actor and (tied := state.tied_with(me)):
        form = partial(forms.hand_over, {f.id: f.name for f in tied})
        moves.append(
            Move(NightsMove.WHO_GOES_FIRST, "Take them first", HandOver(tied[0].id), form, False)
        )
    # The GM's points are spent against the players.
    victim = min(
        (me, *state.present),
        key=lambda f: (not state.able(f) or f.weapon.melee or f.weapon.natural, not f.player),
    )
    moves += [
        Move(NightsMove.DECLARE, "Declare", Declare(), forms.declare, rolls=False),
        Move(
            NightsMove.DARKNESS, "Do it", Darkness("empty", victim.id), forms.darkness, rolls=False
        ),
        Move(NightsMove.HARM, "Deal it", Afflict((actor,)), forms.afflict),
    ]
    return [move._replace(rare=move.kind in RARE) for move in moves]


def _aid(state: NightsFight, me: NightsFighter, patients: list[NightsFighter]) -> skill_actions.Aid:
    patient = min(patients, key=lambda f: f.side != me.side)
    mends, dice = next(iter(needs(patient))), partial(me.sheet.dice, rules=state.rules)
    rally = mends in RESERVES and dice("Command") > dice("Medicurgy")
    return skill_actions.Aid(
        actor=me.id, target=patient.id, mends=mends, skill="Command" if rally else "Medicurgy"
    )


def _ammunition(me: NightsFighter, gun: FightItem, forms: NightsForms) -> Move:
    choice = ChooseAmmunition(me.id, gun.id, next(iter(gun.gear.base.permits), ""))
    return Move(
        NightsMove.AMMUNITION, "Load it", choice, partial(forms.ammunition, gun), rolls=False
    )


def _dousing(state: NightsFight, me: NightsFighter, forms: NightsForms) -> Iterator[Move]:
    if burning := [f for f in state.fighters if f.burning and not f.gone]:
        first = min(burning, key=lambda f: (f is not me, f.side != me.side))
        form = partial(forms.douse, {f.id: f.name for f in burning})
        yield Move(
            NightsMove.PUT_OUT_FIRE,
            "Roll",
            skill_actions.Douse(actor=me.id, patient=first.id),
            form,
        )


def _stance(state: NightsFight, me: NightsFighter) -> Reposition:
    return Reposition(
        me.id, "stand" if me.prone else "move", next(iter(state.rules.covers), Cover())
    )


def _troubles(state: NightsFight, me: NightsFighter, forms: NightsForms) -> Iterator[Move]:
    if me.held_by is not None:
        best = max(skill_actions.ESCAPES, key=lambda skill: me.sheet.dice(skill, state.rules))
        yield Move(
            NightsMove.BREAK_FREE,
            "Roll",
            skill_actions.BreakFree(actor=me.id, skill=best),
            forms.break_free,
        )
    if me.burning:
        yield from _dousing(state, me, forms)
    if me.weapon.id in me.jammed:
        yield Move(
            NightsMove.CLEAR_THE_JAM, "Roll", skill_actions.Unjam(actor=me.id, weapon=me.weapon.id)
        )


def _attacks(
    state: NightsFight, me: NightsFighter, foe: NightsFighter, left: int, forms: NightsForms
) -> Iterator[Move]:
    weapon = me.weapon if me.held_by is None else strikes.at_hand(me, state, any_form=True)
    attack = Attack(
        me.id,
        foe.id,
        weapon.id,
        "Close" if me.held_by is not None else "Short",
        left == FAST,
        as_before=me.held_by is None,
    )
    yield Move(NightsMove.ATTACK, "Attack", attack, forms.attack)
    if weapon.effects(state.rules).source_of("auto-fire"):
        yield Move(
            NightsMove.AUTO_FIRE,
            "Fire",
            AutoFire(me.id, weapon.id, (foe.id,), as_before=True),
            forms.auto_fire,
        )
        yield Move(
            NightsMove.SUPPRESS,
            "Open fire",
            SuppressLocations(me.id, weapon.id, (foe.id,)),
            forms.suppress,
            rolls=False,
        )
    if grenades := [item for item in me.has("weapon") if item.gear.base.form == "grenade"]:
        throw = Grenade(me.id, grenades[0].id, ((foe.id, "Close"),))
        yield Move(NightsMove.GRENADE, "Throw", throw, partial(forms.grenade, grenades))


def _handling(me: NightsFighter) -> Iterator[tuple[Handle, str]]:
    for item in sorted(me.kit, key=lambda item: item is not me.weapon):
        if item.id in me.dropped:
            yield Handle(me.id, "pick up", item.id), f"Pick up the {item.name}"
        elif item.id in me.empty or me.bursts.get(item.id):
            yield Handle(me.id, "reload", item.id), f"Reload the {item.name}"
    for item in (*me.has("weapon"), *me.has("shield")):
        if not (item.equipped or item.natural or item.gear.base.form == "grenade"):
            yield Handle(me.id, "draw", item.id), f"Draw the {item.name}"
    if shield := me.using("shield"):
        if me.passive_shield:
            yield Handle(me.id, "fend with", shield.id), "Use the shield actively"
        else:
            yield Handle(me.id, "hide behind", shield.id), "Hide behind the shield"
    yield Handle(me.id, "move"), "Move or switch on something"
    yield Handle(me.id, "work"), "Spend the turn on something else"
