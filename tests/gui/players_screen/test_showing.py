"""The players' screen shows what the GM chooses, and nothing that is the GM's alone."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QTextBrowser, QWidget

from gamemanager.app.notebook.exhibits import (
    ClockExhibit,
    PageExhibit,
    PassageExhibit,
    PortraitExhibit,
)
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Attachment, Page, ProgressClock
from gamemanager.gui.notebook.reading.live_view import LiveView
from gamemanager.gui.players_screen.window import FULL, MONITOR, PLACE
from gamemanager.gui.widgets.dialogs import Panel
from tests.gui.window_driver import WindowDriver, choose, settle

pytestmark = pytest.mark.usefixtures("library")
TEXTS = ("text", "windowTitle", "toolTip", "statusTip", "accessibleName", "accessibleDescription")


def players(program):
    return program.library.window.context.players


def screen(program):
    settle()
    return players(program).presenter.window


def seen(program) -> str:
    """All that could be read, hovered over or read aloud, with any addresses behind the words."""
    window = screen(program)
    shown = [window, *(each for each in window.findChildren(QWidget) if each.isVisible())]
    found = [widget.property(name) for widget in shown for name in TEXTS]
    for view in (each for each in shown if isinstance(each, QTextBrowser)):
        view.set_all()
        found += [view.toPlainText(), view.toHtml()]
    return "\n".join(each for each in found if isinstance(each, str))


def is_black(program) -> bool:
    image = screen(program).grab().toImage()
    points = ((x, y) for x in range(0, image.width(), 7) for y in range(0, image.height(), 7))
    return {image.pixelColor(*point).name() for point in points} == {"#000000"}


def add(program, record):
    program.campaign.commit("Add", [record])
    return record


def show(program, notes="Meet me at the pier.", name="Letter"):
    page = add(program, Page(name=name, notes=notes, template="handout"))
    players(program).show(PageExhibit(page.id))
    return program.campaign.get(page.id)


def test_showing_marks_the_page_and_writes_the_journal_once_in_one_step(program, library):
    page = show(program)
    players(program).show(PageExhibit(page.id))
    assert page.shown and "Meet me at the pier." in seen(program)
    assert "Players see: Letter" in library.text()
    assert [e.text for e in program.record("Evening 1").entries] == ["Shown to the players: Letter"]
    program.campaign.undo()
    assert not program.campaign.get(page.id).shown
    assert not program.campaign.index.of_kinds(["evening"])
    assert is_black(program)


def test_a_preview_shows_and_marks_nothing_until_it_is_confirmed(program, library):
    page = add(program, Page(name="Letter", notes="Come alone."))
    players(program).preview(library.window, PageExhibit(page.id))
    settle()
    assert "Come alone." in library.panel().root.findChild(QTextBrowser).toPlainText()
    assert not (players(program).presenter or program.campaign.get(page.id).shown)
    library.panel().click("Show to the players")
    assert "Come alone." in seen(program)


def test_one_key_blanks_it_from_any_window_and_the_fight_comes_back(program, library):
    fight = program.begin("dana", "hound")
    library.click("Players’ screen")
    show(program)
    modal = Panel(library.window, "A question", QWidget(), {}, modal=True)
    for window in (WindowDriver(modal), library, fight, WindowDriver(screen(program))):
        window.press("F9")
        assert is_black(program) and "pier" not in seen(program)
        window.press("F9")
        assert "pier" in seen(program)
        if window.root is modal:
            modal.close()
    fight.click("Back to the fight")
    assert WindowDriver(screen(program)).rows("Order") == ["▸ Dana Okafor", "Black Hound"]
    fight.window.close()
    assert is_black(program)


def test_showing_leaves_the_keyboard_with_the_gm(program, library):
    library.press("Ctrl+J")
    show(program)
    assert screen(program).testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    assert library.window.focusWidget().accessibleName() == "Roll or note…"
    assert QApplication.activeWindow() is library.window


def test_a_long_text_is_scrolled_from_the_gms_side(program, library):
    show(program, "\n\n".join(f"Paragraph {n}" for n in range(60)))
    text = screen(program).findChild(QTextBrowser)
    assert not library.find("Scroll up").isEnabled()
    library.click("Scroll down")
    assert text.verticalScrollBar().value() > 0


def test_an_edit_reaches_the_players_only_by_way_of_a_preview(program, library):
    page = show(program, "Come alone. %%It is a trap.%%")
    program.campaign.commit("Edit", [replace(page, notes="Come alone. %It is a trap.%%")])
    assert "trap" not in seen(program)
    program.campaign.commit("Edit", [replace(page, notes="Come armed.")])
    library.click("Show the edit…")
    assert "armed" not in seen(program)
    library.panel().click("Show to the players")
    assert "Come armed." in seen(program)


def test_a_clock_is_kept_up_to_date_for_as_long_as_it_is_public(program):
    clock = add(program, ProgressClock(name="The tide", filled=1, notes="Hush"))
    with pytest.raises(Problem, match="public clock"):
        players(program).show(ClockExhibit(clock.id))
    add(program, replace(clock, public=True))
    program.library.open("Calendar")
    program.library.click("Show The tide to the players")
    add(program, replace(clock, public=True, filled=4))
    assert "4 of 6" in seen(program) and "Hush" not in seen(program)
    add(program, clock)
    assert is_black(program)


def test_a_portrait_is_shown_from_its_sheet_with_no_name_or_notes(program, library):
    picture, data = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(0x00FF00)
    picture.save(data, "PNG")
    digest = program.campaign.keep_picture(bytes(data.data().data()))
    npc = add(program, replace(program.record("Dock foreman"), portrait=digest, notes="Hush"))
    library.open("NPCs", "Dock foreman")
    library.click("Portrait")
    library.panel().click("Show to the players")
    image = screen(program).grab().toImage()
    assert image.pixelColor(image.rect().center()).name() == "#00ff00"
    assert "Hush" not in seen(program) and "foreman" not in seen(program)
    players(program).show(PortraitExhibit(npc.id, with_name=True))
    assert "Hush" not in seen(program) and "Dock foreman" in seen(program)
    with pytest.raises(Problem, match="nothing here"):
        players(program).show(PageExhibit(npc.id))


def test_a_picture_in_a_page_is_shown_by_a_right_click(program, library):
    picture, data = QImage(80, 60, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(0x00FF00)
    picture.save(data, "PNG")
    attached = Attachment("map.png", program.campaign.keep_picture(bytes(data.data().data())))
    page = add(program, Page(name="Docks", notes="![[map.png]]\n\nHush", attachments=(attached,)))
    library.window.open_record(page.id)
    settle()
    view = next(each for each in library.window.findChildren(LiveView) if each.isVisible())
    point = view.rect_of(view.block_of(0, 0)).topLeft().toPoint() + QPoint(20, 20)
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.mapToGlobal(point))
    QApplication.sendEvent(view.viewport(), click)
    choose(("Show to the players",))
    image = screen(program).grab().toImage()
    assert image.pixelColor(image.rect().center()).name() == "#00ff00"
    assert "Hush" not in seen(program) and not program.campaign.get(page.id).shown


def test_it_remembers_full_screen_and_copes_without_its_monitor(program, library):
    library.click("Players’ screen")
    WindowDriver(screen(program)).press("F11")
    program.restart().click("Players’ screen")
    assert screen(program).isFullScreen()
    screen(program).close()
    preferences = program.workspace.preferences
    preferences.put(MONITOR, "A television")
    preferences.put(PLACE, [9000, 9000, 800, 600])
    program.library.click("Players’ screen")
    window = screen(program)
    assert not window.isFullScreen() and window.screen().geometry().contains(window.geometry())
    window.close()
    assert (preferences.get(MONITOR, ""), preferences.get(FULL, False)) == ("A television", True)


PARTS = (
    "Plain words",
    "%%hush%%",
    "a %%hush\n\nhush%% b",
    "> [!secret] hush\n> hush",
    "> [!read]\n> Frost %%hush%%",
    "# Heading %%hush%%",
    "![[Hush page]]",
    "![[Hush page#Part]]",
    "![[Open page]]",
    "![[Open page#Part]]",
    "[[Hush page|a door]]",
    "[[Open page#hush|a gate]]",
    "[a site](https://hush.example)",
    "![[Dock foreman]]",
    "![hush](hush.png)",
    "- [ ] A clue %%hush%%",
    "| a | b |\n|---|---|\n| %%hush%% | c |",
    "```encounter\nname: hush\ncreatures:\n - 2: hush\n```",
    "A note[^1]\n\n[^1]: Seen %%hush%%\n\n[^2]: hush",
    "An id ^hush",
)


def test_no_mixture_of_secrets_reaches_the_screen(program):
    chance = Random(16)
    add(program, Page(name="Hush page", notes="hush\n\n# Part\nhush"))
    add(program, replace(program.record("Dock foreman"), notes="hush", secret="hush"))
    public = "Open %%hush%%\n\n# Part\n![[Hush page]]\n\n> [!secret]\n> hush"
    add(program, Page(name="Open page", notes=public, public=True, folder="Hush"))
    for number in range(25):
        front = chance.choice(("", "---\ntitle: hush\naliases: [hush]\n---\n"))
        text = "\n\n".join((f"{front}Sample {number}", *chance.sample(PARTS, 6), "%% hush"))
        page = show(program, text, f"Letter {number} %%hush%%")
        assert f"Sample {number}" in seen(program)
        assert "hush" not in seen(program).lower(), text
        add(program, replace(page, notes=text.replace("%%", "%", 1), name="hush"))
        assert "hush" not in seen(program).lower(), text
        players(program).show(PassageExhibit(add(program, page).id, 0, len(text)))
        assert "hush" not in seen(program).lower(), text
