from gamemanager.core.records.record_types import (
    Character,
    Encounter,
    RandomRow,
    RandomTable,
    RosterEntry,
)
from tests.gui.notebook.reading import click_clue, click_words, journal, point_at, shown, write


def test_a_scene_is_written_played_and_found_in_the_journal(program, library):
    sides = {
        "Agents": Character(name="Ida", kind="agent"),
        "Foes": Character(name="Bo", kind="npc"),
    }
    roster = tuple(RosterEntry(record=who.id, side=side) for side, who in sides.items())
    brawl = Encounter(name="Brawl", ruleset="violence", roster=roster)
    talk = RandomTable(name="Quay talk", rows=(RandomRow(text="The gulls have left."),))
    program.campaign.commit("Add", [*sides.values(), brawl, talk])
    write(program, "Torn note", "High tide is at nine.", template="handout")

    library.open("Notebook")
    library.pick("New", "Scene")
    library.type("The vault\n")
    library.press("Ctrl+A")
    library.type("Ask [[Vera Quill]] about [[Quay talk]].\n\n![[Torn note]] ![[Brawl]]\n\n")
    library.type("- [ ] The crates are light")
    library.click("Read")
    point_at(library, "Vera Quill").click("Create: NPC")
    library.fill("Name", "Vera Stone")
    library.click("Linked from The vault")
    assert "Ask Vera Stone about" in shown(library)

    click_clue(library, 0)
    click_words(library, "Quay talk")
    click_words(library, "Ask")  # which puts the result away
    library.click("Show Torn note")
    library.click("Start Brawl")
    program.fight.click("Begin")

    entries = journal(program)[-4:]
    assert [category for category, _, _ in entries] == ["clue", "table", "handout", "fight"]
    for (_, text, _), words in zip(
        entries, ("crates are light", "gulls have left", "Torn note", "Brawl"), strict=True
    ):
        assert words in text
