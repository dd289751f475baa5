"""The notebook goes out as a folder whose links work, and harms nothing that is there."""

import os
import re
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.notebook import links, pages
from gamemanager.app.transfer import importing
from gamemanager.core.errors import Problem
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import Character, Page, RandomTable
from tests.formats.markdown.vaults import files_in, pages_of, picture, vault, write_out
from tests.formats.transfer import bring, remarks, statuses

PIECES = (
    *("\n", "\n\n", " ", "\t", "  \n", "word", "Zoë", "雨", "🎲", "# ", "- [x] ", "> ", "1. ", "|"),
    *("[[P1]]", "[[A/p2|x]]", "[[P3.md#H]]", "[[#^b]]", "[y](../P4.md)", "![[P5]]", "[[None]]"),
    *("![[m.png|30]]", "![](Art/m.png)", "%%", "> [!secret]- S\n", "```\n", "```encounter\n", "`"),
    *("---\n", "tags: [a\n", "<b>", "<% x %>", "==", "[^1]", "^id", "\\", "#tag", "&amp;", "**"),
)


@pytest.mark.parametrize("seed", range(3))
def test_markdown_survives_import_and_export_unchanged(campaign, tmp_path, seed):
    chance, files = Random(seed), {"Art/m.png": picture("red"), "M.md": b"![[m.png]]"}
    for number in range(120):
        path = f"{chance.choice(('', 'A/', 'A/B c/', 'É/'))}P{number % 40}.md"
        text = "".join(chance.choices(PIECES, k=chance.randrange(40)))
        files[path] = (text.replace("\n", "\r\n") if number % 7 == 0 else text).encode()
    bring(campaign, vault(tmp_path / "In", files))
    write_out(campaign, tmp_path / "Out")
    assert files_in(tmp_path / "Out") == files
    assert {each.status for each in bring(campaign, tmp_path / "Out").changes} == {"same"}


def test_awkward_names_become_safe_and_links_follow_them(campaign, fresh, tmp_path):
    names = ("Who? Why: #1", "CON", "a/b", "Twin", "Twin", "TWIN", ".dot", "雨" * 200, "x%%y[[z]]")
    odd = [
        Page(name=name, folder="Act 1: Docks.", notes=f"Page {n}") for n, name in enumerate(names)
    ]
    odd.append(Page(name="Voll", aliases=("The Elder",), notes="Page 9"))
    campaign.commit("Add", [*odd, index := Page(name="Index")])
    text = "\n".join(links.link_to(campaign, index, page) for page in odd[:-1]) + "[[The Elder]]"
    campaign.commit("Link", [replace(index, notes=text)])
    write_out(campaign, out := tmp_path / "Out")
    paths = list(files_in(out))
    assert len({path.casefold() for path in paths}) == 11
    assert not [p for p in paths if re.search(r'[#|^:*?"<>]|%%|\[\[|\./|/CON\.', p)]
    assert b"^" not in files_in(out)["Index.md"]
    other = fresh()
    bring(other, out)
    reached = links.linked_from(other, pages_of(other)["Index"])
    assert [other.read(each.id).notes for each in reached] == [f"Page {n}" for n in range(10)]
    assert bring(campaign, out).summary == "0 new, 0 changed, 11 the same, 0 in conflict"
    (out / "Index.md").write_bytes(files_in(out)["Index.md"] + b" More.")
    assert statuses(bring(campaign, out))["Index"] == "changed"
    assert campaign.read(index.id).notes == f"{text} More."


def test_pictures_of_one_name_stay_with_their_pages(campaign, fresh, tmp_path):
    for colour in ("red", "blue"):
        page = Page(name=colour, notes="![[Pasted.png|40]]")
        page, _ = pages.with_picture(page, "Pasted.png", picture(colour))
        campaign.commit("Add", [page], pictures=[picture(colour)])
    write_out(campaign, tmp_path / "Out")
    bring(other := fresh(), tmp_path / "Out")
    for colour, page in pages_of(other).items():
        assert other.picture(page.attached(page.notes[3:-5])) == picture(colour)
    assert {*statuses(bring(campaign, tmp_path / "Out")).values()} == {"same"}


def test_records_go_as_stat_blocks_that_do_not_come_back(campaign, fresh, tmp_path):
    voll = Character(name="Voll", kind="npc", notes="Owes money.", secret="Did it.")
    rumours = RandomTable(name="Rumours", rows=(RandomRow(text="[[Voll]] lies."),))
    campaign.commit("Add", [voll, rumours, Page(name="Bar", notes="![[Rumours]]")])
    write_out(campaign, out := tmp_path / "Out")
    files = files_in(out)
    assert set(files) == {"Bar.md", "NPCs/Voll.md", "Tables/Rumours.md"}
    assert re.search(rb"(?s)## Voll.*> \[!secret].*> Did it\..*Owes money", files["NPCs/Voll.md"])
    plan = bring(other := fresh(), out)
    assert (list(pages_of(other)), "1 stat block" in remarks(plan)) == (["Bar"], True)
    assert other.read(other.index.named("Rumours")[0].id).markdown_lines() == ("[[Voll]] lies.",)
    for each in (campaign, other):
        assert statuses(importing.plan(each, [out])) == {"Bar": "same", "Rumours": "same"}


def test_it_touches_only_files_that_it_wrote(campaign, tmp_path):
    a, b, c, d = (Page(name=name, folder="F", notes="One.") for name in "ABCD")
    campaign.commit("Add", [a, b, c, d])
    write_out(campaign, out := tmp_path / "Out")
    vault(out, {"F/B.md": "Edited.", "F/D.md": "Edited.", "F/E.md": "Theirs.", "x.txt": "Theirs."})
    changed = (replace(a, notes="Two."), replace(b, notes="Two."), Page(name="E", folder="F"))
    campaign.commit("Edit", changed, delete=[c.id, d.id])
    report = write_out(campaign, out)
    assert files_in(out) == {
        "F/A.md": b"Two.",
        **dict.fromkeys(("F/B.md", "F/D.md"), b"Edited."),
        **dict.fromkeys(("F/E.md", "x.txt"), b"Theirs."),
    }
    assert re.search(r"Not written.*F/B\.md.*F/E\.md.*Left.*F/D\.md", " ".join(report.warnings))
    assert "Replaced “F/B.md” and “F/E.md”" in write_out(campaign, out, replaces=True).told
    assert files_in(out)["F/B.md"] == b"Two."


def test_an_imported_file_is_replaced_with_a_word_but_never_deleted(campaign, tmp_path):
    bring(campaign, folder := vault(tmp_path / "V", {"A.md": "One.", "B.md": "One."}))
    a, b = pages_of(campaign).values()
    campaign.commit("Edit", [replace(a, notes="Two.")])
    assert "Replaced “A.md”." in write_out(campaign, folder).told
    campaign.commit("Delete", delete=[a.id, b.id])
    write_out(campaign, folder)
    assert files_in(folder) == {"A.md": b"Two.", "B.md": b"One."}


def test_it_never_writes_over_a_campaign(campaign, tmp_path):
    campaign.commit("Add", [Page(name="A"), Page(name="B", folder="F")])
    before = campaign.file.path.read_bytes()
    with pytest.raises(Problem, match="campaign file"):
        write_out(campaign, campaign.file.path)
    with pytest.raises(Problem, match="campaign file"):
        write_out(campaign, vault(tmp_path / "Out", {"A.md": before}), replaces=True)
    assert [path.name for path in (tmp_path / "Out").iterdir()] == ["A.md"]
    assert files_in(tmp_path / "Out")["A.md"] == before == campaign.file.path.read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Making links needs special rights there.")
def test_it_stays_inside_the_folder(campaign, tmp_path):
    campaign.commit("Add", [Page(name="A", folder="F")])
    outside = vault(tmp_path / "Outside", {"Keep.md": ""})
    write_out(campaign, out := tmp_path / "Out")
    listed = (out / ".gamemanager.json").read_text().replace("F/A.md", "../Outside/Keep.md")
    (out / ".gamemanager.json").write_text(listed)
    (out / "F").rename(out / "G")
    (out / "F").symlink_to(outside)
    assert write_out(campaign, out, replaces=True).in_the_way == 1
    assert files_in(outside) == {"Keep.md": b""}
