"""Gathers the sheets, moves and rule pages of 1001 Nights."""

from gamemanager.app.library import record_edits
from gamemanager.gui.actions.task_move import GoalMove
from gamemanager.gui.shell.context import Context, SystemScreens
from gamemanager.gui.shell.making_plan import MakingPlan
from gamemanager.gui.systems.nights import (
    correct_form,
    gear_builder,
    moves,
    rule_pages,
    sheet,
    spending,
)
from gamemanager.gui.systems.nights.play_sheet import PLAYER_SCREENS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.combat import turns
from gamemanager.rulesets.nights.display import tracker


def _making(context: Context) -> MakingPlan:
    from gamemanager.gui.systems.nights.making_steps import plan  # not needed to start

    return plan(context)


SYSTEM = SystemScreens(
    NIGHTS,
    player=PLAYER_SCREENS,
    item_panel=gear_builder.panel,
    character_tab=sheet.tab,
    rerolls={
        "1001 Nights profile": lambda context, who: record_edits.fitted(
            context.campaign, NIGHTS, who, context.chance
        )
    },
    making=_making,
    rule_pages=rule_pages.PAGES,
    moves=moves.available,
    status=correct_form.panel,
    treatment=moves.treatment,
    reorder=turns.NightsReorder,
    skill_move=lambda skill, state: moves.skill_roll(state, skill=skill),
    sheet_moves=moves.solo,
    move_kinds=(*moves.NightsMove, *GoalMove),
    turn_line=tracker.turn_line,
    prompt_page=spending.SpendPage,
)
