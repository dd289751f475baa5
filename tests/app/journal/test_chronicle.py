"""The journal writes itself, and its players' edition gives nothing away."""

from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.fight import aftermath
from gamemanager.app.journal import evenings
from gamemanager.app.journal.free_rolls import roll_or_note
from gamemanager.app.notebook.links import backlinks
from gamemanager.app.notebook.players_edition import players_edition
from gamemanager.core.combat.commands import Correct, End
from gamemanager.core.records.record_types import Page, ProgressClock
from gamemanager.core.value import document
from gamemanager.rulesets.infinitas.combat.commands import Kill
from gamemanager.rulesets.nights.model.rules import WoundDefinition
from gamemanager.rulesets.nights.model.sheet import SufferedWound
from tests.app.builders import enrol, prepare, run
from tests.support import record


def ambush(campaign):
    """Ann meets two hounds, while a Mi-Go hides."""
    enrol(campaign)
    encounter = prepare(campaign, "Ann", "Black Hound", "Black Hound", "Mi-Go")
    *open_, last = encounter.roster
    return run(campaign, encounter, roster=(*open_, replace(last, hidden=True)))


def texts(campaign):
    return [each.text for each in record(campaign, "Evening 1").entries]


def edition(campaign):
    return players_edition(campaign, record(campaign, "Evening 1"))


def test_a_fight_is_told_once_and_its_outcome_is_undone_with_its_aftermath(campaign):
    fight = ambush(campaign)
    for foe in fight.state.fighters[1:]:
        fight.do(Correct(foe.id, document(replace(foe, dead=True))))
    fight.do(End())
    aftermath.write_back(fight)
    aftermath.reopen(fight)
    assert len(texts(campaign)) == 1
    aftermath.write_back(fight)
    assert texts(campaign) == [
        "A fight begins. %%Pier%%\nAnn against Black Hound ×2.\n%%Unseen: Mi-Go.%%",
        "The party wins. %%Pier%%\nDead: Black Hound ×2.\n%%Dead, unseen: Mi-Go.%%",
    ]
    assert edition(campaign) == (
        "Evening 1\n\nDay 1, 08:00\n• A fight begins.\n  Ann against Black Hound ×2.\n"
        "• The party wins.\n  Dead: Black Hound ×2."
    )
    for name in ("Ann", "Pier"):
        assert [b.source.name for b in backlinks(campaign, record(campaign, name))] == ["Evening 1"]


@pytest.mark.parametrize(
    ("ruleset", "told"),
    [("nights", ["Dying: Bo.", "Dead: Cy."]), ("infinitas", ["Dead: Cy."])],
)
def test_only_the_dead_are_called_dead(campaign, ruleset, told):
    fatal = SufferedWound(wound=WoundDefinition(), dies_in=60)
    enrol(campaign)
    enrol(campaign, "Bo", body={"hurts": (fatal,)})
    enrol(campaign, "Cy", kind="npc")
    fight = run(campaign, prepare(campaign, "Ann", "Bo", "Cy", ruleset=ruleset))
    foe = fight.state.fighters[2]
    dead = Correct(foe.id, document(replace(foe, dead=True)))
    fight.do(Kill(foe.id, "Sam") if ruleset == "infinitas" else dead)
    fight.do(End())
    aftermath.write_back(fight)
    assert texts(campaign)[1].splitlines()[1:] == told


def test_a_discarded_fight_is_struck_out_until_it_is_reopened(campaign):
    fight = ambush(campaign)
    aftermath.discard(campaign, fight.row)
    assert (edition(campaign), backlinks(campaign, record(campaign, "Ann"))) == ("", [])
    aftermath.reopen(fight)
    assert "A fight begins." in edition(campaign)


def test_no_mixture_of_entries_puts_a_secret_in_the_players_edition(campaign):
    chance, clock = Random(3), ProgressClock(name="hush")
    campaign.commit("Add", [clock, Page(name="Plot", notes="hush")])
    seen = evenings.entry(campaign, "clue", "Seen", public=True)
    secrets = [
        roll_or_note(campaign, "hush", chance),
        roll_or_note(campaign, "d6: hush", chance),
        replace(seen, text="hush", struck=True),
        replace(seen, text="A %%hush\nhush%% door"),
        replace(seen, text="A gate %%hush"),
        replace(seen, text="hush", category="clock", records=(clock.id,)),
    ]
    recaps = ("Told %%hush%%", "Told\n\n![[Plot]]", "Told\n\n> [!secret]\n> hush", "Told %% hush")
    for _ in range(40):
        entries = [*chance.sample(secrets, 4), seen]
        chance.shuffle(entries)
        evening = replace(
            record(campaign, "Evening 1"),
            name="First %%hush%%",
            notes=chance.choice(recaps),
            markdown=True,
            entries=tuple(entries),
        )
        text = players_edition(campaign, evening)
        assert text.startswith("First\n\nTold\n") and "• Seen" in text and "hush" not in text
