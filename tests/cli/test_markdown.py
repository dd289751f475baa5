import json

from tests.formats.markdown.vaults import files_in, picture, vault


def test_a_folder_goes_in_and_out(run, tmp_path):
    files = {"A/One.md": b"[[Two]] %%Hush.%% ![[a.bmp]]", "Two.md": b"#clue"}
    folder = vault(
        tmp_path / "V",
        files | {"a.bmp": picture("red", "bmp"), "Bad.md": b"a\0" * 3 + b"\0" * 9 + b"b"},
    )
    code, out, _ = run("import", folder)
    assert (code, "“Bad.md” is left out" in out) == (0, True)
    assert out.splitlines()[-1] == "2 new, 0 changed, 0 the same, 0 in conflict."
    listed = json.loads(run("list", "--kind", "page", "--json")[1])
    assert [(p["folder"], p["links"], p["tags"]) for p in listed] == [
        ("A", ["Two"], []),
        ("", [], ["clue"]),
    ]
    assert "Wrote 2 pages and 1 picture" in run("export", tmp_path / "O", "--format", "markdown")[1]
    assert files_in(tmp_path / "O").items() > files.items()
    assert run("export", tmp_path / "P", "--format", "markdown", "--for", "player")[0] == 0
    assert files_in(tmp_path / "P") == {}


def test_only_merge_keeps_the_campaigns_side_of_a_conflict(run, tmp_path):
    run("import", vault(tmp_path / "V", {"A.md": "Mine."}))
    other = vault(tmp_path / "W", {"A.md": "Theirs."})
    for flags, kept in ((["--merge"], "Mine."), ([], "Theirs.")):
        assert "1 in conflict" in run("import", other, *flags)[1]
        assert [p["notes"] for p in json.loads(run("list", "--kind", "page", "--json")[1])] == [
            kept
        ]
