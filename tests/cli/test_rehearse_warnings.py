"""The rehearse command says who cannot use their gear."""

import json


def test_a_gun_with_no_ammunition_type_is_warned_of_once_on_stderr(run, tmp_path):
    cast = tmp_path / "cast.csv"
    cast.write_text("Name,Kind,Gear\nGuard,NPC,Carbine\nThug,NPC,Knife\n", encoding="utf-8")
    assert run("import", cast)[0] == 0
    sides = ("--side", "3 Guard", "--side", "Thug", "--fights", 5, "--json")
    code, out, err = run("rehearse", "--rules", "nights", *sides)
    assert (code, json.loads(out)["fights"]) == (0, 5)
    warning = "Guard cannot use the Carbine under 1001 Nights: it has no ammunition type."
    assert err == f"gamemanager: warning: {warning}\n"
    assert run("rehearse", "--rules", "violence", *sides)[2] == ""
