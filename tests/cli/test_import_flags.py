"""The flags that settle what `import` cannot guess."""

import json

from tests.formats.transfer import SAMPLES

ORDINARY = SAMPLES / "ordinary"


def test_each_flag_is_named_where_it_is_needed_and_settles_it(run, tmp_path):
    def listed(kind):
        return {each["name"]: each for each in json.loads(run("list", "--kind", kind, "--json")[1])}

    (path := tmp_path / "list.csv").write_text("Tag no,Lore,Junk\n7,Glows,x\n8,Glows,x")
    assert "--column" in run("import", path)[2]
    flags = ["--column", "tag no=Name", "--column", "Lore=Notes", "--column", "Junk="]
    assert "--kind" in run("import", path, *flags)[2]
    code, out, _ = run("import", path, *flags, "--kind", "Monster")
    assert not code and "“Tag no” as Name" in out
    assert out.endswith("\n2 new, 0 changed, 0 the same, 0 in conflict.\n")
    assert listed("monster")["7"]["notes"] == "Lore: Glows"

    assert "--kind" in run("import", ORDINARY / "other-sheets.xlsx")[1]
    run("import", ORDINARY / "other-sheets.xlsx", "--kind", "page")
    assert "North" in listed("page")["Old mill"]["notes"]

    russian = ORDINARY / "encoding-russian-short-cp1251.csv"
    assert "--encoding" in run("import", russian)[1]
    run("import", russian, "--encoding", "windows-1251")
    assert {"Ana Reyes", "Ян Ли"} <= {*listed("npc")}

    for flag, told in {
        "--column=Lore": "Write it like",
        "--column=Lore=Hat": "There is no column “Hat”",
        "--column=Hat=Notes": "No spreadsheet has a column “Hat”",
        "--column=Cost=Agency": "These rows have no Agency",
        "--encoding=klingon": "is not an encoding",
    }.items():
        code, _, error = run("import", ORDINARY / "weapons.csv", "--kind", "weapon", flag)
        assert code and told in error
