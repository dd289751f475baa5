"""What is stored keeps its name, whatever the code comes to call it."""

import ast
import inspect
from typing import get_args

import pytest

from gamemanager.core.combat.rolls.prompts import Answer
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Record
from gamemanager.formats import json_export
from gamemanager.rulesets import RULESETS
from tests.storage import stored_names

# Released lines that an upgrade or a migration has replaced, each with the test that shows it.
UPGRADED = {"export.version defaults to 1": "test_an_export_must_state_its_version"}


@pytest.fixture(scope="module")
def current():
    return stored_names.current()


def test_every_released_name_is_still_stored(current):
    lost = stored_names.read(*stored_names.RELEASED) - current - set(UPGRADED)
    assert not lost, "Pin the old name with tag= or msgspec.field(name=), or add an upgrade."


def test_every_new_name_was_added_on_purpose(current):
    new = current - stored_names.read(*stored_names.RELEASED)
    assert new == stored_names.read(stored_names.SINCE_RELEASE), (
        "If these are meant to be stored, run: python -m tests.storage.stored_names"
    )


def test_a_field_added_to_a_released_struct_has_a_default(current):
    released = stored_names.read(*stored_names.RELEASED)
    paths = {line.split()[0] for line in released}
    structs = paths | {path.rpartition(".")[0] for path in paths}
    required = (line.split()[0] for line in current - released if line.endswith(" is required"))
    assert not [path for path in required if path.rpartition(".")[0] in structs]


def test_no_tag_is_taken_from_a_class_name():
    commands = {command for ruleset in RULESETS for command in ruleset.combat.commands}
    for struct in (*commands, *get_args(Record), *get_args(Answer)):
        (definition,) = ast.parse(inspect.getsource(struct)).body
        written = {each.arg: ast.literal_eval(each.value) for each in definition.keywords}
        assert written.get("tag") == struct.__struct_config__.tag, struct


def test_an_export_must_state_its_version():
    assert json_export.read(b'{"format": "gamemanager", "version": 1}').version == 1
    with pytest.raises(Problem, match="version"):
        json_export.read(b'{"format": "gamemanager"}')
