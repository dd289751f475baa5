"""rpg-cards and Markdown."""

import html
import json
from random import Random

import pytest

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets import RULESETS
from tests.formats.transfer import SAMPLES, bring, send
from tests.support import record

ARGUMENTS = {"subtitle": 1, "rule": 0, "property": 2, "description": 2, "text": 1, "bullet": 1}
ARGUMENTS |= {"section": 1, "boxes": 2, "fill": 0}
ODD = "<b>A|B</b> & *C*"


def cards(campaign, tmp_path, *names, **options):
    path = send(campaign, tmp_path / "out.json", *names, format="rpg-cards", **options)
    return json.loads(path.read_bytes())


@pytest.mark.parametrize("ruleset", [each.key for each in RULESETS])
def test_every_line_is_one_that_rpg_cards_reads(example, tmp_path, ruleset):
    found = cards(example, tmp_path, ruleset=ruleset)
    assert len(found) >= len(example.index) - 3
    for card in found:
        assert set(card) - {"title_size"} == {"count", "title", "color", "tags", "contents"}
        for name, *arguments in (line.split("|") for line in card["contents"]):
            assert len(arguments) == ARGUMENTS[name.strip()] and all(map(str.strip, arguments))
    assert record(example, "Dana Okafor").secret not in json.dumps(found)


def test_text_is_escaped_and_a_long_card_is_split(campaign, tmp_path):
    words = [f"word{number}" for number in range(500)]
    campaign.commit("Add", [Character(name=ODD, kind="npc", notes=f"{ODD}\n{' '.join(words)}")])
    found = cards(campaign, tmp_path, ODD)
    assert found[0]["title"] == f"&lt;b&gt;A&#124;B&lt;/b&gt; &amp; *C* (1/{len(found)})"
    text = [html.unescape(" ".join(card["contents"])) for card in found]
    assert max(map(len, text)) < 900
    assert ODD in text[0]
    assert [word for word in " ".join(text).split() if word.startswith("word")] == words


def test_a_long_title_is_set_smaller_and_one_too_long_is_repeated_below(campaign, tmp_path):
    name = "Harbourmaster Philippa Oyelaran"
    bring(campaign, SAMPLES / "ordinary" / "rpg-cards-long-title.csv")
    (card,) = cards(campaign, tmp_path, name)
    assert (card["title"], card["title_size"]) == (name, "10")
    campaign.commit("Add", [Character(name=f"{name} of the Outer Docks", kind="npc")])
    (card,) = cards(campaign, tmp_path, f"{name} of the Outer Docks")
    assert card["title"] == f"{name}…"
    assert f"{name} of the Outer Docks" in card["contents"][0]


@pytest.mark.parametrize("ruleset", [each.key for each in RULESETS])
def test_no_card_holds_only_the_boxes_of_an_agent(campaign, tmp_path, ruleset):
    names = [each.name for each in record_edits.roll_agents(campaign, 12, Random(1))]
    found = cards(campaign, tmp_path, *names, ruleset=ruleset)
    for card in found:
        has_boxes = any(line.startswith("boxes") or "☐" in line for line in card["contents"])
        assert has_boxes == ("(2/" not in card["title"])
    assert len(found) == len(names) or ruleset == "nights"  # whose gear may need a second card


def test_a_stat_block_in_markdown(campaign):
    campaign.commit("Add", [odd := Character(name=ODD, kind="npc", notes="- # x", secret="Mole")])
    text = exporting.stat_blocks(campaign, [record(campaign, "Mi-Go").id, odd.id], RULESETS[0])
    assert text.startswith("## Mi-Go\n") and "**Evasion** −4" in text and "\n- **20** " in text
    assert "## \\<b\\>A\\|B\\</b\\> \\& \\*C\\*\n" in text and "\n\\- \\# x\n" in text
    assert "Mole" not in text
