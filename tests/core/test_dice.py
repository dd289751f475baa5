from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core import dice
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.rolls.prompts import GM, Faces, RollPrompt, Unanswered
from gamemanager.core.errors import Problem
from tests.support import Script

TERMS = st.lists(
    st.tuples(st.sampled_from([1, -1]), st.integers(1, 9), st.integers(1, 20)),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("d20", 1, 20),
        (" 2D6 + 1 ", 3, 13),
        ("1d6−4", -3, 2),
        ("d8-d4", -3, 7),
        ("d%", 1, 100),
        ("d66", 11, 66),
        ("7", 7, 7),
        ("100d1000+10000", 10_100, 110_000),
    ],
)
def test_good_dice(text, lowest, highest):
    assert (dice.parse(text).lowest, dice.parse(text).highest) == (lowest, highest)


@pytest.mark.parametrize(
    "text", ["", " ", "d", "2d", "2d6+", "2d6 3", "d6*2", "1.5d6", "d٦", "--1"]
)
def test_bad_dice_say_how_to_write_them(text):
    with pytest.raises(Problem, match="Write it like"):
        dice.parse(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("0d6", "1 to 100 dice"),
        ("101d6", "1 to 100 dice"),
        ("60d6+60d6", "1 to 100 dice"),
        ("d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("d6+10001", "at most 10,000"),
        ("9" * 5000, "100 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_dice_past_a_limit_state_it(text, limit):
    with pytest.raises(Problem, match=limit):
        dice.parse(text)


@given(st.text("0123456789dD%+-− x.") | st.text())
def test_any_text_is_dice_that_roll_in_range_or_a_problem(text):
    try:
        parsed = dice.parse(text)
    except Problem as problem:
        assert str(problem)
    else:
        assert parsed.lowest <= parsed.roll(Random(0)) <= parsed.highest


@given(TERMS, st.integers(-99, 99))
def test_sums_of_terms_have_the_range_that_arithmetic_gives(terms, bonus):
    text = "".join(f"{sign * count:+}d{sides}" for sign, count, sides in terms) + f"{bonus:+}"
    lowest = bonus + sum(min(sign * n, sign * n * sides) for sign, n, sides in terms)
    highest = bonus + sum(max(sign * n, sign * n * sides) for sign, n, sides in terms)
    once, twice = dice.parse(text), dice.parse(dice.times(text, 2))
    assert (once.lowest, once.highest) == (lowest, highest)
    assert (twice.lowest, twice.highest) == (2 * lowest, 2 * highest)


@pytest.mark.parametrize("text", ["d20", "2d6 + 1", "3+2d6", "2d", "2d6x", "d6 + dex", "1000d6"])
def test_attempts_at_dice(text):
    assert dice.is_meant(text)


@pytest.mark.parametrize("text", ["", "door", "12", "2d6 hounds", "3D printer", "d20 lost again"])
def test_words_are_not_attempts_at_dice(text):
    assert not dice.is_meant(text)


@pytest.mark.parametrize("text", ["11 2 5", "11, 2, 5", " 11+2+5 "])
def test_typed_faces(text):
    assert RollPrompt("To hit", (20, 6, 6), GM).typed(text) == Faces((11, 2, 5))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("21 1", "d20 cannot show 21"),
        ("1 7", "d6 cannot show 7"),
        ("0 1", "cannot show 0"),
        ("-3 1", "cannot show -3"),
        ("12", "type 2 numbers"),
        ("", "type 2 numbers"),
        ("1.5 2", "not a die face"),
    ],
)
def test_impossible_faces(text, reason):
    with pytest.raises(Problem, match=reason):
        RollPrompt("To hit", (20, 6), GM).typed(text)


def test_a_table_gives_its_answers_before_asking_its_source():
    with Script("d6 3, 5") as script:
        table = GameTable([Faces((17,))], script)
        assert [table.total(GM, "First", "d20+1"), table.total(GM, "Second", "d66")] == [18, 35]
    assert table.answers == [Faces((17,)), Faces((3, 5))]


def test_a_table_with_no_answer_asks():
    with pytest.raises(Unanswered) as asked:
        GameTable().total(GM, "Hounds", "2d6")
    prompt = asked.value.prompt
    assert (prompt.label, prompt.sides, prompt.owner) == ("Hounds", (6, 6), GM)
