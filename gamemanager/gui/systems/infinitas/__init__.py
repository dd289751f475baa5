"""Gathers the sheets, moves and rule pages of Infinitas."""

from gamemanager.app.library import record_edits
from gamemanager.gui.shell.context import Context, SystemScreens
from gamemanager.gui.shell.making_plan import MakingPlan
from gamemanager.gui.systems.infinitas import contest_page, sheet
from gamemanager.gui.systems.infinitas.play_sheet import PLAYER_SCREENS
from gamemanager.rulesets.infinitas import INFINITAS


def _making(context: Context) -> MakingPlan:
    from gamemanager.gui.systems.infinitas.making_steps import plan  # not needed to start

    return plan(context)


SYSTEM = SystemScreens(
    INFINITAS,
    player=PLAYER_SCREENS,
    item_panel=sheet.item_panel,
    character_tab=sheet.tab,
    rerolls={
        "Infinitas profile": lambda context, who: record_edits.fitted(
            context.campaign, INFINITAS, who, context.chance
        )
    },
    making=_making,
    rule_pages=sheet.PAGES,
    skill_move=sheet.skill_move,
    sheet_moves=sheet.solo,
    status=sheet.status,
    round_page=contest_page.ContestPage,
    next_name="Roll the round",
)
