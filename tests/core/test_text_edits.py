"""Undoing typing a few words at a time, and merging two people's edits to one text."""

from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core.text_edits import TextEdit, TypingRun, merged

TEXTS = st.text("ab \n", max_size=12)


def undone(run):
    texts = []
    while run.applied:
        run.step()
        texts.append(run.text)
    return texts


@given(st.lists(TEXTS, min_size=1))
def test_every_run_undoes_to_its_start_and_redoes_to_its_end(texts):
    run = TypingRun(texts[0])
    for text in texts:
        run.record(text)
    undone(run)
    assert run.text == texts[0]
    while run.can_step(redo=True):
        run.step(redo=True)
    assert run.text == texts[-1]


@given(TEXTS, TEXTS)
def test_an_edit_makes_the_one_text_from_the_other(before, after):
    assert TextEdit.between(before, after).applied_to(before) == after


def test_typing_in_the_middle_deleting_and_pasting_are_separate_steps():
    run, typed = TypingRun("at the end"), "to the top to "
    for length in range(1, len(typed) + 1):
        run.record(f"at {typed[:length]}the end")
    for text in ("at to the top to the en", "at to the top to the e", "at to the top to the east"):
        run.record(text)
    assert undone(run) == [
        "at to the top to the e",
        "at to the top to the end",
        "at to the top the end",
        "at the end",
    ]


def test_a_script_with_no_spaces_is_undone_in_pieces():
    run = TypingRun("")
    for length in range(1, 61):
        run.record("語" * length)
    assert [len(text) for text in undone(run)] == [48, 36, 24, 12, 0]


def test_edits_to_different_places_are_both_made():
    assert merged("one two three", "one two", "1 two three") == "1 two"
    assert merged("one two three", "1 two three", "one two") == "1 two"
    assert merged("one", "one two", "one two") == "one two"


@given(TEXTS, st.data())
def test_a_merge_keeps_what_each_side_has_added(base, data):
    def edited(word):
        start, end = sorted(data.draw(st.integers(0, len(base))) for _ in range(2))
        return base[:start] + word + base[end:]

    both = merged(base, edited("MINE"), edited("THEIRS"))
    assert both.count("MINE") == both.count("THEIRS") == 1
