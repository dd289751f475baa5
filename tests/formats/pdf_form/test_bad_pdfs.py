from random import Random

import pytest
from pypdf import PdfWriter
from pypdf.annotations import FreeText

from gamemanager.core.errors import Problem
from gamemanager.printing import output
from gamemanager.printing.pages import PrintedPage
from tests.formats.pdf_form.pdfium_player import flatten


def rewritten(post, source, change):
    change(writer := PdfWriter(clone_from=source))
    writer.write(path := next(post.paths))
    return path


def test_each_pdf_that_cannot_be_read_is_told_apart(post):
    def holding(data):
        (path := next(post.paths)).write_bytes(data)
        return path

    filled = post.fill(post.send(), {"Cash": "80"})
    flat = flatten(filled, next(post.paths))
    output.write_pdf(printed := next(post.paths), "a4", [PrintedPage()])
    cases = [
        (flat, "flattened"),
        (rewritten(post, flat, lambda pdf: setattr(pdf, "metadata", None)), "flattened"),
        (rewritten(post, filled, lambda pdf: pdf.encrypt("word")), "encrypted"),
        (rewritten(post, filled, lambda pdf: pdf.encrypt("", "word")), "encrypted"),
        (rewritten(post, None, lambda pdf: pdf.add_blank_page(99, 99)), "not a fillable character"),
        (printed, "for printing"),
        (rewritten(post, filled, lambda pdf: pdf.pages[0].annotations.pop()), "whose sheet it is"),
        (holding(filled.read_bytes()[:3000]), "damaged PDF"),
        (holding(b"Name,Kind"), "not a PDF"),
        (holding(b""), "empty"),
    ]
    for path, cause in cases:
        with pytest.raises(Problem, match=f"(?s){path.name}.*{cause}"):
            post.look(path)


def test_words_typed_over_the_page_are_kept_and_a_lost_page_changes_nothing(post):
    post.take(first := post.fill(post.send(paper="phone"), {"New notes": "Kept"}))

    def change(pdf):
        pdf.remove_page(len(pdf.pages) - 1)
        pdf.add_annotation(0, FreeText(text="Щёлк", rect=(0, 0, 50, 20)))

    found = post.take(rewritten(post, first, change))
    assert post.dana.notes.endswith("Kept\nЩёлк") and "lost some boxes" in found.remarks[0]


def test_a_damaged_pdf_gives_a_message_or_a_review_and_never_a_crash(post):
    data, chance, refused = post.send("infinitas").read_bytes(), Random(1), 0
    for _ in range(12):
        start = chance.randrange(len(data))
        (path := next(post.paths)).write_bytes(data[:start] + data[start + 900 :])
        try:
            assert not post.look(path).changes
        except Problem:
            refused += 1
    assert refused
