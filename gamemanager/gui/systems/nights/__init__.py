from gamemanager.gui.system import System
from gamemanager.gui.systems.nights import builder
from gamemanager.rulesets.nights import NIGHTS

SYSTEM = System(NIGHTS, item_panel=builder.panel)
