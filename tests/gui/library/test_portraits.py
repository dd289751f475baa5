"""Adding, cropping and seeing a portrait."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, PngImagePlugin
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gamemanager.app.printouts import record_cards
from gamemanager.core.records.portrait import Portrait
from gamemanager.gui.pictures.crop_editor import CropEditor
from gamemanager.gui.pictures.picture_view import PictureView
from gamemanager.gui.pictures.storing import store_picture
from gamemanager.printing.cards.artwork import FramedPicture
from gamemanager.printing.pages import PageBuilder
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.rulesets.violence import VIOLENCE
from tests.formats.transfer import bring, send
from tests.gui.window_driver import settle
from tests.support import record

DANA, HEAD, BODY, FEET = "Dana Okafor", (1, 0, 0), (0, 1, 0), (0, 0, 1)
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def figure(tmp_path):
    """A full-length picture: three squares, one above another."""
    picture = Image.new("RGB", (200, 600))
    for place, colour in enumerate((HEAD, BODY, FEET)):
        picture.paste(
            tuple(255 * part for part in colour), (0, place * 200, 200, place * 200 + 200)
        )
    picture.save(tmp_path / "figure.png")
    return tmp_path / "figure.png"


def colours(image):
    """Those near its top and its foot, rounded, as a JPEG is not exact."""
    found = (image.pixelColor(image.width() // 2, image.height() * n // 8) for n in (1, 7))
    return {tuple(map(round, each.getRgbF()[:3])) for each in found}


def on_the_sheet(library):
    return colours(library.find("Portrait").grab().toImage())


def drop(library, *urls):
    data, button = QMimeData(), library.find("Portrait")
    data.setUrls(urls)
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(button, kind(QPointF(9, 9), actions, data, LEFT, PLAIN))
    settle()


def cropping(library):
    library.click("Portrait")
    assert library.panel().window.findChild(PictureView).picture.height() == 600
    library.panel().click("Crop…")
    return library.panel()


def test_a_crop_is_dragged_shown_everywhere_and_undone(program, library, figure, campaign):
    drop(library, QUrl.fromLocalFile(figure))
    assert on_the_sheet(library) == {HEAD}
    panel = cropping(library)
    editor = panel.window.findChild(CropEditor)
    QTest.mousePress(editor, LEFT, pos=editor.frame().center().toPoint())
    QTest.mouseMove(editor, QPoint(editor.width() // 2, editor.height() - 1))
    QTest.mouseRelease(editor, LEFT)
    panel.press("Return")
    dana = program.record(DANA)
    assert on_the_sheet(library) == {FEET}
    assert colours(library.find("Records").picture(dana.portrait).toImage()) == {FEET}

    bring(campaign, send(program.campaign, figure.with_name("out.json"), DANA, edition="player"))
    card = record_cards.card(campaign, VIOLENCE, record(campaign, DANA))
    (face,) = PageBuilder(PaperLayout(compact=True), campaign.picture).card_layout.faces(card)
    (box,) = (each for each in face.drawables if isinstance(each, FramedPicture))
    assert colours(box.image(box.framing)) == {FEET}

    library.press("Ctrl+Z")
    assert on_the_sheet(library) == {HEAD}


def test_keys_and_the_wheel_move_and_zoom_and_escape_changes_nothing(program, library, figure):
    QApplication.clipboard().setImage(QImage(str(figure)))
    library.find("Portrait").setFocus()
    library.press("Ctrl+V")
    pasted = program.record(DANA).portrait
    cropping(library).press("Down", "+", "Esc")
    assert program.record(DANA).portrait == pasted
    panel = cropping(library)
    at, notch, no_button = QPointF(9, 9), QPoint(0, 120), Qt.MouseButton.NoButton
    wheel = QWheelEvent(at, at, QPoint(), notch, no_button, PLAIN, Qt.NoScrollPhase, False)
    QApplication.sendEvent(panel.window.findChild(CropEditor), wheel)
    panel.press("+", "+", "-", "Down", "Left", "Return")
    digest, crop = Portrait.parse(program.record(DANA).portrait)
    assert digest == pasted and crop.zoom == pytest.approx(1.15**2, abs=0.01)
    assert crop.down > 0 and crop.across < 0.5


def test_what_is_not_one_picture_is_refused_with_the_reason(program, library, figure):
    QApplication.clipboard().setText("words")
    library.pick("Portrait", "Paste a picture")
    assert "no picture to paste" in library.banner()
    drop(library, QUrl("about:blank"))
    assert "only a link" in library.banner()
    drop(library, QUrl.fromLocalFile(figure), QUrl.fromLocalFile(__file__))
    assert "2 files" in library.banner()
    drop(library, QUrl.fromLocalFile(__file__))
    assert "“test_portraits.py” could not be read as a picture" in library.banner()
    assert not program.record(DANA).portrait


def test_closing_reclaims_a_picture_that_redo_has_given_up(program, library, figure):
    drop(library, QUrl.fromLocalFile(figure))
    digest = program.record(DANA).portrait
    library.press("Ctrl+Z")
    library = program.restart()
    assert program.campaign.picture(digest)
    library.enter("Age", "61")
    program.restart()
    assert not program.campaign.picture(digest)


def test_a_solid_picture_is_small_and_a_see_through_one_stays_so(qapp, campaign, tmp_path):
    grain = Image.frombytes("RGB", (97, 97), Random(1).randbytes(97 * 97 * 3))
    picture, path = grain.resize((1001, 1001)).convert("RGBA"), tmp_path / "photo.png"
    caption = PngImagePlugin.PngInfo()
    caption.add_text("Comment", "the traitor")
    picture.save(path, pnginfo=caption, compress_level=1)
    solid = campaign.picture(store_picture(campaign, path))
    assert Image.open(BytesIO(solid)).format == "JPEG" and len(solid) < path.stat().st_size / 8
    assert b"traitor" not in solid
    picture.paste((0, 0, 0, 0), (0, 0, 20, 20))
    picture.save(path, compress_level=1)
    kept = Image.open(BytesIO(campaign.picture(store_picture(campaign, QImage(str(path)), 100))))
    assert kept.size == (100, 100) and kept.getpixel((0, 0))[3] == 0
