"""The example's adventure holds together, and commands see the example as they did without it."""

from contextlib import closing
from random import Random

import pytest

from gamemanager.app.notebook import links, player_notes
from gamemanager.app.random_tables import rolling
from gamemanager.cli import main
from gamemanager.core.markdown import notes
from gamemanager.core.markdown.outline import outline
from gamemanager.core.records.record_types import Character, Page
from tests.support import BUILT_INS, record

ADVENTURE = BUILT_INS.adventure().records


@pytest.fixture
def shipped(tmp_path):
    with closing(main.opener().create(tmp_path / "Shipped.campaign", example=True)) as campaign:
        yield campaign


def test_every_link_leads_somewhere_and_everything_is_linked_to(shipped):
    reached = {"Start here"}
    for each in ADVENTURE:
        for link in outline("\n\n".join((each.notes, *each.markdown_lines()))).links:
            place = links.follow(shipped, each, link.target)
            assert place, f"{link.target} in {each.name}"
            reached.add(shipped.index[place.id].name)
    others = shipped.index.of_kinds(["agent", "npc", "encounter"])
    assert reached >= {each.name for each in (*ADVENTURE, *others)}
    assert shipped.picture(record(shipped, "Harbour chart").attached("chart.png"))[1:4] == b"PNG"


def test_the_last_rumour_rolls_the_other_table(shipped):
    result = rolling.draw(shipped, record(shipped, "Waterfront talk"), Random(1), 6)
    assert "look past you" in result.text and "handprints" in result.text


def test_secret_words_are_labelled_for_the_gm_and_absent_for_players(campaign):
    page = Page(name="Quay", notes="He **smiles**. %%He *is* lying.%%\n\n> [!secret]\n> Run.")
    assert notes.plain_notes(page) == "He smiles. ‹GM only: He is lying.›\n\n‹GM only: Run.›"
    guard = Character(name="Guard", kind="npc", notes="*Tired*\n%%Gear: Pistol%%")
    assert notes.plain_notes(guard) == "*Tired*\n‹GM only: Gear: Pistol›"
    assert notes.plain_text(player_notes.for_players(campaign, page)).strip() == "He smiles."


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "list --json",
        "generate --seed 3",
        "rehearse --rules violence --side Dana --side hound --seed 1 --fights 20",
        "export OUT --kind npc --for player",
    ],
)
def test_commands_pass_over_the_adventure(shipped, example, command, capsys, tmp_path):
    told = []
    for campaign in (shipped, example):
        words = [str(tmp_path / "out.json") if w == "OUT" else w for w in command.split()]
        assert main.main(["--db", str(campaign.file.path), *words]) == 0
        told.append(capsys.readouterr())
    assert told[0] == told[1] and told[0].out
