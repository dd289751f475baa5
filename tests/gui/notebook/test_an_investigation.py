from PySide6.QtWidgets import QApplication

from gamemanager.core.records.record_types import (
    Character,
    Encounter,
    RandomRow,
    RandomTable,
    RosterEntry,
)
from tests.gui.notebook.reading import click_clue, click_words, point_at, shown, write
from tests.gui.players_screen.test_showing import seen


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
    library.type("- [ ] The crates are light %%and Vera was bribed%%")
    library.click("Read")
    point_at(library, "Vera Quill").click("Create: NPC")
    library.fill("Name", "Vera Stone")
    library.click("Linked from The vault")
    assert "Ask Vera Stone about" in shown(library)

    click_clue(library, 0)
    click_words(library, "Quay talk")
    click_words(library, "Ask")  # which puts the result away
    library.click("Show Torn note")
    assert "High tide is at nine." in seen(program)
    library.click("Start Brawl")
    program.fight.click("Begin")

    library.open("Journal", "Evening 1")
    told = library.rows("Entries")
    assert len(told) == 4
    for text, words in zip(
        told, ("crates are light", "gulls have left", "Torn note", "Brawl"), strict=True
    ):
        assert words in text
    library.click("Copy the players’ edition…")
    library.panel().click("Copy")
    edition = QApplication.clipboard().text()
    assert "crates are light" in edition and "Torn note" in edition
    assert not any(secret in edition for secret in ("bribed", "gulls", "Brawl", "The vault"))
