import pytest

from gamemanager.printing import output
from gamemanager.printing.pages import PageBuilder
from gamemanager.printing.paper_layout import PaperLayout
from tests.printing.pdf_reading import read


@pytest.fixture
def builder_for(qapp):
    def make(pictures=lambda digest: b"", **choices):
        return PageBuilder(PaperLayout(**choices), pictures)

    return make


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "cards.pdf"


@pytest.fixture
def printed(builder_for, pdf):
    """Prints cards to a PDF, and reads it back."""

    def run(cards, **choices):
        made = builder_for(**choices)
        output.write_pdf(pdf, made.layout.paper, made.pages(cards))
        return read(pdf)

    return run
