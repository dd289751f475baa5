import json
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.notebook import clues, links, pages, player_notes
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import notes
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character, Page
from gamemanager.core.value import replace
from gamemanager.storage import rescue

quick = settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])


def add(campaign, *records):
    campaign.commit("Add", records)
    return records


def text_of(campaign, record):
    return campaign.read(record.id).notes


def rename(campaign, record, name, typing=""):
    campaign.commit("Rename", [replace(campaign.read(record.id), name=name)], typing=typing)


def test_links_resolve_by_path_case_and_alias(campaign):
    top, near, far, source = add(
        campaign,
        Page(name="Pier", notes="---\naliases: [Dock]\n---\n# Way in"),
        Page(name="Pier", folder="A"),
        Page(name="Pier", folder="B/C"),
        Page(name="Scene", folder="A"),
    )
    wanted = {"pier": near, "/Pier": top, "../Pier.md": top, "c/PIER": far, "dock": top}
    assert {t: links.follow(campaign, source, t).id for t in wanted} == {
        target: page.id for target, page in wanted.items()
    }
    assert links.follow(campaign, source, "Z/Pier") is None
    offered = {each.text for each in links.completions(campaign, source, "pier")}
    assert offered >= {"Pier", "/Pier", "B/C/Pier"}
    assert [each.text for each in links.completions(campaign, source, "/Pier#w")] == [
        "/Pier#Way in"
    ]


def test_a_name_typed_through_other_names_neither_steals_nor_loses_links(campaign):
    text = "[[Ann|her]] [a](Ann.md) [[Bo]] [[Bob]] `[[Ann]]`"
    ann, bob, page = add(
        campaign,
        Character(name="Ann", kind="npc", notes="[[Ann]]", markdown=True),
        Character(name="Bob", kind="npc"),
        Page(name="Scene", notes=text),
    )
    for name in ("Ann ", "", "B", "Bo", "Bob", "Bob Two"):
        rename(campaign, ann, name, typing="name")
        for who in (ann, bob):
            found = links.backlinks(campaign, campaign.read(who.id))
            assert [each.source.id for each in found] == [page.id]
    renamed = "[[Bob Two|her]] [a](Bob%20Two.md) [[Bo]] [[Bob]] `[[Ann]]`"
    assert (text_of(campaign, page), text_of(campaign, ann)) == (renamed, "[[Bob Two]]")
    campaign.undo()
    assert campaign.read_many([ann.id, page.id]) == [ann, page]
    campaign.undo(redo=True)
    assert text_of(campaign, page) == renamed


def test_links_follow_a_heading_that_is_typed_over_but_not_one_that_is_moved(campaign):
    text = "![[Pier#{0}]] [[pier#Top#{0}|it]] [a](Pier.md#{1}) [[Pier#Shed]] [[Quay#The crane]]"
    pier, _, scene = add(
        campaign,
        Page(name="Pier", notes="# Top\n## The crane\nRust.\n## Shed"),
        Page(name="Quay", notes="## The crane"),
        Page(name="Scene", notes=text.format("The crane", "The%20crane")),
    )

    def write(notes, typing="run"):
        campaign.commit("Edit", [replace(pier, notes=notes)], typing=typing)
        return text_of(campaign, scene)

    for heading in ("", "Shed", "O", "Old *hoist*"):
        followed = write(f"# Top\n## {heading}\nRust.\n## Shed")
    assert followed == text.format("Old hoist", "Old%20hoist")
    campaign.undo()
    assert campaign.read_many([pier.id, scene.id]) == [pier, scene]
    assert write("# Top\n## Shed\n## The crane", "swap") == scene.notes
    assert write("# Top\n## Shed", "cut") == scene.notes
    assert write(pier.notes, "paste") == scene.notes


def test_moving_a_folder_keeps_links_into_it_and_out_of_it(campaign):
    _, inner, outer = add(
        campaign,
        Page(name="Pier", folder="Places"),
        Page(name="Inn", folder="Places", notes="[[../Scene]] [[Pier]]"),
        Page(name="Scene", notes="[[Places/Pier]] [[Inn]]"),
    )
    pages.add_folder(campaign, "Places/Empty")
    pages.move_folder(campaign, "Places", "Town/Sites")
    assert text_of(campaign, inner) == "[[../../Scene]] [[Pier]]"
    assert text_of(campaign, outer) == "[[Town/Sites/Pier]] [[Inn]]"
    assert pages.folders(campaign) == ["Town", "Town/Sites", "Town/Sites/Empty"]
    campaign.undo()
    assert campaign.read_many([inner.id, outer.id]) == [inner, outer]


LINKED = ["[[Pier 9]]", "![[A/Pier 9.md#H|x]]", "[x](Pier%209.md)", "[[None]]", " #tag ", "\n\n"]
LINKED += ["\n- [x] c ", "\r\n> ", "`", "\n```\n", "\n|a|\n|-|\n|[[Pier 9\\|x]]|\n"]
texts = st.lists(st.sampled_from(LINKED), max_size=12).map("".join)


@quick
@given(texts, st.text("aZ é#|[]()/%^&:*", max_size=6))
def test_a_rename_and_its_reverse_give_the_same_text(campaign, text, name):
    pier, page = add(
        campaign, Page(id="p", name="Pier 9", folder="A"), Page(id="s", name="Scene", notes=text)
    )
    before = [each.id for each in links.linked_from(campaign, page)]
    rename(campaign, pier, name)
    assert [each.id for each in links.linked_from(campaign, campaign.read("s"))] == before
    rename(campaign, pier, "Pier 9")
    assert text_of(campaign, page) == text


@quick
@given(texts, texts)
def test_the_index_of_an_edited_long_page_equals_a_fresh_parse(campaign, start, end):
    (page,) = add(campaign, Page(id="s", name="S", notes=f"{start}\n\n{'word ' * 5000}\n\n{end}"))
    stored = campaign.file.connection.execute("SELECT key FROM mention WHERE record = 's'")
    assert {key for (key,) in stored.fetchall()} == set(mentions.counted_keys(page))
    counts = campaign.file.read(lambda file: file.mentions.stored("s"))
    assert json.loads(counts) == mentions.counted_keys(page)


def test_a_rescued_campaign_keeps_links_and_tags(campaign, opener, tmp_path):
    pier, page = add(campaign, Page(name="Pier"), Page(name="Scene", notes="[[Pier]] #night"))
    rescue.salvage(campaign.file.path, tmp_path / "Saved.campaign", None)
    with closing(opener.open(tmp_path / "Saved.campaign")) as saved:
        assert [each.source.id for each in links.backlinks(saved, pier)] == [page.id]
        assert [each.id for each in saved.index.tagged("night")] == [page.id]


def test_a_clue_keeps_its_date_through_edits_and_renames(campaign):
    text = "- [ ] One\n- [ ] Ask [[Zoe]]\n"
    zoe, page = add(campaign, Page(name="Zoe"), Page(name="Scene", notes=text))
    clues.tick(campaign, clues.clues_of(page)[1])
    assert text_of(campaign, page) == "- [ ] One\n- [x] Ask [[Zoe]]\n"
    rename(campaign, zoe, "The harbour master")
    page = campaign.read(page.id)
    add(campaign, replace(page, notes=f"- [x] New\n{page.notes}"))
    ((_, found),) = clues.all_clues(campaign)
    assert [each.when for each in found] == [None, None, campaign_time.now(campaign)]
    listing = pages.listed_pages(campaign)[0].listing
    assert (listing.clues_found, listing.clues) == (2, 3)
    clues.tick(campaign, found[2], found=False)
    assert not campaign.read(page.id).found


def test_players_get_public_embeds_and_only_the_words_of_other_links(campaign):
    *_, page = add(
        campaign,
        Page(name="Plot", notes="Hidden"),
        Page(name="Letter", shown=True, notes="Dear sir %%forged%%\n\n![[Letter]]"),
        Page(name="Notice", notes="See [[Plot|this]].\n\n![[Plot]]\n\n![[Letter]]"),
    )
    shown = player_notes.for_players(campaign, page)
    assert notes.plain_text(shown) == (
        "See this.\n\nDear sir\n\n“Letter” embeds itself, so it stops here."
    )
    assert "Plot" not in repr(shown)


SECRETS = ["%%SHH%%", "%%\n# SHH\n\nSHH [[SHH]]\n%%", "\n> [!secret] SHH\n> SHH\nSHH\n\n"]
SECRETS += ["\n> [!read]\n> a\n> > [!Secret]-\n> > SHH\n>\n", "\n- > [!secret]\n  > SHH\n\n"]
OPEN = ["a ", "\n", "\n\n", "\r\n", "`", "\n```\n", "**", "\n- [ ] ", "[", "](x)", "\n---\n", "> "]
OPEN += ["![[Plot]]", "![[Letter]]"]
secretive = st.lists(st.sampled_from(SECRETS + OPEN), max_size=12).map("".join)


@settings(quick, max_examples=80)
@given(secretive, secretive)
def test_no_gm_only_text_reaches_players(campaign, text, embedded):
    add(campaign, Page(id="p", name="Plot", notes="SHH"))
    add(campaign, Page(id="l", name="Letter", public=True, notes=embedded))
    page = Page(name="Notice", notes=text)
    assert "SHH" not in repr(player_notes.for_players(campaign, page))
    for clue in clues.clues_of(page):
        assert "SHH" not in player_notes.clue_words(campaign, page, clue)
    agent = Character(name="A", kind="agent", notes=text)
    assert "SHH" not in player_visible.for_a_card(agent).notes
    assert "SHH" not in repr(player_notes.for_players(campaign, agent))


def test_two_pictures_of_one_name_are_both_attached():
    png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1"
    with pytest.raises(Problem, match="not a PNG"):
        pages.with_picture(Page(name="A"), "map.gif", b"GIF89a")
    page, first = pages.with_picture(Page(name="A"), "map.png", png + b"one")
    page, second = pages.with_picture(page, "Map.png", png + b"two")
    assert (first, second) == ("map.png", "Map 2.png")
    assert page.pictures() == {page.attached("art/MAP.png"), page.attached(second)}
    assert len(page.pictures()) == 2
