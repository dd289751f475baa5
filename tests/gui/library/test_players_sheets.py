from PySide6.QtWidgets import QFileDialog

from gamemanager.app.library import party
from gamemanager.app.transfer.sheet_files import player_copy, reading, review
from gamemanager.core.records.record_types import Item
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET, Experience, Injury
from tests.formats.sheet_files.trips import fired, with_added, with_sheet
from tests.gui.player.test_ways_in import drop

LOCKED = Experience("The well", dictated=True)


def test_the_gm_sends_every_sheet_and_accepts_part_of_what_comes_back(
    program, library, campaign, choose_file, monkeypatch, tmp_path
):
    gm, dana = program.campaign, with_sheet(program.record("Dana Okafor"), experiences=(LOCKED,))
    gm.commit("Plot", [dana, Item(name="Zither", kind="gear"), Item(name="Zed", kind="gear")])
    party.add(gm, [program.record("Legionary").id])
    (folder := tmp_path / "Sheets").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    library.menu("Campaign", "Send the players their sheets…")
    panel = library.panel()
    panel.pick("Send as", "Both sheets and phone PDFs")
    assert "Left out: the secret" in panel.text()
    panel.click("Rules")
    assert "Playing under" in panel.text()
    panel.click("Gear")
    panel.select("Gear that players may have", "Zither · Gear")
    panel.press("Up", "Space", "Space")
    panel.click("Save the sheets…")
    assert "Saved 5 sheets" in library.banner()
    assert sorted(each.suffix for each in folder.iterdir()) == [".gmsheet"] * 5 + [".pdf"] * 5
    assert dana.secret.encode() not in b"".join(each.read_bytes() for each in folder.iterdir())
    player_copy.take(campaign, reading.for_a_player(folder / "Dana Okafor.gmsheet"))
    assert campaign.index.named("Zither") and not campaign.index.named("Zed")

    played = with_added(fired(campaign.read(dana.id), 8), "injuries", Injury("Shot in the thigh"))
    campaign.commit("Play", [with_sheet(played, experiences=())])
    player_copy.write_for_gm(campaign, dana.id, back := tmp_path / "back.gmsheet")
    (over := folder / "Dana Okafor.gmsheet").write_bytes(back.read_bytes())
    library.menu("Campaign", "Send the players their sheets…")
    library.panel().click("Save the sheets…")
    assert "it would replace “Dana Okafor.gmsheet”, with changes" in library.panel().banner()
    assert over.read_bytes() == back.read_bytes()
    library.panel().click("Cancel")
    choose_file(back)
    library.menu("Campaign", "Open…")
    panel = library.panel()
    panel.click("All")
    assert not panel.value("Erased the locked experience “The well”")
    panel.click(f"Fired 8 rounds from {dana.inventory[0].item.name}")
    panel.click("Accept the ticked")
    assert library.banner().startswith("Accepted 1 change and declined 2 for Dana Okafor.")
    now = program.record("Dana Okafor")
    assert SHEET.of(now).injuries[-1].name == "Shot in the thigh"
    assert SHEET.of(now).experiences == (LOCKED,) and not AMMUNITION.of(now.inventory[0]).fired
    library.click("Send the sheets back…")
    assert library.panel().value("Dana Okafor") and not library.panel().value("Ilya Brandt")
    library.panel().click("Cancel")
    (gear := tmp_path / "gear.csv").write_text("Name,Kind\nLantern,gear\n")
    assert not review.has_unreviewed_changes(gm, over)
    (torn := tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4")
    drop(library.window, gear, torn, back)
    assert program.shown.panel().banner().startswith("“torn.pdf”: ")
    assert "nothing in it that you have not reviewed" in program.shown.panel().text()
    library.panel().click("Close")
    assert "Import gear.csv" in library.panel().text()
    library.panel().click("Cancel")
    library.press("Ctrl+Z")
    assert program.record("Dana Okafor") == dana
