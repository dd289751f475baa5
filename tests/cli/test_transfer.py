import json

import pytest

from tests.formats.transfer import SAMPLES


def test_import_prints_a_summary_and_updates_matches(run, tmp_path):
    code, out, err = run("import", *SAMPLES.glob("*.csv"))
    assert (code, err) == (0, "")
    assert out.endswith("9 new, 0 changed, 0 the same, 0 in conflict.\n")
    (tmp_path / "a.csv").write_text("Name,Age\ndana okafor,45\n")
    assert "changed  Agent     Dana Okafor" in run("import", tmp_path / "a.csv")[1]
    assert json.loads(run("list", "--kind", "agent", "--json")[1])[0]["age"] == 45


def test_one_bad_file_stops_them_all_with_one_line(run, tmp_path):
    (tmp_path / "bad.csv").write_text('Name,Kind,Age\nAnn,NPC,"very\nold"\n')
    code, out, err = run("import", SAMPLES / "characters.csv", tmp_path / "bad.csv")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "“bad.csv”, row 2, column “Age”" in err
    assert run("list", "--kind", "agent")[1] == ""


@pytest.mark.parametrize("name", ["out.json", "out.CSV", "out.tsv"])
@pytest.mark.parametrize(
    ("flags", "secret"),
    [([], True), (["--name", "dana"], False), (["--name", "dana", "--for", "gm"], True)],
)
def test_an_agents_sheet_leaves_without_its_secret(run, example, tmp_path, name, flags, secret):
    code, out, _ = run("export", tmp_path / name, *flags, db=example.file.path)
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert (code, "Dana Okafor" in text, "tape from the pier" in text) == (0, True, secret)
    assert ("not for players" if secret else "are left out") in out


def test_export_of_a_kind_as_cards_and_of_a_template(run, tmp_path):
    run("export", tmp_path / "cards.json", "--kind", "shield", "--format", "rpg-cards")
    assert [card["title"] for card in json.loads((tmp_path / "cards.json").read_bytes())] == [
        "Combat shield",
        "Primitive shield",
        "Riot shield",
    ]
    run("export", tmp_path / "blank.csv", "--template")
    (header,) = (tmp_path / "blank.csv").read_text(encoding="utf-8-sig").splitlines()
    assert header.startswith("Name,Kind,")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["out.doc"], "End “out.doc” in"),
        (["batch.campaign", "--format", "json"], "is a campaign file"),
        (["missing/out.json"], "could not be written"),
        (["out.json", "--name", "Mi-Goo"], "Did you mean Mi-Go"),
    ],
)
def test_export_errors(run, tmp_path, arguments, told):
    code, _, err = run("export", tmp_path / arguments[0], *arguments[1:])
    assert code == 1 and told in err
    assert [path.name for path in tmp_path.iterdir()] == ["batch.campaign"]
