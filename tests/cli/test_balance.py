"""`balance`, and what `rehearse` does with encounters, holding out and deaths."""

import json

import pytest

from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.rehearsal.simulation import play_here
from gamemanager.cli.main import main
from gamemanager.core.combat.tactics import Orders
from tests.support import record

SIDES = ("--rules", "infinitas", "--side", "Ilya, Zoë", "--side", "Dock foreman")


class NoWorkers:
    play = staticmethod(play_here)

    def close(self):
        pass


@pytest.fixture
def run(example, capsys, monkeypatch):
    monkeypatch.setattr("gamemanager.cli.balance.Workers", NoWorkers)
    monkeypatch.setattr("gamemanager.cli.balance.USUAL_FIGHTS", 400)

    def command(*words):
        try:
            code = main(["--db", str(example.file.path), *words, "--seed", "1"])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in words else (code, out, err)

    return command


def test_the_count_is_the_nearest_and_its_risk_holds(run):
    def risk(count):
        sides = (*SIDES[:-1], f"{count} Dock foreman")
        return 1 - run("rehearse", *sides, "--fights", "500", "--json")["wins"][0]

    risks = {count: risk(count) for count in (1, 2, 3)}
    found = run("balance", *SIDES, "--vary", "FOREMAN", "--risk", str(risks[2]), "--json")
    assert set(found) == {"count", "risk", "margin"} and risks[1] < risks[2] < risks[3]
    assert found["count"] == 2 and abs(found["risk"] - risks[2]) < 2 * found["margin"]


def test_in_words_it_says_when_no_number_will_do(run):
    code, out, err = run("balance", *SIDES, "--vary", "Dock foreman", "--risk", "0")
    assert (code, err) == (0, "") and out.startswith("Against 1 × Dock foreman, the chance that")
    assert "No number from 1 to 40 gives 0%." in out


def test_holding_out_and_deaths(run):
    fight = ("--rules", "violence", "--side", "Zoë", "--side", "2 Legionary", "--fights", "100")
    plain, held = (run("rehearse", *fight, *hold, "--json") for hold in ((), ("--hold", "1")))
    assert held["wins"][0] > plain["wins"][0] and plain["deaths"][0] > plain["deaths"][1] > 0
    assert run("rehearse", *SIDES, "--fights", "20", "--json")["deaths"] == [0, 0]


def test_an_encounter_is_played_with_its_own_orders_and_is_not_changed(run, example, reopen):
    words = ("rehearse", "--encounter", "cold storage", "--fights", "50")
    usual = run(*words, "--json")
    prepared = PreparedEncounter(example, record(example, "Cold Storage").id)
    prepared.keep_orders({"Agents": Orders(rounds_at_range=3)})
    kept = example.setting("rehearsals", object)
    assert run(*words, "--json")["deaths"][0] < usual["deaths"][0]
    _, ours, theirs, _ = run(*words)[1].splitlines()
    assert ours.startswith("Agents wins") and "2 Black Hound" in theirs
    assert reopen(example).setting("rehearsals", object) == kept


@pytest.mark.parametrize(
    ("words", "told"),
    [
        *(
            (("balance", *SIDES, "--vary", "foreman", "--risk", risk), "--risk")
            for risk in ("1.5", "-0.1", "nan", "tense")
        ),
        *(
            (("balance", *SIDES, "--vary", name, "--risk", "0.2"), "is not on the last side")
            for name in ("Ilya", "Nobody at all", "")
        ),
        (("rehearse", *SIDES, "--hold", "0"), "--hold must be from 1 to 99"),
        (("rehearse", "--encounter", "Cold Storrage"), "Did you mean Cold Storage"),
        (("rehearse", "--encounter", "Cold Storage", "--hold", "2"), "its own sides and goals"),
        (("rehearse", "--encounter", "Cold Storage", *SIDES), "not allowed with"),
        (("rehearse", *SIDES[2:]), "--rules"),
    ],
)
def test_an_error_is_one_line(run, words, told):
    code, out, err = run(*words)
    assert code and not out and err.count("\n") == 1 and told in err
