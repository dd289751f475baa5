from gamemanager.core.records.record_types import (
    Character,
    Encounter,
    RandomRow,
    RandomTable,
    RosterEntry,
)
from gamemanager.core.value import replace
from tests.gui.notebook.reading import (
    click_clue,
    click_words,
    journal,
    point_at,
    popover,
    read,
    shown,
    view,
    write,
)
from tests.gui.window_driver import settle

FILLER = "".join(f"Paragraph {n} of the filler.\n\n" for n in range(150))


def test_one_click_starts_a_pages_fight_and_then_resumes_it(program, library):
    wolf = Character(name="Dock wolf", kind="npc")
    roster = (RosterEntry(record=wolf.id, side="Opposition", count=2),)
    program.campaign.commit(
        "Add", [wolf, Encounter(name="Cold", ruleset="violence", roster=roster)]
    )
    read(program, "Store", "Then: ![[Cold]]")
    assert "2 × Dock wolf" in library.text()
    library.click("Start Cold")
    fights = library.window.fights.by_fight
    (started,) = fights
    program.fight.window.close()
    library.click("Resume Cold")
    assert list(fights) == [started]


def test_one_click_shows_a_pages_handout(program, library):
    write(program, "Torn page", "The tide is at nine. %%A lie.%%", template="handout")
    read(program, "Store", "![[Torn page]]")
    library.click("Show Torn page")
    assert program.record("Torn page").shown
    assert "Shown" in library.text()
    assert "shown" in library.row("Records", "Torn page")


def test_one_click_rolls_a_pages_table(program, library):
    table = RandomTable(name="Quay talk", rows=(RandomRow(text="The gulls have left."),))
    program.campaign.commit("Add", [table])
    read(program, "Store", "He has heard [[Quay talk]].")
    click_words(library, "Quay talk")
    assert "The gulls have left." in popover(library).text()
    assert "The gulls have left." in journal(program)[-1][1]


def test_one_click_makes_a_page_of_a_link_to_nothing(program, library):
    read(program, "Store", "Go to [[Pier 99]].", folder="Case")
    click_words(library, "Pier 99")
    assert program.record("Pier 99").folder == "Case"
    assert (library.value("Name"), library.value("Edit")) == ("Pier 99", True)
    library.type("Wet planks.")
    library.click("Back")
    assert program.record("Pier 99").notes == "Wet planks."
    assert library.value("Name") == "Store"


def test_a_link_to_nothing_offers_an_npc_whose_page_links_back(program, library):
    read(program, "Store", "Ask [[Tomas Quill]].")
    point_at(library, "Tomas Quill").click("Create: NPC")
    assert program.record("Tomas Quill").kind == "npc"
    library.click("Linked from Store")
    assert library.value("Name") == "Store"


def test_a_link_previews_and_opens_its_heading_and_back_returns_to_the_place(program, library):
    write(program, "Pier", f"{FILLER}## The crane\n\nIt is rusty.\n\n{FILLER}")
    read(program, "Store", f"{FILLER}See [[Pier#The crane|the hoist]].")
    bar = view(library).verticalScrollBar()
    bar.setValue(left_at := bar.maximum())
    preview = point_at(library, "the hoist").find("Preview of Pier", kind=object)
    assert preview.toPlainText().split()[:5] == ["The", "crane", "It", "is", "rusty."]
    click_words(library, "the hoist")
    reader = view(library)
    assert 0 <= reader.cursorRect(reader.document().find("The crane")).top() < 40
    assert library.all("Linked from Store")
    library.press("Alt+Left")
    assert view(library).verticalScrollBar().value() == left_at > 0


def test_a_clue_is_ticked_dated_and_journalled_in_one_step(program, library):
    read(program, "Store", f"{FILLER}- [ ] Pages are cut %%by Reyk%%\n- [ ] Light crates\n")
    before, bar = journal(program), view(library).verticalScrollBar()
    bar.setValue(place := bar.maximum())
    click_clue(library, 0)
    assert "found Day 1" in shown(library)
    assert journal(program) == [*before, ("clue", "Found: Pages are cut", True)]
    assert "1/2" in library.row("Records", "Store")
    assert bar.value() == place > 0
    library.press("Ctrl+Z")
    assert "found" not in shown(library)
    assert journal(program) == before


def test_unticking_takes_the_clue_out_of_the_journal_and_a_secret_one_is_private(program, library):
    read(program, "Store", "> [!secret]\n> - [ ] Reyk is dead\n")
    before = journal(program)
    click_clue(library, 0)
    assert journal(program) == [*before, ("clue", "Found: Reyk is dead", False)]
    click_clue(library, 0)
    assert journal(program) == before


def test_the_clues_view_lists_what_is_and_is_not_found(program, library):
    write(program, "A store", "Prose.\n\n- [x] Cut pages\n- [ ] Light crates\n")
    library.open("Notebook", "Clues")
    assert "A store · 1 of 2 found" in shown(library)
    library.click("Not found")
    assert "Cut pages" not in shown(library)
    click_clue(library, 0)
    assert "[x] Light crates" in program.record("A store").notes
    assert "Light crates" in shown(library)  # it stays under the pointer


def test_dice_roll_in_view_and_into_the_journal(program, library):
    read(program, "Store", "It takes 1d4 hours.")
    program.dice.load("d4 3")
    click_words(library, "1d4")
    assert popover(library).text() == "1d4: [3]"
    assert ("roll", "1d4: [3]", False) in journal(program)


def test_embeds_show_in_place_follow_changes_and_stop_at_a_circle(program, library):
    reyk = Character(name="Old Quill", kind="npc")
    program.campaign.commit("Add", [reyk])
    write(program, "Pier", "Top.\n\n## Crane\n\nRusty.\n\n![[Store]]\n\n## Shed\n\nLocked.")
    read(program, "Store", "![[Pier#Crane]]\n\n![[Old Quill]]\n\n![[Pier#Nowhere]]")
    text = shown(library)
    assert "Rusty." in text and "Locked." not in text and "Top." not in text
    assert "“Store” embeds itself" in text and "no part called “Nowhere”" in text
    assert "Dead" not in library.text()
    program.campaign.commit("Edit", [replace(reyk, dead=True)])
    settle()
    assert "Dead" in library.text()


def test_an_encounter_block_becomes_an_encounter(program, library):
    program.campaign.commit("Add", [Character(name="Dock wolf", kind="npc")])
    read(program, "Store", "```encounter\nname: Pack\ncreatures:\n- 2: Dock wolf\n- Yeti\n```")
    assert "Not in the library: Yeti" in library.text()
    library.click("Make an encounter")
    assert program.record("Pack").roster[-1].count == 2
    assert library.banner() == "Left out: Yeti."
    assert library.all("Start Pack")


def test_the_keyboard_reaches_clues_links_and_buttons(program, library):
    write(program, "Note", "Words.", template="handout")
    read(program, "Store", "- [ ] Cut pages\n\n[[Note]]\n\n![[Note]]")
    library.press("Ctrl+E", "Ctrl+E", "Tab", "Space")
    assert "[x] Cut" in program.record("Store").notes
    library.press("Tab")
    assert view(library).focused_spot().text == "Note"
    library.press("Tab")
    assert library.focus() == "Show Note"


def test_html_stays_text_and_a_page_past_the_limits_says_so(program, library):
    read(program, "Store", '<img src="x.png"> <b>bold</b>')
    assert '<img src="x.png"> <b>bold</b>' in shown(library)
    read(program, "Deep", "> " * 30 + "x")
    assert "at most 20 deep" in shown(library)


def test_a_callout_folds_and_unfolds(program, library):
    read(program, "Store", "> [!tip]- Spoiler\n> The butler.")
    assert "butler" not in shown(library)
    click_words(library, "Spoiler")
    assert "butler" in shown(library)
