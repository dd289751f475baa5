import re

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from gamemanager import paths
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
    page(panel).anchorClicked.emit(QUrl("library.md#dice"))
    assert page(panel).toPlainText().startswith("The library")
    assert page(panel).verticalScrollBar().value() > 0
    panel.select("Pages", "Glossary")
    assert "Darkness Points" in page(panel).toPlainText()


def test_f1_in_a_fight_opens_at_encounters(program, library):
    fight = program.begin("dana", "hound")
    fight.press("F1")
    assert page(fight.panel()).toPlainText().startswith("Encounters")
