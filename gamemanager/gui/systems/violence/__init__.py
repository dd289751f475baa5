from collections.abc import Callable
from functools import partial

from gamemanager.app import library
from gamemanager.core.records import Character
from gamemanager.gui.system import Context, SystemScreens
from gamemanager.gui.systems.violence import experiences, gear, moves, sheet, status, tables
from gamemanager.rulesets.violence import VIOLENCE, agents, rolls, turns


def _reroll(
    part: Callable[[agents.AgentRoller, Character], Character], context: Context, agent: Character
) -> Character:
    catalogue = library.catalogue(context.campaign)
    return part(agents.AgentRoller(context.rules(VIOLENCE), catalogue, context.chance), agent)


SYSTEM = SystemScreens(
    VIOLENCE,
    item_panel=gear.panel,
    character_tab=sheet.tab,
    rerolls={name: partial(_reroll, part) for name, part in agents.PARTS.items()},
    age_band=lambda context, age: agents.band_by_age(age, context.rules(VIOLENCE)).name,
    debrief=experiences.DEBRIEF,
    rule_pages=tables.PAGES,
    moves=moves.available,
    solo_moves=moves.solo,
    keys=moves.KEYS,
    units=(rolls.ADVANTAGE, rolls.DISADVANTAGE),
    status=status.panel,
    reorder=turns.ViolenceReorder,
)
