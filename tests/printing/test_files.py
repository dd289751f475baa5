import pytest
from PIL import Image

from gamemanager.core.card_content import Card, text
from gamemanager.core.errors import Problem
from gamemanager.printing import output
from tests.printing.pdf_reading import text_of


def cancelled():
    yield from [Card("Early")] * 10
    raise Problem("Cancelled.")


def test_an_existing_pdf_is_replaced_only_on_success(builder_for, pdf):
    pdf.write_bytes(b"before")
    with pytest.raises(Problem, match="Cancelled"):
        output.write_pdf(pdf, "a4", builder_for().pages(cancelled()))
    assert (pdf.read_bytes(), list(pdf.parent.iterdir())) == (b"before", [pdf])
    output.write_pdf(pdf, "a4", builder_for().pages([Card("After")]))
    assert (text_of(pdf), list(pdf.parent.iterdir())) == ("After", [pdf])


@pytest.mark.parametrize("share", [0.01, 0.5, 0.9, 0.9999])
def test_a_disk_that_fills_up_leaves_the_old_pdf(builder_for, pdf, share):
    resource = pytest.importorskip("resource")
    pages = list(builder_for().pages([Card("One", kind="monster")] * 60))
    output.write_pdf(pdf, "a4", pages)
    room = int(pdf.stat().st_size * share)
    pdf.write_bytes(b"before")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(Problem, match="could not be written"):
        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
            output.write_pdf(pdf, "a4", pages)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (pdf.read_bytes(), list(pdf.parent.iterdir())) == (b"before", [pdf])


@pytest.mark.parametrize("place", ["missing/cards.pdf", "."])
def test_a_pdf_that_cannot_be_written_is_explained(builder_for, tmp_path, place):
    with pytest.raises(Problem, match="could not be written"):
        output.write_pdf(tmp_path / place, "a4", builder_for().pages([Card("One")]))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("bleed", "pixels"), [(0, (744, 1039)), (3, (815, 1110))])
def test_a_picture_is_the_card_and_its_bleed_at_300_dpi(builder_for, tmp_path, bleed, pixels):
    assert (
        output.write_pngs(tmp_path, builder_for(bleed=bleed), [Card("Hound", kind="monster")]) == 1
    )
    with Image.open(tmp_path / "Hound.png") as image:
        assert image.size == pixels
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        red, green, blue = image.getpixel((2, 2))  # the colour runs out into the bleed
        assert red > 2 * max(green, blue)
        assert image.getpixel((2, pixels[1] - 2)) == (255, 255, 255)


def test_pictures_get_safe_and_distinct_names(builder_for, tmp_path):
    cards = [Card(name) for name in ("Twin", "twin", "../a/b: c?", "CON", "...", "Zoë", "x" * 99)]
    cards.append(Card("Long", blocks=(text("Line"),) * 35))
    assert output.write_pngs(tmp_path, builder_for(copies=2), cards) == 9
    assert {path.name.removesuffix(".png") for path in tmp_path.iterdir()} == {
        *("Twin", "twin 2", "a b c", "_CON", "Card", "Zoë", "x" * 60),
        *("Long (1 of 2)", "Long (2 of 2)"),
    }


def test_cancelled_pictures_leave_the_folder_as_it_was(builder_for, tmp_path):
    (old := tmp_path / "Early.png").write_bytes(b"before")
    with pytest.raises(Problem, match="Cancelled"):
        output.write_pngs(tmp_path, builder_for(size=(40, 40)), cancelled())
    assert (old.read_bytes(), list(tmp_path.iterdir())) == (b"before", [old])


def test_a_folder_that_cannot_be_written_to_is_explained(builder_for, tmp_path):
    with pytest.raises(Problem, match="png” could not be written"):
        output.write_pngs(tmp_path / "missing", builder_for(), [Card("One")])
