import json

import pytest

from gamemanager.cli.main import main


@pytest.fixture
def run(example, capsys):
    """Rehearses the sides in the example campaign, and gives the exit code, stdout and stderr."""

    def command(*sides, rules="violence", fights=50, flags=("--json",), seed="1"):
        arguments = ["--rules", rules, "--fights", str(fights), "--seed", seed, *flags]
        arguments += [word for side in sides for word in ("--side", side)]
        try:
            code = main(["--db", str(example.file.path), "rehearse", *arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return command


def shares(run, *sides, **how):
    code, out, err = run(*sides, **how)
    assert (code, err) == (0, "")
    return json.loads(out)


@pytest.mark.parametrize("rules", ["violence", "nights", "INFINITAS"])
def test_json_has_a_share_for_each_side(run, rules):
    found = shares(run, "dana okafor, 2 THE DEAD", "Legionary", "ilya", rules=rules)
    assert set(found) == {"fights", "wins", "margins", "draws", "deaths"}
    assert (found["fights"], len(found["wins"]), len(found["margins"])) == (50, 3, 3)
    assert sum(found["wins"]) + found["draws"] == pytest.approx(1)


def test_counts_tell_and_the_sides_keep_their_order(run):
    assert shares(run, "6 Legionary", "Legionary")["wins"][0] > 0.9
    assert shares(run, "Legionary", "6 Legionary")["wins"][1] > 0.9


@pytest.mark.parametrize("rules", ["violence", "nights", "infinitas"])
def test_an_agent_can_take_a_count_and_be_on_both_sides(run, rules):
    few, many = shares(run, "Ruth Calloway", "4 Ruth Calloway", rules=rules)["wins"]
    assert many > 0.7 > few


def test_a_seed_repeats_on_every_core_and_no_record_changes(run, example, reopen, monkeypatch):
    rows = dict(example.index)
    first, other = (shares(run, "dana", "foreman", fights=200, seed=seed) for seed in "12")
    monkeypatch.setattr("gamemanager.cli.rehearse.WORTH_MORE_CORES", 0)
    assert shares(run, "dana", "foreman", fights=200) == first != other
    assert dict(reopen(example).index) == rows


def test_plain_output_is_a_verdict_and_a_line_for_each_side(run):
    code, out, _ = run("dana, ilya", "2 hound", flags=())
    verdict, ours, theirs, draws = out.splitlines()
    assert code == 0 and "for Side 1: they win" in verdict
    assert ours.endswith("dana, ilya") and theirs.endswith("2 hound") and "±" in ours
    assert draws.endswith("in 50 fights")


@pytest.mark.parametrize(
    ("sides", "how", "told"),
    [
        (("Dana Okafur", "hound"), {}, "Dana Okafor"),
        (("Dana", "d"), {}, "Dock foreman"),
        (("Dana",), {}, "--side at least twice"),
        (("Dana", " , "), {}, "Nobody on the side"),
        (("Dana", "0 hound"), {}, "at least one"),
        (("Dana", "9999 hound"), {}, "at most"),
        (("Dana", "hound"), {"fights": 0}, "from 1 to"),
        (("Dana", "hound"), {"fights": "many"}, "--fights"),
        (("Dana", "hound"), {"rules": "chess"}, "--rules"),
    ],
)
def test_an_error_is_one_line(run, sides, how, told):
    code, out, err = run(*sides, **how)
    assert code and not out
    assert err.count("\n") == 1 and told in err
