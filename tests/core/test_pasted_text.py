"""Text copied from a PDF or a web page is read as it looks."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core import dice, roll_ranges, text
from gamemanager.core.combat.rolls.prompts import Faces, RollPrompt
from gamemanager.core.time import game_time

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
GAPS = "\xa0\u2007\u2009\u200a\u202f\u3000\t\n\u2028"
UNSEEN = "\xad\u200b\u200c\u200d\u200e\u2060\ufeff\u202a"


@pytest.mark.parametrize("dash", DASHES)
def test_any_dash_is_a_minus(dash):
    assert text.whole_number(f"{dash}2", -9, 9) == -2
    assert text.whole_number(f"{dash}\u20092", -9, 9) == -2
    assert dice.parse(f"1d6{dash}4").bonus == -4
    assert roll_ranges.parse_range(f"3{dash}5") == (3, 5)
    assert text.fold(f"AK{dash}47") == "ak-47"


@pytest.mark.parametrize("odd", GAPS + UNSEEN)
def test_odd_spaces_and_unseen_marks_do_not_spoil_a_figure(odd):
    assert text.whole_number(f"{odd}12{odd}", 0, 99) == 12
    assert text.whole_number(f"1{odd}200", 0, 9999) == 1200
    assert dice.parse(f"2d6{odd}+{odd}1") == dice.parse("2d6+1")
    assert dice.is_meant(f"{odd}2d6{odd}+1")
    assert game_time.parse_span(f"3{odd} days{odd}") == 3 * 24 * 60
    assert game_time.parse_rolled_span(f"d8\xa0hours{odd}") == ("d8", 60)
    assert game_time.parse_date(f"Day{odd} 2, 01:00") == 25 * 60
    assert RollPrompt(label="", sides=(6, 6), owner=0).typed(f"3 {odd} 4") == Faces((3, 4))


def test_two_numbers_are_not_one():
    assert text.whole_number("1 2", 0, 99) is None


@pytest.mark.parametrize(
    ("pasted", "seen"),
    [
        ("Sergeant\r\nVoll\n", "Sergeant Voll"),
        ("Ser\xad\ngeant\xa0 Voll", "Sergeant Voll"),
        ("Half-\nelf", "Half-elf"),
        ("Scene 2 -\nDocks", "Scene 2 - Docks"),
        ("\ufeffRi\ufb02e o\ufb03cer\u200b", "Rifle officer"),
        ("AK\u201147", "AK-47"),
        ("Nun\u0303ez", "Nuñez"),
        ("Scene 2 – “Docks” ½ m²", "Scene 2 – “Docks” ½ m²"),
        ("Vo\u200dll", "Voll"),
        ("\U0001f469\u200d\U0001f680", "\U0001f469\u200d\U0001f680"),  # one emoji
        ("\u0645\u06cc\u200c\u0631\u0648\u062f", "\u0645\u06cc\u200c\u0631\u0648\u062f"),  # Persian
    ],
)
def test_a_name_keeps_what_can_be_seen_and_nothing_else(pasted, seen):
    assert text.as_it_looks(pasted) == seen


def test_prose_keeps_its_lines():
    assert text.as_it_looks("A \ufb01re\xad.\r\n\n  So\xa0on", lines=True) == "A fire.\n\n  So on"


@given(st.text(st.characters(codec="utf-8") | st.sampled_from(GAPS + UNSEEN + DASHES + "aé")))
def test_reading_twice_changes_nothing_more(anything):
    once = text.as_it_looks(anything)
    assert text.as_it_looks(once) == once
    assert text.name_key(once) == text.name_key(anything)


@given(
    st.text("AaÉéİñΣ\u03c3ςЁёЙ한국ﬁß½ \n")
    | st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=60)
)
def test_folding_agrees_with_the_plain_way(anything):
    letters = unicodedata.normalize("NFKD", anything).casefold()
    assert text.fold(anything) == "".join(c for c in letters if not unicodedata.combining(c))


def test_a_long_text_folds_as_its_parts_do():
    start, end = "Plain ^[a-z]\\ é " * 1000, "Ёж\xad–Ø"
    assert text.fold(start + end) == "plain ^[a-z]\\ e " * 1000 + "\u0435ж-o"


def test_numbers_in_names_sort_by_their_value():
    names = [
        "scene",
        "Scene 2",
        "Scène 2b",
        "Scene 09",
        "Scene 10",
        "Scene 10 part 3",
        "Scene 10 part 12",
        "Scene A",
    ]
    assert sorted(set(names), key=text.name_order) == names
