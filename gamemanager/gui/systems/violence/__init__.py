"""Gathers the sheets, moves and rule pages of Violence."""

from collections.abc import Callable
from functools import partial

from gamemanager.app.library import record_edits
from gamemanager.core.records.record_types import Character
from gamemanager.gui.actions.task_move import GoalMove
from gamemanager.gui.shell.context import Context, SystemScreens
from gamemanager.gui.shell.making_plan import MakingPlan
from gamemanager.gui.systems.violence import (
    correct_form,
    experiences,
    gear,
    moves,
    rule_pages,
    sheet,
)
from gamemanager.gui.systems.violence.play_sheet import PLAYER_SCREENS
from gamemanager.rulesets.violence import VIOLENCE, random_agents
from gamemanager.rulesets.violence.combat import rolls, turns


def _reroll(
    part: Callable[[random_agents.AgentRoller, Character], Character],
    context: Context,
    agent: Character,
) -> Character:
    catalogue = record_edits.catalogue(context.campaign)
    return part(
        random_agents.AgentRoller(context.rules(VIOLENCE), catalogue, context.chance), agent
    )


def _making(context: Context) -> MakingPlan:
    from gamemanager.gui.systems.violence.making_steps import plan  # not needed to start

    return plan(context)


SYSTEM = SystemScreens(
    VIOLENCE,
    player=PLAYER_SCREENS,
    item_panel=gear.panel,
    character_tab=sheet.tab,
    rerolls={name: partial(_reroll, part) for name, part in random_agents.PARTS.items()},
    age_band=lambda context, age: random_agents.band_by_age(age, context.rules(VIOLENCE)).name,
    debrief=experiences.DEBRIEF,
    making=_making,
    rule_pages=rule_pages.PAGES,
    moves=moves.available,
    skill_move=sheet.skill_move,
    sheet_moves=moves.solo,
    move_kinds=(*moves.ViolenceMove, *GoalMove),
    units=(rolls.ADVANTAGE, rolls.DISADVANTAGE),
    status=correct_form.panel,
    reorder=turns.ViolenceReorder,
)
