from random import Random

import pytest

from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import roster
from gamemanager.core.records.record_types import Encounter
from tests.support import record


@pytest.fixture
def fight(example):
    """Zoë (0), untrained with a revolver; the foreman (1); and three Black Hounds (2 to 4)."""
    encounter = Encounter(name="Pier", ruleset="violence")
    for name, count in (("Zoë Marsh", 1), ("Dock foreman", 1), ("Black Hound", 3)):
        encounter = roster.add(encounter, record(example, name), count)
    example.commit("Prepare", [encounter])
    return LiveFight(example, start(example, encounter), Random(1))


@pytest.fixture
def restart(reopen):
    return lambda fight: LiveFight(reopen(fight.campaign), fight.row.id, Random(1))
