"""1001 Nights, Doctor Weather's combat variant for Coriolis."""

from gamemanager.core.records import Slot
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import Value
from gamemanager.rulesets.nights import describe
from gamemanager.rulesets.nights.rules import Rules

NIGHTS = Ruleset(
    key="nights",
    name="1001 Nights",
    author="Doctor Weather",
    rules=Rules,
    sheet=Slot("nights", Value),
    summary=describe.summary,
    facts=describe.facts,
)
