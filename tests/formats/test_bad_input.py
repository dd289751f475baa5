"""Files past the limits, and seeded fuzzing. Nothing but a Problem may come of either."""

import io
import json
import tracemalloc
import zipfile
from contextlib import suppress
from random import Random

import pytest

from gamemanager.app.printouts import record_cards
from gamemanager.app.transfer import import_plan, importing
from gamemanager.core import dice
from gamemanager.core.combat.commands import Next
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Encounter
from gamemanager.formats import encodings, limits
from tests.app.builders import run
from tests.formats.transfer import SAMPLES, send, xlsx
from tests.support import record

SHEET = "xl/worksheets/sheet1.xml"
MAIN = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
JUNK = (
    None,
    True,
    -1,
    0,
    3,
    99,
    10**30,
    1.5,
    "",
    "x",
    "{",
    "9" * 5000,
    "2d",
    [],
    [[]],
    {},
    {"a": 1},
)
SCRAPS = (*'",;\t\n\r\0|()=:/-+×', "d", "99999999999", "²", "(none)", "Table", "é", "\ufeff", "0")


def rezipped(workbook, change):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as part:
                for chunk in change(name, old.read(name)):
                    part.write(chunk)
    return out.getvalue()


def with_sheet(chunks):
    return rezipped(xlsx(A=[["Name"]]), lambda name, data: chunks if name == SHEET else [data])


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: with_sheet([b" " * limits.MB] * 201), "unpacks to over"),
        (lambda: with_sheet([MAIN, b"<row>", b"<c/>" * 500_000]), "too many cells"),
        (lambda: with_sheet([b'<!DOCTYPE a [<!ENTITY b SYSTEM "b.txt">]><a>&b;</a>']), "entities"),
        (lambda: b"Name," * 400 + b"\n", "over 300 columns"),
        (lambda: b"Name\n" + b"x" * 1_000_001, "over 1,000,000"),
        (lambda: b"[" * 100_000, "nested more than 40"),
        (lambda: b'{"type": 1, "a": ' + b"[" * 50 + b"]" * 50 + b"}", "nested more than 40"),
        (lambda: b"[" + b"0," * 12_000_001, "over 12,000,000 values"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_bounded_memory(give, make, told):
    content = make()
    encodings.decode(b"Name")  # which loads chardet's tables, once
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match=told):
            give(content, "in.txt")
        assert tracemalloc.get_traced_memory()[1] < 4 * len(content) + 20 * limits.MB
    finally:
        tracemalloc.stop()


def test_too_many_rows_or_bytes_are_refused(give, campaign, tmp_path):
    with pytest.raises(Problem, match="over 100,000 rows"):
        give("Name\n" + "x\n" * 100_001)
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(limits.JSON_BYTES + 1)
    with pytest.raises(Problem, match="limit of 256 MB"):
        importing.plan(campaign, [path])


def scrambled(text, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(SCRAPS) + text[at + chance.choice((0, 0, 1, 3)) :]
    return text


def spoiled(value, chance):
    """The same document, with one value somewhere in it replaced or removed."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.03:
        return (
            scrambled(value, chance)
            if isinstance(value, str) and chance.random() < 0.5
            else chance.choice(JUNK)
        )
    copy, keys = value.copy(), list(value) if isinstance(value, dict) else range(len(value))
    (key,) = chance.choices(keys, [len(str(value[key])) ** 0.5 for key in keys])
    if chance.random() < 0.05:
        del copy[key]
    else:
        copy[key] = spoiled(value[key], chance)
    return copy


def survives(campaign, path, contents):
    """What is let in must then print. The fuzzing is idle unless some pass and some do not."""
    passed = 0
    for content in contents:
        path.write_bytes(content)
        try:
            plan = importing.plan(campaign, [path])
        except Problem as problem:
            assert path.name in str(problem)
            continue
        passed, revision, before = passed + 1, campaign.revision, dict(campaign.index)
        import_plan.carry_out(campaign, plan, {})
        for made in campaign.read_many(
            k for k, row in campaign.index.items() if row != before.get(k)
        ):
            for ruleset in campaign.rulebook.rulesets * (not isinstance(made, Encounter)):
                record_cards.card(campaign, ruleset, made)
        if campaign.revision != revision:
            campaign.undo()
    return 0 < passed < len(contents)


CAST = ("Dana Okafor", "Mi-Go", "Vulcan Carbine PDW", "Riot shield")


@pytest.fixture
def chance(monkeypatch):
    monkeypatch.setattr(
        "gamemanager.app.campaign.backups.back_up", lambda campaign: None
    )  # for speed
    return Random(1)


def test_fuzzed_csv(example, campaign, tmp_path, chance):
    header, rows = send(example, tmp_path / "a.csv", *CAST).read_text("utf-8").split("\n", 1)
    contents = [f"{header}\n{scrambled(rows, chance)}".encode() for _ in range(200)]
    contents += [chance.randbytes(40) for _ in range(30)]
    assert survives(campaign, tmp_path / "in.csv", contents)


def test_fuzzed_xlsx(example, campaign, tmp_path, chance):
    good = send(example, tmp_path / "a.xlsx", *CAST).read_bytes()

    def change(name, data):
        return [scrambled(data.decode(), chance).encode() if chance.random() < 0.2 else data]

    contents = [rezipped(good, change) for _ in range(60)]
    contents += [good[:at] + b"\xff" + good[at + 1 :] for at in range(4, len(good), 211)]
    assert survives(campaign, tmp_path / "in.xlsx", contents)


def test_fuzzed_json(example, campaign, tmp_path, chance):
    run(example, record(example, "Cold Storage")).do(Next())
    pack = json.loads(send(example, tmp_path / "a.json", "The Spice Dock", *CAST).read_bytes())
    fights = json.loads(send(example, tmp_path / "b.json").read_bytes()) | {
        "records": [],
        "lineage": {},
    }
    contents = [json.dumps(spoiled(each, chance)) for each in [pack] * 200 + [fights] * 80]
    contents += [scrambled(json.dumps(pack), chance) for _ in range(30)]
    assert survives(campaign, tmp_path / "in.json", [text.encode() for text in contents])


def test_fuzzed_foundry(campaign, tmp_path, chance):
    actor = json.loads((SAMPLES / "actor.json").read_bytes())
    contents = [json.dumps(spoiled(actor, chance)).encode() for _ in range(200)]
    assert survives(campaign, tmp_path / "in.json", contents)


def test_fuzzed_dice(chance):
    parsed = []
    for _ in range(3000):
        with suppress(Problem):
            parsed.append(dice.parse(scrambled("2d6+d4-1", chance)))
    assert parsed and all(each.lowest <= each.roll(chance) <= each.highest for each in parsed)
