from itertools import count

import pytest

from gamemanager.app.printouts.fillable_sheets import fillable_sheet
from gamemanager.app.transfer.sheet_files import review
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OWN_FIELDS
from gamemanager.printing.fillable_pdf import FillablePdf
from tests.formats.pdf_form import pdfium_player
from tests.formats.sheet_files.trips import CASH, paid
from tests.support import record


class Post:
    """Passes fillable PDFs of Dana, who has 100 in cash, between a GM and her player."""

    def __init__(self, gm, folder):
        self.gm, self.id = gm, record(gm, "Dana Okafor").id
        self.paths = (folder / f"Dana {number}.pdf" for number in count())
        gm.commit("Fields", settings={OWN_FIELDS: [CASH]})
        self.edit(lambda who: paid(who, 100))

    @property
    def dana(self):
        return self.gm.read(self.id)

    @property
    def cash(self):
        return own_fields.value_of(self.dana, CASH)

    def edit(self, change):
        self.gm.commit("Edit", [change(self.dana)])

    def send(self, rules="violence", paper="a4", people=()):
        ruleset = self.gm.rulebook.ruleset(rules)
        sheets = [fillable_sheet(self.gm, ruleset, who) for who in people or [self.dana]]
        (path := next(self.paths)).write_bytes(FillablePdf(paper, self.gm.picture).made("", sheets))
        return path

    def fill(self, source, answers, flags=0):
        return pdfium_player.fill(source, next(self.paths), answers, flags)

    def look(self, *paths):
        (found,) = review.of_sheets(self.gm, review.returned_among(paths))
        return found

    def take(self, *paths):
        """Accepts what starts ticked, and returns the review."""
        found = self.look(*paths)
        review.accept(self.gm, [(found, found.safest)])
        return found


@pytest.fixture
def post(qapp, example, tmp_path):
    return Post(example, tmp_path)
