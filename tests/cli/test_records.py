import json
import subprocess
import sys

import pytest


def listing(run, *arguments, **where):
    code, out, err = run("list", "--json", *arguments, **where)
    assert (code, err) == (0, "")
    return json.loads(out)


def test_a_missing_file_is_stocked_without_the_examples_people(run):
    records = listing(run)
    assert {r["kind"] for r in records} == {"monster", "weapon", "armour", "shield", "gear"}
    assert all({"name", "kind", "notes"} <= set(r) for r in records)


def test_a_plain_list_has_a_line_for_each_record_of_the_kind(run):
    code, out, _ = run("list", "--kind", "MONSTER")
    assert (code, len(out.splitlines())) == (0, 5)
    assert "Black Hound" in out


def test_items_list_their_final_features_and_armour_its_reductions(run):
    records = {r["name"]: r for r in listing(run)}
    parox, exo = records["Accelerator Nestera Parox Rifle"], records["Battle exo"]
    assert parox["features"] == ["Armour Piercing 2", "Extreme Range", "Silent"]
    assert (exo["tier"], exo["stress_reduction"], exo["injury_reduction"]) == ("Advanced", 1, 2)
    assert records["Frag grenade"]["kind"] == "weapon"


def test_generate_adds_agents(run):
    assert len(run("generate", "--count", "4")[1].splitlines()) == 4
    run("generate")
    agents = listing(run, "--kind", "agent")
    assert len(agents) == 5
    assert all(agent["age"] >= 20 and 3 <= len(agent["skills"]) <= 8 for agent in agents)


def test_the_same_seed_rolls_the_same_agents(run, tmp_path):
    rolled = []
    for name, seed in (("a", "7"), ("b", "7"), ("c", "8")):
        run("generate", "--count", "3", "--seed", seed, db=tmp_path / name)
        rolled.append(listing(run, "--kind", "agent", db=tmp_path / name))
    assert rolled[0] == rolled[1] != rolled[2]


def test_listing_works_while_the_campaign_is_open_and_keeps_secrets(run, example):
    agents = listing(run, "--kind", "agent", db=example.file.path)
    assert [agent["name"] for agent in agents][-1] == "Zoë Marsh"
    assert "postcards" not in json.dumps(agents)


def test_an_open_campaign_takes_in_generated_agents(run, campaign):
    before = len(campaign.index)
    run("generate", "--count", "2", db=campaign.file.path)
    assert campaign.refresh()
    assert len(campaign.index) == before + 2


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("list --kind dragon", "dragon"),
        ("generate --count 0", "from 1 to"),
        ("generate --count 100001", "100,000"),
        ("generate --count many", "many"),
        ("juggle", "juggle"),
    ],
)
def test_an_error_is_one_line(run, arguments, reason):
    code, out, err = run(*arguments.split())
    assert (bool(code), out, len(err.splitlines())) == (True, "", 1)
    assert reason in err


def test_a_file_that_is_not_a_campaign_is_one_line_and_left_alone(run, tmp_path):
    diary = tmp_path / "diary.txt"
    diary.write_text("Dear diary")
    code, out, err = run("generate", db=diary)
    assert (code, out, len(err.splitlines())) == (1, "", 1)
    assert "not a Game Manager campaign" in err
    assert diary.read_text() == "Dear diary"


def test_batch_commands_use_the_default_campaign_and_never_import_qt(home):
    command = [sys.executable, "-X", "importtime", "-m", "gamemanager", "list"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert b"Black Hound" in done.stdout
    assert b"PySide6" not in done.stderr
    assert sorted(path.suffix for path in home.iterdir()) == [".campaign", ".txt"]
