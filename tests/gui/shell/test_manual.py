import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar, QTextBrowser

from gamemanager import paths
from gamemanager.gui.library.sections import SECTIONS
from gamemanager.gui.shell.manual import PAGES, anchor

DOCS = paths.bundled("docs")
README = DOCS.parent / "README.md"


def page(panel):
    return panel.window.findChild(QTextBrowser)


def test_every_page_is_in_the_manual_and_the_readme():
    assert set(PAGES) == {path.stem for path in DOCS.glob("*.md")}
    assert tuple(re.findall(r"\| \[.*\]\(docs/(.*)\.md\)", README.read_text("utf-8"))) == PAGES


def test_every_link_leads_somewhere():
    for source in (README, *DOCS.glob("*.md")):
        for name, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", source.read_text("utf-8")):
            target = source.parent / name if name else source
            assert target.is_file(), (source.name, name)
            if heading:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
                assert heading in map(anchor, headings), (source.name, name, heading)


def test_f1_opens_it_and_it_can_be_searched_and_followed(library):
    library.press("F1")
    panel = library.panel()
    assert page(panel).toPlainText().startswith("The library")
    panel.type("yzecoriolis")
    assert panel.rows("Pages") == ["Foundry actors"]
    assert page(panel).extraSelections()[0].cursor.selectedText() == "yzecoriolis"
    page(panel).anchorClicked.emit(QUrl("party.md#dice"))
    assert page(panel).toPlainText().startswith("The party")
    assert page(panel).verticalScrollBar().value() > 0
    panel.select("Pages", "The journal")
    assert page(panel).toPlainText().startswith("The journal")


def test_a_tab_lists_its_own_pages_and_ends_a_search(library):
    library.press("F1")
    panel = library.panel()
    tabs = panel.window.findChild(QTabBar)
    assert tabs.tabText(tabs.currentIndex()) == "Prepare"
    assert "Architecture" not in panel.rows("Pages")
    panel.fill("Search the manual", "no such words")
    assert "No page has that." in panel.text()
    for number, first in ((1, "The notebook"), (7, "The command line")):
        QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(number).center())
        assert (tabs.currentIndex(), panel.rows("Pages")[0]) == (number, first)
        assert page(panel).toPlainText().startswith(first)
    assert "Architecture" in panel.rows("Pages")


def test_every_section_opens_a_page_that_exists():
    assert {section.manual for section in SECTIONS} <= set(PAGES)


def test_f1_in_a_fight_opens_at_running_a_fight(program, library):
    fight = program.begin("dana", "hound")
    fight.press("F1")
    assert page(fight.panel()).toPlainText().startswith("Running a fight")
