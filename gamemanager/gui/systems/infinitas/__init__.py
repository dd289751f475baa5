from gamemanager.app import library
from gamemanager.gui.system import SystemScreens
from gamemanager.gui.systems.infinitas import sheet, stage
from gamemanager.rulesets.infinitas import INFINITAS

SYSTEM = SystemScreens(
    INFINITAS,
    item_panel=sheet.item_panel,
    character_tab=sheet.tab,
    rerolls={
        "Infinitas profile": lambda context, who: library.fitted(
            context.campaign, INFINITAS, who, context.chance
        )
    },
    rule_pages=sheet.PAGES,
    solo_moves=sheet.solo,
    status=sheet.status,
    stage=stage.ContestPage,
    next_name="Roll the round",
)
