"""Players get only what was shown or made public, and their copy takes nothing from the GM."""

import base64
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.notebook import links, pages, player_notes
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.notes import plain_text
from gamemanager.core.markdown.parser import parse
from gamemanager.core.records.record_types import Character, Page
from tests.formats.markdown.vaults import files_in, pages_of, picture, vault, write_out
from tests.formats.transfer import bring, everything, send, statuses

OPEN = (
    *("Plain words.", "# Heading", "- [x] found\n- b\n  1. c", "| a | b |\n|-|-|\n| 1 | [[Map]] |"),
    *("> [!read] Aloud\n> Rain.", "![[Map]]", "![[Map#Part]]", "![[seen.png|20]]", "**bold** `c`"),
)
CLOSED = (
    *("%%HUSH%%", "a %%HUSH\n\nHUSH%% b", "> [!secret] HUSH\n> HUSH", "> > [!SECRET]-\n> > HUSH"),
    *("[[HUSH lair]]", "![[HUSH lair]]", "[[HUSH lair|there]]", "[x](HUSH%20lair.md)", "[[hush2]]"),
    *(
        "%%![[HUSH.png]]%%",
        "> [!secret]\n> ![[HUSH.png]]",
        "[[HUSH folder/Map#HUSH|map]]",
        "![[Voll]]",
    ),
    *("```encounter\nname: HUSH\n```", "```dataview\nHUSH\n```", "[^9]: HUSH", "a ^HUSH", "%%HUSH"),
)
SEEN, UNSEEN = picture("red"), picture("blue")


def prepared(campaign, texts):
    front = "---\nkiller: HUSH\ntags: [HUSH]\naliases: [HUSH3]\n---\n"
    made = [
        Page(name="HUSH lair", aliases=("hush2",), notes="HUSH"),
        Page(name="HUSH draft", template="handout", notes="HUSH"),
        Page(name="HUSH trashed", public=True, trashed=True, notes="HUSH"),
        Page(name="Map", folder="HUSH folder", public=True, notes="# Part\nNorth. %%HUSH%%"),
        Character(name="Voll", kind="npc", notes="HUSH", secret="HUSH"),
    ]
    for number, text in enumerate(texts):
        page = Page(name=f"Letter {number}", tags=("HUSH",), shown=True, notes=front + text)
        page, _ = pages.with_picture(page, "seen.png", SEEN)
        made.append(pages.with_picture(page, "HUSH.png", UNSEEN)[0])
    campaign.commit("Add", made, settings={"name": "HUSH"}, pictures=[SEEN, UNSEEN])


@pytest.mark.parametrize("seed", range(3))
def test_no_gm_only_text_reaches_any_export_for_players(campaign, fresh, tmp_path, seed):
    chance = Random(seed)
    # A mark that is left open hides all that follows, so it can only come last.
    bodies = (chance.choices(OPEN + CLOSED[:-1], k=8) + chance.choices(CLOSED) for _ in range(40))
    prepared(campaign, ["\n\n".join(("Dear Zoë, ![[seen.png]]", *body)) for body in bodies])
    write_out(campaign, out := tmp_path / "Out")  # what this leaves behind must go too
    write_out(campaign, out, "player")
    file = send(campaign, tmp_path / "all.json", edition="player")
    written = [p.read_bytes() for p in (*out.rglob("*"), file) if p.is_file()]
    whole = b"".join((*written, *(bytes(p.relative_to(out)) for p in out.rglob("*"))))
    assert b"hush" not in whole.lower()
    assert (SEEN in written, base64.b64encode(SEEN) in whole) == (True, True)
    assert (UNSEEN in written, base64.b64encode(UNSEEN) in whole) == (False, False)
    before = everything(campaign)
    for source in (out, file):
        bring(player := fresh(), source)
        assert len(got := pages_of(player)) == 41
        assert all("Dear Zoë" in page.notes for name, page in got.items() if name != "Map")
        bring(campaign, source)
        assert everything(campaign) == before


def test_the_copy_reads_as_the_page_does(campaign, fresh, tmp_path):
    text = "\n\n".join((*OPEN[:5], r"1\. 2 \* 3 \[\[x]] *a **b** c* ==d==[^1]", "[^1]: Note."))
    prepared(campaign, [text])
    write_out(campaign, tmp_path / "Out", "player")
    bring(player := fresh(), tmp_path / "Out")
    copy, own = pages_of(player)["Letter 0"], pages_of(campaign)["Letter 0"]
    assert plain_text(parse(copy.notes)) == plain_text(player_notes.for_players(campaign, own))
    assert "*a* ***b*** *c* ==d==" in copy.notes
    assert [each.name for each in links.linked_from(player, copy)] == ["Map"]


def test_an_edited_copy_leaves_the_gms_page_and_a_later_one_updates_the_players(
    campaign, fresh, tmp_path
):
    prepared(campaign, ["One. %%HUSH%%"])
    bring(player := fresh(), send(campaign, tmp_path / "a.json", edition="player"))
    campaign.commit("Edit", [replace(pages_of(campaign)["Letter 0"], notes="Two. %%HUSH%%")])
    later = bring(player, send(campaign, tmp_path / "a.json", edition="player"))
    assert statuses(later) == {"Letter 0": "changed", "Map": "same"}
    player.commit("Edit", [replace(pages_of(player)["Letter 0"], notes="Scribble.")])
    before = everything(campaign)
    bring(campaign, send(player, tmp_path / "back.json", "Letter 0"))
    write_out(campaign, tmp_path / "Out", "player")
    bring(campaign, vault(tmp_path / "Out", {"Letter 0.md": "Scribble."}))
    bring(campaign, vault(tmp_path / "Mail", files_in(tmp_path / "Out")) / "Map.md")
    assert everything(campaign) == before


def test_an_agents_file_has_no_handouts_and_a_private_page_is_refused(campaign, tmp_path):
    prepared(campaign, ["Dear Zoë"])
    agent = Character(name="Ilya", kind="agent", notes="[[Letter 0]]", markdown=True, secret="HUSH")
    campaign.commit("Add", [agent])
    assert b"Dear" not in send(campaign, tmp_path / "a.json", "Ilya", edition="player").read_bytes()
    write_out(campaign, tmp_path / "Out", "player", [agent.id])
    ((path, text),) = files_in(tmp_path / "Out").items()
    assert (path, b"HUSH" in text) == ("Agents/Ilya.md", False)
    with pytest.raises(Problem, match="not for a player"):
        send(campaign, tmp_path / "b.json", "HUSH lair", edition="player")


def test_the_gm_is_told_of_other_files_in_the_players_folder(campaign, tmp_path):
    report = write_out(campaign, vault(tmp_path / "Out", {"Plot.md": "x"}), "player")
    assert report.warnings == ["The folder also has “Plot.md”. Look before you pass it on."]
