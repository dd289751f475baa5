"""Seeded random clicks and keys raise nothing, and leave undo exact. The benchmarks run it long."""

import pytest

from tests.gui.random_user import LEFT_ALONE, SLOW, RandomUser

FIGHTS = ("Cold Storage", "The Spice Dock", "Over the Rooftops")


@pytest.mark.parametrize("encounter", FIGHTS)
def test_random_input_across_the_windows(program, library, encounter):
    library.open("Encounters", encounter)
    library.click("Start the fight")
    assert RandomUser(program, encounter, LEFT_ALONE + SLOW).play(150) > 0
