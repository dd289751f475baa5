"""Text that was pasted into a spreadsheet from a PDF is read as it looks."""

import csv
import io

import pytest

from tests.formats.transfer import cells, statuses, xlsx

PASTED = {
    "Name": ("The Grey Floating Thing", "The\xa0Grey Flo\xad\nating\nThi\u200bng"),
    "Kind": ("Monster", "Mon\xadster\xa0"),
    "Evasion": ("-2", "–\u202f2\u200b"),
    "Melee": ("2d6-1", "2d6\xa0\u2011\xa01\u200e"),
    "Appearing": ("d4+1", "d4\n+\u20091"),
    "Gear": ("2 Frag grenade; Sniper rifle", "2\xa0Frag\xa0gre\xadnade; Sniper ri\ufb02e"),
    "Rated skills": ("Agility 2", "Agility\u20092"),
    "Tags": ("first floor", "\ufb01rst\xa0\ufb02oor"),
    "Harm tables": (
        "Table | Harm | d6\n1-3 | It shrugs.\n4-6 | It flees. | | d8 hours",
        "Table | Harm | d6\n1\u20113 | It\xa0shrugs."
        "\u20284\xa0–\xa06 | It \ufb02ees. | | d8\xa0hours",
    ),
}


def as_csv(rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "write"), [("in.csv", as_csv), ("in.xlsx", lambda rows: xlsx(Sheet=rows))]
)
def test_pasted_cells_give_what_typed_ones_do(give, campaign, name, write):
    typed, pasted = zip(*PASTED.values(), strict=True)
    give(write([list(PASTED), typed]), name)
    expected = cells(campaign, typed[0])
    headers = [f"\u200b{header.replace(' ', chr(0xA0))}" for header in PASTED]
    assert statuses(give(write([headers, pasted]), name)) == {typed[0]: "same"}
    campaign.undo()
    give(write([headers, pasted]), name)
    assert cells(campaign, typed[0]) == expected
    assert (expected["Evasion"], expected["Tags"]) == (-2, "first floor")
