"""Keeping fighters as they were for the length of a moment that several of them share.

Stress and wounds go onto a sheet as soon as they are dealt, so the GM sees and can correct them.
The fight's `Tie` keeps the sheet as it was, and every roll is made from that until the moment ends.
"""

from collections.abc import Callable

from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.sheet import NightsSheet
from gamemanager.rulesets.nights.model.state import (
    Consequence,
    Exposure,
    NightsFight,
    NightsFighter,
    NightsScene,
    Tie,
)


def _tie(state: NightsFight) -> Tie:
    """Return the tie under way. It is first stored when something has to wait for its end."""
    assert state.turn is not None
    return state.tie or Tie(state.fighters[state.turn].rank)


def change_sheet(
    scene: NightsScene,
    who: int,
    change: Callable[[NightsSheet], NightsSheet],
    delayed: bool = False,
) -> None:
    """Change a sheet. A `delayed` change has no effect on any roll until the moment ends."""
    state = scene.state
    fighter, tie = state.fighters[who], state.tie
    if tie and who in tie.sheets:
        if not delayed:
            scene.state = replace(
                scene.state, tie=replace(tie, sheets=tie.sheets | {who: change(tie.sheets[who])})
            )
    elif delayed:
        tie = _tie(state)
        scene.state = replace(
            scene.state, tie=replace(tie, sheets=tie.sheets | {who: fighter.sheet})
        )
    scene.put(replace(fighter, sheet=change(fighter.sheet)))


def await_the_rest(scene: NightsScene, who: int) -> None:
    """Make the fight's result wait for any who act at the same moment, and have yet to."""
    if scene.state.in_tie(scene[who]) and scene.state.tied_with(scene[who]):
        scene.state = replace(scene.state, tie=_tie(scene.state))


def delay(scene: NightsScene, consequence: Consequence) -> None:
    tie = _tie(scene.state)
    scene.state = replace(
        scene.state, tie=replace(tie, consequences=(*tie.consequences, consequence))
    )


def keep_stance(scene: NightsScene, was: NightsFighter) -> None:
    """Record where a fighter stood before moving, which is where a tie's attacks find them."""
    if scene.state.in_tie(was) and was.id not in (tie := _tie(scene.state)).stances:
        stance = Exposure(was.prone, was.cover, was.peeking, was.passive_shield, was.smoke)
        scene.state = replace(scene.state, tie=replace(tie, stances=tie.stances | {was.id: stance}))


def corrected(scene: NightsScene, was: NightsFighter) -> None:
    """Make whatever the GM has corrected hold at once, and leave the rest waiting."""
    tie, now = scene.state.tie, scene[was.id]
    if not tie:
        return
    if (now.prone, now.cover, now.smoke) != (was.prone, was.cover, was.smoke):
        stances = {who: stance for who, stance in tie.stances.items() if who != was.id}
        tie = replace(tie, stances=stances)
    if kept := tie.sheets.get(was.id):
        old, new = was.sheet, now.sheet
        waiting = {hurt.id for hurt in old.hurts} - {hurt.id for hurt in kept.hurts}
        kept = replace(
            new,
            hurts=tuple(hurt for hurt in new.hurts if hurt.id not in waiting),
            resilience=kept.resilience if new.resilience == old.resilience else new.resilience,
            fortitude=kept.fortitude if new.fortitude == old.fortitude else new.fortitude,
        )
        tie = replace(tie, sheets=tie.sheets | {was.id: kept})
    scene.state = replace(scene.state, tie=tie)
