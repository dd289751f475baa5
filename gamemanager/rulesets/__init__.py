"""Lists the rule systems, in the order that they are shown."""

from typing import Any

from gamemanager.core.ruleset import Ruleset
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence import VIOLENCE

RULESETS: tuple[Ruleset[Any], ...] = (VIOLENCE, NIGHTS, INFINITAS)
