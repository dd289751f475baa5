from random import Random

import pytest

from gamemanager.core.markdown import gradual_parser, tree
from gamemanager.core.markdown.parser import parse
from gamemanager.gui.notebook.typeset.view import TypesetView

PARTS = (
    "Plain **bold** words,\nand [[a link]].",
    "## A heading",
    "- [ ] one\n- [x] two\n  1. three",
    "- loose\n\n- list",
    "| a | b |\n|--|--:|\n| 1 | 2 |",
    "> [!read]\n> Frost.\n>\n> | c |\n> |--|\n> | 3 |",
    "> [!secret]- Title\n> - [ ] hidden",
    "```\ncode\n\nmore\n```",
    "%%opens\n\nand closes%% here",
    "---",
    "Noted.[^1]\n\n[^1]: The note.",
    "Emoji 🎲 and \u2029 a separator",
)


def page(chance):
    return "Top.\n\n" + "\n\n".join(chance.choices(PARTS, k=chance.randrange(12)))


def outline(blocks):
    return [
        (
            type(block),
            block.start,
            getattr(block, "box", None),
            [(each.text, each.style) for each in tree.inlines_of(block)],
        )
        for block in tree.walk(blocks)
    ]


def test_a_page_read_a_little_at_a_time_is_the_same_page(monkeypatch):
    monkeypatch.setattr(gradual_parser, "SHORTEST_PART", 1)
    chance = Random(1)
    for _ in range(80):
        text = chance.choice(("", "---\ntags: a\n---\n")) + page(chance)
        assert outline(gradual_parser.blocks_in_turn(text)) == outline(parse(text)), text


def laid_out(view):
    view.set_all()
    document = view.document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [(block.text(), view.rect_of(block).top()) for block in blocks]


@pytest.mark.usefixtures("styled_app")
def test_rewriting_only_what_changed_gives_what_a_fresh_view_shows(qtbot):
    chance, kept, fresh = Random(2), TypesetView(lambda _: None), TypesetView(lambda _: None)
    for view in (kept, fresh):
        qtbot.addWidget(view)
        view.setVerticalScrollBarPolicy(view.verticalScrollBarPolicy().ScrollBarAlwaysOn)
        view.show()
    for _ in range(40):
        text = page(chance)
        fresh.forget()
        for view in (kept, fresh):
            view.show_blocks(parse(text))
        assert laid_out(kept) == laid_out(fresh), text
