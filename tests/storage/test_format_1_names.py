"""Names that format 1 stored are sorted and found as new ones are."""

import json
import shutil
import zlib
from contextlib import closing
from pathlib import Path

from gamemanager.app.library import search
from tests.support import run_sql

RELEASED = Path(__file__).with_name("released") / "format-1.campaign"
# Each name, and how format 1 folded it.
NAMES = {
    "Scene 10 – “Docks”": "scene 10 – “docks”",
    "Scene 2 Ware\xadhouse": "scene 2 ware\xadhouse",
}


def test_old_rows_sort_by_number_and_match_what_their_names_look_like(opener, tmp_path):
    path = Path(shutil.copyfile(RELEASED, tmp_path / "Old.campaign"))
    ids = run_sql(path, "SELECT id, packed FROM record WHERE kind = 'encounter' LIMIT 2")
    for (key, packed), (name, folded) in zip(ids, NAMES.items(), strict=True):
        columns = f"name = '{name}', folded = '{folded}', words = '{folded}'"
        body = json.dumps(json.loads(zlib.decompress(packed)) | {"name": name})
        columns += f", packed = x'{zlib.compress(body.encode()).hex()}'"
        run_sql(path, f"UPDATE record SET {columns} WHERE id = '{key}'")
    with closing(opener.open(path)) as campaign:
        rows = campaign.index.of_kinds(["encounter"])
        ten, two = NAMES
        assert [row.name for row in rows if row.name in NAMES] == [two, ten]
        for typed, name in ((ten, ten), ('scene 10 - "docks"', ten), ("scene 2 warehouse", two)):
            assert search.one_named(rows, typed).name == name
            assert [row.name for row in search.matching(campaign, rows, typed)] == [name]
