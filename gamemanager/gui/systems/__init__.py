"""Each rule system's screens, in the order that they are shown."""

from gamemanager.gui.systems import nights, violence

SYSTEMS = (violence.SYSTEM, nights.SYSTEM)
