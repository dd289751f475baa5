import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core.combat.logs.log import LogLine, Rolled, plain
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold
from gamemanager.core.time import game_time


@pytest.mark.parametrize(
    ("text", "folded"),
    [("ZOË", "zoe"), ("Søren", "soren"), ("Straße", "strasse"), ("Łódź", "lodz"), ("猎犬", "猎犬")],
)
def test_folding(text, folded):
    assert fold(text) == folded


def test_a_line_shows_its_working():
    parts = (Rolled((20, 6), (11, 5)), 5, 0, -4, 12, (Modifier("evasion", "Evasion", -4),))
    assert plain(LogLine("{}{:+}{:+}{:+} = {}{}", parts)) == "[11][5] + 5 − 4 = 12 (Evasion −4)"


def test_braces_in_a_name_stay_text():
    assert plain(LogLine("{:name} falls.", ("{0.x} <b>",))) == "{0.x} <b> falls."


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(1, "1 minute"), (90, "1 hour 30 minutes"), (1500, "1 day 1 hour"), (20160, "2 weeks")],
)
def test_spans(minutes, words):
    assert game_time.span(minutes) == words


@given(st.integers(0, 1_000_000))
def test_a_span_reads_back(minutes):
    assert game_time.parse_span(game_time.span(minutes)) == minutes


@pytest.mark.parametrize("text", ["", "soon", "3", "2 m", "-1 days"])
def test_bad_spans(text):
    with pytest.raises(Problem, match="not a length of time"):
        game_time.parse_span(text)


@pytest.mark.parametrize("text", ["d8", "hours", "d8 ages", "lots hours"])
def test_bad_rolled_spans(text):
    with pytest.raises(Problem, match="dice"):
        game_time.parse_rolled_span(text)
