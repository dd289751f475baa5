import json
from contextlib import closing

from gamemanager.app.notebook import pages
from gamemanager.cli.main import main
from gamemanager.core.records.record_types import Page

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1"
TEXT = "---\r\ntags: [night]\r\n---\r\n [[pier]]\t [[Nowhere]] ![[map.png|300]]  \r\n\r\n"


def test_pages_survive_an_export_and_are_listed_only_when_asked_for(
    campaign, opener, tmp_path, capsys
):
    scene, _ = pages.with_picture(Page(name="Scene", folder="A/B", notes=TEXT), "map.png", PNG)
    campaign.commit("Add", [scene, Page(name="Pier")], pictures=[PNG])
    pages.add_folder(campaign, "Empty")
    other, file = tmp_path / "Other.campaign", str(tmp_path / "all.json")
    opener.create(other).close()

    def run(path, *arguments):
        assert not main(["--db", str(path), *arguments])
        return capsys.readouterr().out

    run(campaign.file.path, "export", file)
    run(other, "import", file)
    assert "Scene" not in run(other, "list")
    assert json.loads(run(other, "list", "--kind", "page", "--json"))[1] == {
        "name": "Scene",
        "kind": "page",
        "notes": TEXT,
        "tags": ["night"],
        "folder": "A/B",
        "links": ["Pier"],
    }
    with closing(opener.open(other)) as opened:
        assert opened.picture(scene.attached("map.png")) == PNG
        assert "Empty" in pages.folders(opened)
