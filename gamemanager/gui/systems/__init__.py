"""Lists each rule system's screens, in the order that they are shown."""

from gamemanager.gui.systems import infinitas, nights, violence

SYSTEMS = (violence.SYSTEM, nights.SYSTEM, infinitas.SYSTEM)
