"""The import command, with and without --merge."""

import pytest
from msgspec.structs import replace

from tests.support import record

DANA = "Dana Okafor"
SUMMARY = "0 new, 0 changed, 0 the same, 1 in conflict."


@pytest.fixture
def returned(run, example, tmp_path):
    """The player has changed her age and role, and the GM her age, agency and tags."""
    path = tmp_path / "dana.json"
    run("export", path, "--name", DANA, db=example.file.path)
    run("import", path)
    (tmp_path / "edit.csv").write_text(f"Name,Age,Role\n{DANA},50,Chief\n")
    run("import", tmp_path / "edit.csv")
    run("export", path, "--name", DANA)
    example.commit("Edit", [replace(record(example, DANA), age=60, agency="CIA", tags=("spy",))])
    return path


def test_merge_keeps_both_sides_and_reports_each_clash(run, example, returned):
    for told in ("Age: kept yours, 60, and not the file’s, 50.", "Keep mine."):
        code, out, _ = run("import", returned, "--merge", db=example.file.path)
        assert (code, out.splitlines()[-1]) == (0, SUMMARY) and told in out
        example.refresh()
        dana = record(example, DANA)
        assert (dana.age, dana.role, dana.agency, dana.tags) == (60, "Chief", "CIA", ("spy",))
        assert ["not the file’s, 50" in entry.text for entry in dana.history] == [True]


def test_without_merge_the_files_side_is_taken(run, example, returned):
    code, out, _ = run("import", returned, db=example.file.path)
    example.refresh()
    dana = record(example, DANA)
    assert (code, out.splitlines()[-1]) == (0, SUMMARY)
    assert (dana.age, dana.role, dana.agency, dana.tags) == (50, "Chief", "FBI", ("spy",))
