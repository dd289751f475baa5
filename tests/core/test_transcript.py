import pytest

from gamemanager.core.combat.logs.log import LogLine, Rolled
from gamemanager.core.combat.logs.transcript import ASIDE, last_round, transcript
from gamemanager.core.combat.rolls.modifiers import Modifier

LOG = [
    LogLine("Round {}", (1,), "heading"),
    LogLine("{:name} waits.", ("Ann",)),
    LogLine("Round {}", (2,), "heading"),
    LogLine("{}: Unarmed", ("Ann",), ASIDE),
    LogLine(
        "{:name} {}{:+} = {}{}", ("Ann", Rolled((6,), (4,)), -1, 3, (Modifier("f", "Fear", -1),))
    ),
]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("Text", "Round 2\nAnn [4] − 1 = 3 (Fear −1)"),
        ("Markdown", "### Round 2\n\n- **Ann** `4` − 1 = 3 (Fear −1)"),
        ("BBCode", "[b][u]Round 2[/u][/b]\n[b]Ann[/b] (4) − 1 = 3 (Fear −1)"),
    ],
)
def test_a_round_without_its_book_keeping(format, expected):
    assert transcript(last_round(LOG), format) == expected


def test_the_whole_log():
    assert transcript(LOG, "Text") == "Round 1\nAnn waits.\n\nRound 2\nAnn [4] − 1 = 3 (Fear −1)"


def test_before_any_round_the_last_round_is_everything():
    assert last_round(LOG[3:]) == LOG[3:]
    assert transcript(last_round([]), "Markdown") == ""


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("Text", "*A* [b]<i>{0} says *A* [b]<i>{0}"),
        ("Markdown", r"- **\*A\* \[b\]\<i\>{0}** says \*A\* \[b\]\<i\>{0}"),
        ("BBCode", "[b]*A* [\u200bb]<i>{0}[/b] says *A* [\u200bb]<i>{0}"),
    ],
)
def test_users_words_stay_text(format, expected):
    assert transcript([LogLine("{:name} says {}", ("*A* [b]<i>{0}",) * 2)], format) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("1. Guard", r"1\. Guard"),
        ("2) Guard", r"2\) Guard"),
        ("1.5 metres", "1.5 metres"),
        ("- Guard", r"\- Guard"),
        ("+ Guard", r"\+ Guard"),
        ("---", r"\---"),
        ("One\n# Two", r"One \# Two"),
    ],
)
def test_users_words_open_no_markdown_block(words, expected):
    assert transcript([LogLine("{}", (words,))], "Markdown") == f"- {expected}"
