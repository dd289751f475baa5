"""The commands treat each kind of record as its entry in the table of kinds says."""

import json
from contextlib import closing

from msgspec.structs import replace

from gamemanager.core.records.kinds import KINDS


def test_each_kind_is_found_only_in_the_ways_that_its_entry_allows(run, opener, tmp_path):
    with closing(opener.create(tmp_path / "batch.campaign")) as campaign:
        made = [
            replace(kind.blank("violence"), name=f"Quokka {key}") for key, kind in KINDS.items()
        ]
        campaign.commit("Add", made)
    listed = {each["name"] for each in json.loads(run("list", "--json")[1])}
    for key, kind in KINDS.items():
        name = f"Quokka {key}"
        by_kind = name in run("list", "--kind", key)[1]
        by_name = run("export", tmp_path / "out.json", "--name", name)[0] == 0
        assert (name in listed, by_kind, by_name) == {
            "listed": (True, True, True),
            "by name": (False, False, True),
            "by kind": (False, True, False),
            "never": (False, False, False),
        }[kind.command_line], key
