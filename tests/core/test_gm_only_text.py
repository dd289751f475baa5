"""Text in notes that is marked as the GM's alone."""

from random import Random

import pytest

from gamemanager.core.records.gm_only_text import closed, marked, passages, put_back, visible


@pytest.mark.parametrize(
    ("notes", "shown"),
    [
        ("A pilot.", "A pilot."),
        ("A %%lying%% pilot.", "A pilot."),
        ("A pilot %%and a spy%%.", "A pilot."),
        ("One.\n%%Two.\nThree.%%\nFour.", "One.\nFour."),
        ("One.\n\n%%Two.%%\n\n%%Three.%%\n\nFour.", "One.\n\nFour."),
        ("%%One.%%\nTwo.\n%%Three.%%", "Two."),
        ("A pilot. %%She lies.\nOften.", "A pilot."),
        ("Owns 50% of it.", "Owns 50% of it."),
    ],
)
def test_players_read_what_is_not_marked_and_see_no_gap(notes, shown):
    assert visible(notes) == shown


@pytest.mark.parametrize("text", ["a %% b %% c", "100%", "%", "%%", "%%%a%%%", "a\n%%\nb"])
def test_no_text_breaks_out_of_its_mark(text):
    notes = f"Before.\n{marked(text)}\nAfter."
    assert visible(notes) == "Before.\nAfter."
    assert passages(notes)[0].replace(" ", "") == text.replace(" ", "")


def test_a_mark_that_was_left_open_is_closed_before_more_is_added():
    assert (
        visible(f"{closed('Seen. %%Up 5%')}\n{marked('Hidden')}\nSeen too.") == "Seen.\nSeen too."
    )


@pytest.mark.parametrize(
    ("mine", "edited", "result"),
    [
        ("A %%lying%% pilot.", "Tall. A pilot.", "Tall. A %%lying%% pilot."),
        (
            "One.\n%%Two.%%\nThree.",
            "One, again.\nThree.\nFour.",
            "One, again.\n%%Two.%%\nThree.\nFour.",
        ),
        ("One.\n%%Two.%%", "One. More.", "One. More.\n%%Two.%%"),
        ("%%First.%%\nOne.", "Other.", "%%First.%%\nOther."),
        ("One. %%Open", "One.\nTwo.", "One. %%Open%%\nTwo."),
        ("One.\n%%Two.%%\nThree.", "", "%%Two.%%"),
        ("%%Only.%%", "New.", "%%Only.%%\nNew."),
    ],
)
def test_marked_text_goes_back_in_its_place(mine, edited, result):
    assert put_back(edited, mine) == result


def test_any_edit_keeps_every_passage_and_shows_none():
    pieces = ["one", "two", "Three.", "5%", ",", " ", " ", " ", "\n", "\n\n", "\r\n", "\t"]
    for seed in range(3000):
        chance = Random(seed)
        marks = [f"%%secret{n}%%" for n in range(chance.randint(1, 4))]
        parts = [*chance.choices(pieces, k=chance.randint(0, 12)), *marks]
        chance.shuffle(parts)
        mine = "".join(parts).removesuffix("%%" if seed % 3 else "")
        assert put_back(visible(mine), mine) == mine
        edited = list(visible(mine))
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(edited))
            edited[at : at + chance.randint(0, 5)] = chance.choice(pieces)
        text = visible("".join(edited))
        result = put_back(text, mine)
        assert sorted(passages(result)) == sorted(passages(mine)), seed
        assert visible(result).split() == text.split() or "%" in text, seed
        assert "".join(visible(result).split()) == "".join(text.split()), seed
