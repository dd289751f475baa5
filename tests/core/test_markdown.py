import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import notes, tree
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.markdown.outline import outline, outline_of_blocks
from gamemanager.core.markdown.parser import parse
from gamemanager.core.records import gm_only_text


def inlines(text, shape):
    found = (each for block in tree.walk(parse(text)) for each in tree.inlines_of(block))
    return [each for each in found if isinstance(each, shape)]


@pytest.mark.parametrize(
    ("text", "target", "anchor", "shown", "written"),
    [
        ("[[Pier]]", "Pier", "", "Pier", "Pier"),
        ("`[[Pier]]` [[A/Pier.md|dock]]", "A/Pier.md", "", "dock", "A/Pier.md"),
        ("> a\r\n> - ![[Pier#^b1]]", "Pier", "^b1", "Pier", "Pier"),
        ("[[#Clues]]", "", "Clues", "Clues", ""),
        ("[a *b*](Pier%209.md#Way%20in)", "Pier 9.md", "Way in", "a b", "Pier%209.md"),
        ("[a](<Pier 9.md>)", "Pier 9.md", "", "a", "Pier 9.md"),
        ("|a|b|\n|-|-|\n|x \\| y|\\| [[Pier\\|dock]]|", "Pier", "", "dock", "Pier"),
        ("```encounter\ncreatures:\n  - 2: [[Wolf]]\n```", "Wolf", "", "Wolf", "Wolf"),
    ],
)
def test_each_form_of_link_is_read_with_its_place(text, target, anchor, shown, written):
    (link,) = inlines(text, tree.Link)
    assert (link.target, link.anchor, link.text) == (target, anchor, shown)
    assert text[link.start : link.end] == written


def test_marks_in_the_text():
    text = "#a/b #12 x#y 2d6+1 word1d4 ==hi== a == b[^1]\n<b>%%shh%%</b> ^id\n\n[^1]: Foot"
    assert [each.text for each in inlines(text, tree.InlineTag)] == ["#a/b"]
    assert [each.text for each in inlines(text, tree.InlineDice)] == ["2d6+1"]
    words = inlines(text, tree.Words)
    assert [each.text for each in words if each.style.highlighted] == ["hi"]
    assert [each.text for each in words if each.style.gm_only] == ["shh"]
    paragraph, footnote = parse(text)
    assert tree.words_of(paragraph.inlines).endswith("a == b[1]\n<b>shh</b>")
    assert (paragraph.block_id, footnote.label) == ("id", "1")


def test_pictures_callouts_and_encounters():
    found = inlines("![[map.png|300]] ![Dock](a/b%20c.jpg) ![](https://a.b/c.png)", tree.Picture)
    assert [(each.file, each.width) for each in found] == [("map.png", 300), ("a/b c.jpg", 0)]
    (callout,) = parse("> [!READ]- Title\n> Frost")
    assert (callout.type, callout.fold, tree.words_of(callout.title)) == ("read", "closed", "Title")
    assert notes.plain_text(callout.blocks) == "Frost"
    (fight,) = parse("```encounter\nname: Crypt\ncreatures:\n - 1d4: Skeleton\n - Rat\n```")
    assert fight.name == "Crypt"
    assert [(c.count, c.name) for c in fight.creatures] == [("1d4", "Skeleton"), ("1", "Rat")]


def test_front_matter_is_read_unless_it_is_broken():
    text = "---\ntag: a, b\naliases: [The Dock]\nother: 1\n---\nBody"
    assert front_matter(text)[1:] == (("a", "b"), ("The Dock",))
    assert notes.plain_text(parse(text)) == "Body"
    assert "a: [" in notes.plain_text(parse("---\na: [\n---\nBody"))


@pytest.mark.parametrize("text", [">" * 500 + " a", "- " * 500 + "a", "a" * 5_000_001], ids=len)
def test_a_page_past_the_limits_is_refused(text):
    with pytest.raises(Problem, match="at most"):
        parse(text)


PLAIN = ["*", "#", "_", "<b>", "1.", "- ", "> ", "a", " b", "\n", "\n    c", "[[x]]", "==", "`"]


@given(st.lists(st.sampled_from([*PLAIN, "&amp;", "\\", "|", "~~", " ^a", "---"])).map("".join))
def test_plain_notes_read_as_they_did(text):
    blocks = parse(notes.escaped(text))
    assert all(isinstance(block, tree.Paragraph) for block in blocks)
    shown = notes.plain_text(blocks).replace("\xa0", " ")
    assert [each.rstrip() for each in shown.split("\n") if each.strip()] == [
        each.rstrip() for each in text.split("\n") if each.strip()
    ]


PIECES = ["[[A]]", "[b](B.md)", " #t", "\n", "\n\n", "\r\n", "\n- [ ] ", "\n# ", "\n> ", "`", "x "]
PIECES += ["\n```\n", "\n  ", "\n|a|b|\n|-|-|\n", "|", "%%", "\n1. ", "**", "\n[^1]: ", "\t"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_reading_by_stretches_finds_what_reading_the_whole_does(text):
    whole, pieced = outline_of_blocks(parse(text)), outline(text)
    assert [text[each.start : each.end] for each in whole.links] == [e.target for e in whole.links]
    assert [each.start for each in pieced.links] == [each.start for each in whole.links]
    assert (pieced.tags, pieced.tasks) == (whole.tags, whole.tasks)


def test_a_secret_callout_is_hidden_and_put_back():
    mine = "One.\n\n> [!secret] Shh\n> Dead\nsince Tuesday\n\nTwo."
    assert gm_only_text.visible(mine) == "One.\n\nTwo."
    assert gm_only_text.put_back("One.\n\nThree.", mine) == mine.replace("Two", "Three")
