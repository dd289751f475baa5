"""Each kind of record is exported and imported as its entry in the table of kinds says."""

import json

import pytest
from msgspec.structs import replace

from gamemanager.app.transfer import differences, exporting, importing
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from tests.formats.transfer import bring, send, statuses

pytestmark = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@pytest.fixture
def made(campaign, kind):
    record = replace(kind.blank("violence"), name="Quokka", notes="Seen. %%Unseen.%%")
    campaign.commit("Add", [record])
    return record


def test_it_comes_back_whole_and_a_conflict_shows_what_differs(campaign, fresh, made, tmp_path):
    other, path = fresh(), send(campaign, tmp_path / "out.json", "Quokka")
    assert statuses(bring(other, path)) == {"Quokka": "new"}
    assert other.get(made.id) == made
    assert statuses(importing.plan(other, [path])) == {"Quokka": "same"}
    other.commit("Edit", [replace(made, notes="Mine.")])
    (change,) = importing.plan(other, [path]).changes
    assert change.status == "conflict"
    found = differences.of(change, exporting.columns(other.rulebook))
    assert found == [("Text" if made.kind == "page" else "Notes", "Mine.", made.notes)]


def test_it_goes_only_where_its_entry_allows(campaign, kind, made, tmp_path):
    table = send(campaign, tmp_path / "out.csv", "Quokka").read_text("utf-8")
    assert ("Quokka" in table) == bool(kind.worksheet)
    cards = send(campaign, tmp_path / "cards.json", "Quokka", format="rpg-cards")
    assert bool(json.loads(cards.read_bytes())) == kind.prints_as_card
    if kind.goes_to_players:
        sent = send(campaign, tmp_path / "player.json", "Quokka", edition="player").read_bytes()
        assert b"Quokka" in sent
        assert b"Unseen" not in sent
    else:
        with pytest.raises(Problem, match=f"^{kind.plural_title}.* not for a player"):
            send(campaign, tmp_path / "player.json", "Quokka", edition="player")
