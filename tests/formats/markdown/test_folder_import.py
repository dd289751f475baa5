"""A folder of Markdown comes in as pages, and comes in again without doubling."""

import os
import unicodedata

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from gamemanager.app.notebook import links, pages
from gamemanager.app.transfer import import_plan, importing
from gamemanager.core.errors import Problem
from gamemanager.formats import limits
from gamemanager.gui.pictures.storing import converted
from tests.formats.markdown.vaults import files_in, pages_of, picture, vault, write_out
from tests.formats.transfer import bring, remarks, statuses

NOTES = {
    "Start.md": "---\ntag: act1\nalias: Opening\nmood: grim\n---\nGo to [[places/DOCKS]]. #a/b\n",
    "Places/Docks.md": "[back](../Start.md), [[Opening]], [[Nowhere]] and `[[Code]]`.",
    "People/Docks.MD": "",
    ".obsidian/Hidden.md": "no",
    "Places/rules.pdf": b"%PDF",
    "rain.mp3": b"ID3",
}


@pytest.fixture
def folder(tmp_path):
    return vault(tmp_path / "Vault", NOTES)


def test_each_file_is_a_page_and_all_are_one_undo_step(campaign, folder):
    (folder / "Later").mkdir()
    plan = bring(campaign, folder)
    found = pages_of(campaign)
    assert {path: page.notes for path, page in found.items()} == {
        path[:-3]: NOTES[path] for path in ("Start.md", "Places/Docks.md", "People/Docks.MD")
    }
    assert campaign.index[found["Start"].id].tags == ("a/b", "act1")
    assert [e.id for e in links.linked_from(campaign, found["Start"])] == [found["Places/Docks"].id]
    assert pages.folders(campaign) == ["Later", "People", "Places"]
    assert "“Places/rules.pdf” and “rain.mp3”" in remarks(plan)
    campaign.undo()
    assert (pages_of(campaign), pages.folders(campaign)) == ({}, [])


def test_importing_again_updates_and_an_edited_page_is_a_conflict(campaign, folder):
    bring(campaign, folder)
    assert bring(campaign, folder).summary == "0 new, 0 changed, 3 the same, 0 in conflict"
    start = pages_of(campaign)["Start"]
    campaign.commit("Edit", [replace(start, notes=f"{start.notes}Mine.", public=True)])
    vault(folder, {"Start.md": "Theirs.", "Places/Docks.md": "Wet.", "New.md": "Hello."})
    plan = importing.plan(campaign, [folder])
    assert plan.summary == "1 new, 1 changed, 1 the same, 1 in conflict"
    import_plan.carry_out(campaign, plan, {n: c.safest for n, c in enumerate(plan.changes)})
    found = pages_of(campaign)
    assert (found["Start"].notes, found["Places/Docks"].notes) == (f"{start.notes}Mine.", "Wet.")
    bring(campaign, folder)
    assert campaign.read(start.id) == replace(start, notes="Theirs.", public=True)


def test_a_page_is_known_after_it_or_its_folder_has_moved(campaign, folder, tmp_path):
    bring(campaign, folder)
    docks = pages_of(campaign)["People/Docks"]
    campaign.commit("Move", [replace(docks, name="Dockers", folder="Factions")])
    vault(folder, {"People/Docks.MD": "Forty strong."})
    assert statuses(importing.plan(campaign, [folder / "People"])) == {"Dockers": "changed"}
    assert statuses(importing.plan(campaign, [folder / "Places/Docks.md"])) == {"Docks": "same"}
    (tmp_path / "Moved").mkdir()
    plan = bring(campaign, folder.rename(tmp_path / "Moved/Vault"))
    assert plan.summary == "0 new, 1 changed, 2 the same, 0 in conflict"
    assert pages_of(campaign)["Factions/Dockers"].notes == "Forty strong."


def test_another_folders_page_or_a_trashed_one_is_a_conflict(campaign, folder, tmp_path):
    bring(campaign, folder)
    other = vault(tmp_path / "Other", {"Start.md": "Another story."})
    assert statuses(importing.plan(campaign, [other])) == {"Start": "conflict"}
    campaign.commit("Trash", [replace(pages_of(campaign)["Start"], trashed=True)])
    assert statuses(importing.plan(campaign, [folder]))["Start"] == "conflict"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_as_people_save_them_read_as_clean_ones(campaign, tmp_path, encoding, line_end):
    text = "---\ntags: [café]\n---\nNúñez waits.\n"
    name = unicodedata.normalize("NFD", "Été/Zoë.MD")
    bring(campaign, vault(tmp_path / "V", {name: text.replace("\n", line_end).encode(encoding)}))
    assert {path: page.notes for path, page in pages_of(campaign).items()} == {"Été/Zoë": text}


def test_pictures_come_from_any_folder_and_go_back_there(campaign, tmp_path):
    red, blue, green = map(picture, ("red", "blue", "green"))
    files = {
        "A/One.md": b"![[MAP.png|300]] ![](../Art/old%20key.png) ![[gone.png]] `![[spare.png]]`",
        "B/Two.md": b"![](map.png) ![](../A/map.png)",
        "A/map.png": red,
        "B/map.png": blue,
        "Art/old key.png": green,
    }
    plan = bring(campaign, vault(tmp_path / "V", files | {"spare.png": red}))
    one, two = pages_of(campaign).values()
    shown = ((one, "MAP.png"), (one, "../Art/old key.png"), (two, "map.png"), (two, "../A/map.png"))
    assert [campaign.picture(p.attached(file)) for p, file in shown] == [red, green, blue, red]
    assert "“gone.png” is not in the folder" in remarks(plan)
    assert "no page shows them: “spare.png”" in remarks(plan)
    write_out(campaign, tmp_path / "Out")
    assert files_in(tmp_path / "Out") == files
    assert {*statuses(importing.plan(campaign, [tmp_path / "Out"])).values()} == {"same"}


def test_other_kinds_of_picture_are_converted_or_reported(campaign, tmp_path):
    files = {
        "P.md": "![[a.bmp]] ![[wide.png]] ![[b.svg]] ![[c.gif]]",
        "a.bmp": picture("red", "bmp"),
        "wide.png": picture("red", width=5000),
        "b.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>',
        "c.gif": b"GIF89a",
    }
    plan = importing.plan(campaign, [vault(tmp_path / "V", files)], convert=converted)
    import_plan.carry_out(campaign, plan, {})
    stored = pages_of(campaign)["P"].attachments
    widths = {e.file: QImage.fromData(campaign.picture(e.digest)).width() for e in stored}
    assert widths == {"a.bmp": 4, "wide.png": limits.PICTURE_SIDE}
    assert [remark.split("”")[0] for remark in plan.remarks] == ["“b.svg", "“c.gif"]


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_pictures_own_caption_is_dropped(campaign, tmp_path, kind):
    image, folder = (
        QImage.fromData(picture("red")),
        vault(tmp_path / "V", {"P.md": f"![[a.{kind}]]"}),
    )
    image.setText("Description", "The killer")
    image.save(str(folder / f"a.{kind}"))
    assert b"killer" in files_in(folder)[f"a.{kind}"]
    (stored,) = importing.plan(campaign, [folder], convert=converted).pictures.values()
    assert (b"killer" in stored, QImage.fromData(stored).width()) == (False, 4)


@pytest.mark.skipif(os.name == "nt", reason="Making links needs special rights there.")
@pytest.mark.parametrize("chosen", ["", "P.md"])
def test_nothing_outside_the_folder_is_read(campaign, tmp_path, chosen):
    outside = vault(tmp_path / "Outside", {"Diary.md": "Private.", "me.png": picture("red")})
    embeds = ("../Outside/me.png", outside / "me.png", "link.png", "Linked/me.png", "own.png")
    text = " ".join(f"![[{each}]]" for each in embeds) + " ![[../Outside/Diary]]"
    folder = vault(tmp_path / "V", {"P.md": text, "own.png": picture("blue")})
    (folder / "Linked").symlink_to(outside)
    (folder / "link.png").symlink_to(outside / "me.png")
    (folder / "Diary.md").symlink_to(outside / "Diary.md")
    os.mkfifo(folder / "Pipe.md")
    plan = bring(campaign, folder / chosen)
    assert list(plan.pictures.values()) == [picture("blue")]
    assert list(pages_of(campaign)) == ["P"]
    assert chosen or "“Diary.md” is left out. It is a link" in remarks(plan)


def test_a_bad_file_is_named_and_hides_no_other(campaign, folder, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_BYTES", 1000)
    bad = {
        "Binary.md": picture("red"),
        "Huge.md": "a" * 1001,
        "Nested.md": "> " * 30 + "deep",
        "d/" * 31 + "Far.md": "",
    }
    told = bring(campaign, vault(folder, bad)).remarks
    assert len(pages_of(campaign)) == 3
    for name, why in (("Binary", ""), ("Huge", "limit"), ("Nested", "20 deep"), ("d/", "30 deep")):
        assert any(each.startswith(f"“{name}") and why in each for each in told)
    with pytest.raises(Problem, match=r"Nested\.md.*20 deep"):
        bring(campaign, folder / "Nested.md")


@pytest.mark.parametrize("limit", ["FOLDER_PAGES", "FOLDER_FILES", "FOLDER_BYTES"])
def test_a_folder_past_a_limit_is_refused(campaign, folder, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Problem, match="“Vault”: It has over"):
        bring(campaign, folder)


def test_a_page_of_unclosed_brackets_is_refused(campaign, tmp_path):
    with pytest.raises(Problem, match=r"P\.md.*never closed"):
        bring(campaign, vault(tmp_path / "V", {"P.md": "![[" * 300_000}))


def test_a_folder_without_pages_says_so(campaign, tmp_path):
    with pytest.raises(Problem, match="no Markdown files"):
        bring(campaign, vault(tmp_path / "V", {"a.txt": "x"}))
