"""Choosing a side's level of play in the rehearsal window."""

from tests.gui.fight.test_rehearsal import finished, rehearse, short_runs, until  # noqa: F401


def test_each_level_is_stated_and_one_side_can_be_made_careful(program, library, until):  # noqa: F811
    panel = rehearse(library)
    until(finished(panel))
    assert "Reckless: They attack" in panel.text() and "Careful: They also" in panel.text()
    panel.click("Careful", nth=0)
    panel.click("Rehearse again")
    until(finished(panel))
    assert "Agents: Careful" in panel.text() and "Opposition: Careful" not in panel.text()


def test_infinitas_has_no_levels(program, library, until):  # noqa: F811
    panel = rehearse(library, "Over the Rooftops")
    until(finished(panel))
    assert "Everyone rolls every round" in panel.text() and not panel.all("Careful")
