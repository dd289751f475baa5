"""The editor's commands and keys, on text in which ‹ and › stand round the selection."""

from functools import partial
from random import Random

import pytest

from gamemanager.core.markdown import notes, tree
from gamemanager.core.markdown.parser import parse
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.record_types import Character
from gamemanager.gui.notebook.editing import line_keys, pipe_tables
from gamemanager.gui.notebook.editing.commands import COMMANDS_BY_KEY
from gamemanager.gui.notebook.editing.qt_positions import index_at, qt_position
from gamemanager.gui.notebook.editing.selected_text import SelectedText

DO = {command.title: command.change for command in COMMANDS_BY_KEY.values()} | {
    "Enter": line_keys.after_enter,
    "Tab": partial(line_keys.after_tab, forward=True),
    "Shift+Tab": partial(line_keys.after_tab, forward=False),
}
TABLE = "| a | b |\n| --- | --- |\n"


def after(command, shown):
    text = shown.replace("‹", "").replace("›", "")
    new = DO[command](SelectedText(text, shown.index("‹"), shown.index("›") - 1))
    return new and f"{new.text[: new.start]}‹{new.selected}›{new.text[new.end :]}"


@pytest.mark.parametrize(
    ("command", "off", "on"),
    [
        ("Bold", "a ‹wolf› howls", "a **‹wolf›** howls"),
        ("Bold", "a wo‹›lf howls", "a **wo‹›lf** howls"),
        ("Bold", "a ‹›", "a **‹›**"),
        ("Bold", "- ‹one\n- two›", "- **‹one**\n- **two›**"),
        ("Bold", "[[Pier ‹›9]]", "**[[Pier ‹›9]]**"),
        ("Bold", "*‹wolf›*", "***‹wolf›***"),
        ("Italic", "**‹wolf›**", "***‹wolf›***"),
        ("Italic", "**a** ‹b› **c**", "**a** *‹b›* **c**"),
        ("Italic", "‹›", "*‹›*"),
        ("Highlight", "‹wolf›", "==‹wolf›=="),
        ("Bulleted list", "‹›", "- ‹›"),
        ("Numbered list", "o‹ne\n\ntw›o", "1. o‹ne\n\n2. tw›o"),
        ("Clue", "> the ‹›key", "> - [ ] the ‹›key"),
        ("Read aloud", "Fr‹›ost.", "> [!read]\n> Fr‹›ost."),
        ("GM only", "He is ‹dead›.", "He is %%‹dead›%%."),
        ("GM only", "De‹›ad.", "> [!secret]\n> De‹›ad."),
        ("Table", "‹a\tb\nc\td›", f"‹{TABLE}| c | d |›"),
        ("Dice", "‹›", "‹1d6›"),
    ],
)
def test_a_command_toggles(command, off, on):
    assert after(command, off) == on
    assert after(command, on) == off


@pytest.mark.parametrize(
    ("command", "before", "expected"),
    [
        ("Bold", "**wolf‹›**", "**wolf**‹›"),
        ("Bold", "**wolf ‹›**", "**wolf** ‹›"),
        ("Bold", "‹wolf ›howls", "**‹wolf** ›howls"),
        ("Heading", "Clues‹›", "## Clues‹›"),
        ("Heading", "## Clues‹›", "### Clues‹›"),
        ("Heading", "### Clues‹›", "Clues‹›"),
        ("Clue", "1. key‹›", "- [ ] key‹›"),
        ("Read aloud", "Frost.‹›\nNext", "> [!read]\n> Frost.‹›\n\nNext"),
        ("Read aloud", "> [!secret]\n> a‹›", "> [!secret]\n>\n> > [!read]\n> > a‹›"),
        ("GM only", "‹a %%b› c%% d", "%%‹a b c›%% d"),
        ("Link", "see ‹Pier›", "see [[Pier‹›]]"),
        ("Link", "[[Pier|the ‹›pier]]", "‹the pier›"),
        ("Embed", "[[Pi‹›er]]", "![[Pi‹›er]]"),
        ("Table", "Loot‹›", "Loot\n\n| ‹Heading› | Heading |\n| --- | --- |\n|  |  |"),
        ("Enter", "- [x] a‹›", "- [x] a\n- [ ] ‹›"),
        ("Enter", "1. a‹›\n2. b", "1. a\n2. ‹›\n3. b"),
        ("Enter", "- a\n- ‹›", "- a\n\n‹›"),
        ("Enter", "- a\n  - ‹›", "- a\n- ‹›"),
        ("Enter", "- **a‹›**", "- **a**\n- ‹›"),
        ("Enter", "> [!read]\n> a‹›", "> [!read]\n> a\n> ‹›"),
        ("Enter", "> a\n> ‹›", "> a\n\n‹›"),
        ("Enter", f"{TABLE}| c‹› | d |", f"{TABLE}| c | d |\n| ‹› |  |"),
        ("Enter", f"{TABLE}| ‹› |  |", f"{TABLE}\n‹›"),
        ("Enter", "plain‹›", None),
        ("Tab", "1. a\n2. b‹›", "1. a\n   1. b‹›"),
        ("Shift+Tab", "1. a\n   1. b‹›", "1. a\n2. b‹›"),
        ("Tab", "| a | b‹› |\n| --- | --- |\n| c | d |", f"{TABLE}| ‹c› | d |"),
        ("Tab", f"{TABLE}| c | d‹› |", f"{TABLE}| c | d |\n| ‹› |  |"),
        ("Shift+Tab", f"{TABLE}| c | d‹› |", f"{TABLE}| ‹c› | d |"),
        ("Tab", f"{TABLE}|  | ‹› |", None),
        ("Tab", "- a\n  - b‹›", None),
        ("Tab", "plain‹›", None),
        ("Shift+Tab", "- a‹›", None),
    ],
)
def test_what_a_command_or_key_writes(command, before, expected):
    assert after(command, before) == expected


def test_no_command_fails_or_loses_words_and_what_is_marked_is_hidden():
    chance = Random(5)
    marks = ["\n", "\n", " ", " ", "- ", "1. ", "> ", "> [!secret]\n> ", "**", "*", "%%", "|", "🐺"]
    for _ in range(1500):
        parts = [chance.choice([*marks, *"甲乙丙丁戊己"]) for _ in range(chance.randint(0, 12))]
        text = "".join(parts)
        now = SelectedText(text, *sorted(chance.randint(0, len(text)) for _ in range(2)))
        assert index_at(text, qt_position(text, now.end)) == now.end
        words = [letter for letter in text if letter > "\u4000"]
        for name, change in DO.items():
            if new := change and change(now):
                assert 0 <= new.start <= new.end <= len(new.text), (name, now)
                assert [letter for letter in new.text if letter > "\u4000"] == words, (name, now)
        if not gm_only_text.any_in(text) and "[" not in text:
            shown = gm_only_text.visible(DO["GM only"](now).text)
            hidden = sum(letter > "\u4000" for letter in now.selected)
            assert sum(letter > "\u4000" for letter in shown) <= len(words) - hidden, now


def test_cells_from_a_spreadsheet_become_a_table_but_indented_text_does_not():
    rows = pipe_tables.spreadsheet_cells('Who\tSays\r\nA|B\t"two\nlines"\r\n')
    (table,) = parse(pipe_tables.table_text(rows))
    cells = [[tree.words_of(cell) for cell in row] for row in table.rows]
    assert cells == [["Who", "Says"], ["A|B", "two lines"]]
    for text in ("\tOne\n\tTwo", "•\tOne\n•\tTwo", "a\tb", "a\tb\nc"):
        assert not pipe_tables.spreadsheet_cells(text)


def test_plain_notes_stay_plain_until_they_are_formatted():
    old = Character(name="Ann", kind="npc", notes="2 * 3 [sic]\n  - so")
    added = notes.with_markdown(old, notes.markdown_of(old) + " it goes")
    assert (added.notes, added.is_markdown) == (old.notes + " it goes", False)
    bold = notes.with_markdown(old, notes.markdown_of(old) + " **it**")
    assert notes.plain_notes(bold).replace("\xa0", " ") == old.notes + " it"
