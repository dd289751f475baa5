from gamemanager.app import library
from gamemanager.gui.system import SystemScreens
from gamemanager.gui.systems.nights import builder, moves, sheet, spending, status, tables
from gamemanager.rulesets.nights import NIGHTS, tracker, turns

SYSTEM = SystemScreens(
    NIGHTS,
    item_panel=builder.panel,
    character_tab=sheet.tab,
    rerolls={
        "1001 Nights profile": lambda context, who: library.fitted(
            context.campaign, NIGHTS, who, context.chance
        )
    },
    rule_pages=tables.PAGES,
    moves=moves.available,
    status=status.panel,
    treatment=moves.treatment,
    reorder=turns.NightsReorder,
    solo_moves=moves.solo,
    keys=moves.KEYS,
    turn_line=tracker.turn_line,
    prompt_stage=spending.SpendPage,
)
