"""Typing into 500 KB of notes or of a page: one key, and the save at a pause."""

import os
from contextlib import closing
from functools import partial
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListView, QPlainTextEdit

from gamemanager.cli.main import opener
from gamemanager.core.markdown.limits import LONGEST_PAGE
from gamemanager.core.records.record_types import Page
from gamemanager.gui.notebook.editing.markdown_box import MarkdownBox
from tests.benchmarks.measure import open_desk, report, timed
from tests.gui.window_driver import WindowDriver, settle
from tests.support import record

KEY_MS, SAVE_MS = 16, 50
ALPHABETS = {
    "English": ("etaoinshrdlucmfwypvbgk", "’é—“”"),
    "Russian": ("оеаинтсрвлкмдпуяыьгзбчй", "ё—«»"),
}
TYPED = "the ferry leaves "


def prose(letters, marks, size):
    """Words from a large vocabulary, the common ones more often, so that it packs as prose does."""
    chance = Random(1)
    words = ["".join(chance.choices(letters, k=chance.randint(2, 9))) for _ in range(8000)]
    words = [word + chance.choice(marks) if chance.random() < 0.05 else word for word in words]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    drawn = chance.choices(words, weights, k=size // 4)
    text = "\n".join(" ".join(drawn[n : n + 80]).capitalize() for n in range(0, len(drawn), 80))
    return text.encode()[:size].decode(errors="ignore")


def marked_up(size):
    """Prose with headings, links, clues and boxes, as densely as a prepared adventure has them."""
    shapes = (
        "## Part {n}\n\n{line}",
        "**Here** is [[Scene {n}]], and %%1d6 more%%. {line}",
        "> [!read]\n> {line}",
        "- [ ] {line}",
        "> [!secret]\n> {line}",
    )
    lines = enumerate(prose(*ALPHABETS["English"], size).split("\n"))
    return "\n\n".join(shapes[n % 5].format(n=n % 1000, line=line) for n, line in lines)[:size]


def write_bare(path, text):
    with path.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def run(folder, scale):
    for language, alphabet in ALPHABETS.items():
        path, text = folder / f"{language}.campaign", prose(*alphabet, 500_000 * scale)
        with closing(opener().create(path, example=True)) as campaign:
            dana = replace(record(campaign, "Dana Okafor"), notes=text)
            campaign.commit("Write", [dana])
        print(f"{500 * scale:,} KB of notes in {language}")
        measure(folder, path, dana)
    size = min(500_000 * scale, LONGEST_PAGE - 1000)  # with room for what is typed
    for count in (1000, 10_000):
        path = folder / f"{count} pages.campaign"
        page = Page(name="The long night", notes=marked_up(size))
        others = [Page(name=f"Scene {n}", folder=f"Act {n % 40}") for n in range(count)]
        with closing(opener().create(path, example=True)) as campaign:
            campaign.commit("Write", [page, *others])
        print(f"A page of {500 * scale:,} KB among {count:,}")
        measure(folder, path, page)


def measure(folder, path, written):
    app, workspace = open_desk(folder, path)
    workspace.window.resize(1366, 768)
    window = WindowDriver(workspace.window)
    workspace.window.go_to([written.id])
    settle()
    window.activate()
    if isinstance(written, Page):
        window.click("Edit")
    else:
        window.tab("Family and notes")
        window.click("Notes")
    box, bare, saver = (
        window.find(None, kind=MarkdownBox),
        QPlainTextEdit(written.notes),
        workspace.window.pages.typing,
    )
    bare.resize(box.size())
    bare.show()
    window.activate()
    for each in (box, bare):
        cursor = QTextCursor(each.document())
        cursor.setPosition(len(written.notes) // 2)
        each.setTextCursor(cursor)
    QTest.qWait(2500)  # for the first backup and the spare copy, which are not part of typing

    def painted(callback, *arguments):
        callback(*arguments)
        app.processEvents()

    keys, bare_keys, saves, bare_saves = [], [], [], []
    for _ in range(9):
        for letter in TYPED:
            keys.append(timed(partial(painted, QTest.keyClick, box, letter)))
            bare_keys.append(timed(partial(painted, QTest.keyClick, bare, letter)))
        assert saver.is_waiting
        saves.append(timed(partial(painted, saver.save)))
        bare_saves.append(timed(lambda: write_bare(folder / "bare.txt", bare.toPlainText())))
    assert workspace.window.campaign.get(written.id).notes == bare.toPlainText()
    report("A key", keys, bare_keys, "ms", None)
    met = median(keys) <= max(KEY_MS, 5 * median(bare_keys))
    print(f"  target 5x or {KEY_MS} ms, {'met' if met else 'MISSED'}")
    report("The save at a pause", saves, bare_saves, "ms", None)
    verdict = "met" if median(saves) < SAVE_MS else "MISSED"
    print(f"  target {SAVE_MS} ms, {verdict}; first {saves[0]:.1f} ms, slowest {max(saves):.1f} ms")
    if isinstance(written, Page):
        QTest.keyClicks(box, " [[")
        offers = [timed(partial(painted, QTest.keyClick, box, key)) for key in "scene 512"]
        assert window.all("Link to", QListView)
        report("A key that completes a link", offers, bare_keys, "ms", None)
    bare.close()
    workspace.window.close()
