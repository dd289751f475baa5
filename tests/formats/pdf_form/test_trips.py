import os
from itertools import permutations

from pypdf import PdfWriter
from pypdfium2.raw import FPDF_INCREMENTAL

from gamemanager.app.transfer.sheet_files import review
from gamemanager.app.transfer.sheet_files.form_edits import MAY_BE_OLDER
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.formats.sheet_files.trips import Trips, paid
from tests.support import record


def test_copies_of_one_pdf_count_once_in_any_order(post):
    first = post.fill(post.send(), {"Cash": "120", "New gear 1": "Lamp", "New notes": "One"})
    second = post.fill(first, {"Cash": "50", "New Injury 1: Name": "Cut", "New notes": "One\rTwo"})
    third = post.fill(second, {"Cash": "90", "New gear 2": "Lamp"})
    post.edit(lambda who: paid(who, 1000))
    start = post.dana
    os.utime(first)  # a file's date says only when it was fetched
    read = review.returned_among((first, second, third))
    one_by_one = [[[each] for each in (*order, order[0])] for order in permutations(read)]
    for batches in (*one_by_one, [[third, first, second]]):
        for paths in batches:
            (found,) = review.of_sheets(post.gm, {path: read[path] for path in paths})
            review.accept(post.gm, [(found, found.safest)])
        dana = post.dana
        assert (post.cash, dana.notes) == (1090, f"{start.notes}\nOne\nTwo")
        assert [c.item.name for c in dana.inventory[len(start.inventory) :]] == ["Lamp"] * 2
        assert len(SHEET.of(dana).injuries) == len(SHEET.of(start).injuries) + 1
        while post.dana != start:
            post.gm.undo()


def test_a_copy_that_may_be_older_waits_for_the_gm_to_tick_it(post):
    post.take(first := post.fill(post.send(), {"Cash": "50"}))
    found = post.take(second := post.fill(first, {"Cash": "80"}))
    assert (found.remarks, found.status, post.cash) == ((MAY_BE_OLDER,), "conflict", 50)
    found = post.look(second)
    review.accept(post.gm, [(found, {each.path for each in found.changes})])
    assert post.cash == 80 and not post.take(first).changes


def test_a_copy_that_is_known_to_be_later_may_go_back_to_how_it_was(post):
    post.take(first := post.fill(post.send(), {"Cash": "50"}, FPDF_INCREMENTAL))
    post.take(second := post.fill(first, {"Cash": "100"}, FPDF_INCREMENTAL))
    assert post.cash == 100
    for day, cash in ((1, "50"), (3, "80"), (2, "10")):
        writer = PdfWriter(clone_from=post.fill(second, {"Cash": cash}))
        writer.add_metadata({"/ModDate": f"D:2026010{day}120000Z"})
        writer.write(path := next(post.paths))
        found = post.look(path)
        if day == 1:  # it has the same figures as the first, so the player also adds a note
            post.take(post.fill(path, {"New notes": "Paid"}))
        else:
            assert found.is_doubtful == (day == 2)
            post.take(path)
    assert post.cash == 80


def test_the_same_spending_on_a_new_sheet_counts_again(post):
    for _ in range(2):
        post.take(post.fill(post.send(), {"Cash": "-20"}))
    assert post.cash == 60


def test_a_sign_in_place_of_a_total_is_not_guessed_at(post):
    post.take(first := post.fill(post.send(), {"Cash": "80"}))
    found = post.take(post.fill(first, {"Cash": "-30", "New notes": "Bribe"}))
    assert post.cash == 80 and "needs the new total" in found.remarks[0]


def test_a_pdf_and_a_sheet_file_of_one_character_are_reviewed_together(post, campaign, tmp_path):
    trips = Trips(post.gm, campaign, tmp_path)
    trips.player_opens()
    trips.player_edits(lambda who: replace(paid(who, 5), age=70))
    post.take(post.fill(post.send(), {"Cash": "80"}), trips.player_sends())
    trips.player_opens()
    assert (post.cash, post.dana.age) == (85, 70)
    assert trips.players.own_fields == post.dana.own_fields


def test_sheets_that_are_joined_into_one_file_keep_their_own_boxes(post):
    writer, sent = PdfWriter(), post.send(people=[record(post.gm, "Ilya Brandt")])
    for path in (post.fill(post.send(), {"Cash": "80"}), post.fill(sent, {"Cash": "7"})):
        writer.append(path)
    writer.write(joined := next(post.paths))
    reviews = review.of_sheets(post.gm, review.returned_among([joined]))
    told = [[change.text for change in each.changes] for each in reviews]
    assert told == [["lost 20 Cash"], ["gained 7 Cash"]]
