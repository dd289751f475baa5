"""A monster is never Critically Injured."""

from msgspec.structs import replace

from gamemanager.core.combat.commands import End
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.time.game_time import DAY
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.rulesets.violence.scripted_fight import COMBAT, RULES, ScriptedFight, monster

HOUND = monster("Black Hound")


def badges(fight):
    return [badge.text for badge in COMBAT.standings(fight.state)[0].badges]


def test_one_that_lives_through_the_roll_stays_down():
    fight = ScriptedFight(HOUND).correct(0, down=True).do(End(), "d20 15")
    assert "Critically" not in fight.log and "stays Down" in fight.log
    assert (fight[0].sheet.dying, badges(fight)) == (False, ["Down"])


def test_one_that_does_not_is_destroyed():
    fight = ScriptedFight(HOUND).correct(0, down=True).do(End(), "d20 16")
    assert "is destroyed" in fight.log and badges(fight) == ["Destroyed"]


def test_one_that_an_earlier_release_marked_as_dying_is_not():
    marked = SHEET.put(HOUND, replace(SHEET.of(HOUND), dying=True))
    summary = VIOLENCE.summary(marked, lambda: RULES)
    assert (summary.badges, summary.warnings, summary.wounds) == ((), (), ())
    assert not VIOLENCE.pass_time(marked, ElapsedTime(DAY), RULES, ()).perils
    assert ScriptedFight(marked)[0].standing
    assert badges(ScriptedFight(HOUND).correct(0, down=True, sheet=SHEET.of(marked))) == ["Down"]
