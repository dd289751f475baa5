"""Lists the moves that a combatant can make under Violence, the likeliest first."""

from functools import partial

from gamemanager.gui.shell.context import Move, MoveKind, ReusedForm
from gamemanager.gui.systems.violence import forms
from gamemanager.rulesets.violence.combat.cover_and_range import last_range
from gamemanager.rulesets.violence.commands import aid, suppression
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.commands.suppression import Expose, Suppress
from gamemanager.rulesets.violence.model.state import ViolenceFight


class ViolenceMove(MoveKind):
    SHOOT = "move.shoot", "Shoot", "S"
    RELOAD = "move.reload", "Reload", "R"
    MELEE = "move.melee", "Melee", "M"
    SUPPRESS = "move.suppress", "Suppress", "U"
    CHECK = "move.check", "Check", "C"
    AID = "move.aid", "Aid", "H"
    THROW = "move.throw", "Throw", "T"
    EXPLOSION = "move.explosion", "Explosion", "T"
    BREAK_COVER = "move.break_cover", "Break cover", "X"


def available(state: ViolenceFight, me: int, aim: int) -> list[Move]:
    facts, foe = forms.FormFacts(state, state.fighters[me]), state.fighters[aim]
    own, guns = facts.has_its_own, facts.guns
    foes = tuple(f.id for f in state.fighters if f.side == foe.side and f.standing and f.id != me)
    moves = []
    if foe.id != me and (own or guns):
        gun = "" if own else next((g for g in guns if g.loaded), guns[0]).id
        shot = Shoot(me, foe.id, gun, area=foes, as_before=True)
        moves.append(Move(ViolenceMove.SHOOT, "Fire", shot, ReusedForm(forms.shoot, facts)))
    if guns:
        emptiest = max(guns, key=lambda gun: (not gun.loaded, gun.loaded < gun.gear.capacity))
        reload = Move(
            ViolenceMove.RELOAD, "Reload", Reload(me, emptiest.id), ReusedForm(forms.weapon, facts)
        )
        moves += [] if emptiest.loaded else [reload]
    if foe.id != me:
        moves.append(
            Move(ViolenceMove.MELEE, "Fight", Melee(me, foe.id), ReusedForm(forms.melee, facts))
        )
    if guns and foe.id != me:
        fire = Suppress(me, guns[0].id, foes, distance=last_range(state, me, foe.id) or "medium")
        moves.append(Move(ViolenceMove.SUPPRESS, "Open fire", fire, partial(forms.suppress, facts)))
    grenade = facts.grenades[0].id if facts.grenades else ""
    blast = Throw(me, grenade, ((foe.id, "kill"),) if foe.id != me else ())
    check, zones = (
        Move(ViolenceMove.CHECK, "Roll", Check(me), forms.check),
        partial(forms.throw, facts),
    )
    if grenade:
        moves += [Move(ViolenceMove.THROW, "Throw", blast, zones), check]
    else:
        moves += [check, Move(ViolenceMove.EXPLOSION, "Set it off", blast, zones)]
    patients, is_monster = aid.patients(state, facts.actor), facts.actor.record.kind == "monster"
    if patients and (patients[0].side == facts.actor.side or not is_monster):
        adjust, form = aid.with_medical_skill(facts.actor), partial(forms.give_aid, facts)
        first_aid = aid.ViolenceAid(me, adjust=adjust, target=patients[0].id)
        moves.append(Move(ViolenceMove.AID, "Roll", first_aid, form, hostile=False))
    if guns and emptiest.loaded:
        moves.append(reload)
    if suppression.firers_on(state, me):
        moves.append(Move(ViolenceMove.BREAK_COVER, "Roll", Expose(me)))
    return moves


def check(state: ViolenceFight) -> Move:
    """Returns the Check move for the only combatant in a roll made from a sheet."""
    return next(move for move in available(state, 0, 0) if isinstance(move.command, Check))


def solo(state: ViolenceFight) -> list[Move]:
    return [move for move in available(state, 0, 1) if move.kind is not ViolenceMove.EXPLOSION]
