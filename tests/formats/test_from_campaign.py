import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gamemanager.app.rehearsal import remembered
from gamemanager.app.transfer import from_campaign, import_plan, other_copy
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import Character, Page, RandomTable
from gamemanager.core.records.special_actions import ActionResult, SpecialAction
from tests.support import record


def table(name, text):
    return RandomTable(name=name, rows=(RandomRow(text=text),))


def test_a_table_brings_those_that_it_rolls_on_unless_one_of_that_name_is_here(campaign, fresh):
    omens = table("Omens", "[[Birds]] over [[Pier]] in [[Weather]]")
    birds, colours = table("Birds", "[[Colours]] crows"), table("Colours", "Black, or [[Omens]]")
    howl = SpecialAction(results=(ActionResult(kind="table", table=omens.id),))
    beast = Character(name="Beast", kind="monster", special_actions=(howl,))
    other = fresh()
    other.commit("Add", [beast, omens, birds, colours, table("Weather", "Fog"), Page(name="Pier")])
    campaign.commit("Add", [table("Weather", "Rain")])
    before = set(campaign.index)
    import_plan.carry_out(campaign, from_campaign.plan(campaign, other.file.path, [beast.id]), {})
    assert set(campaign.index) - before == {beast.id, omens.id, birds.id, colours.id}


@pytest.mark.parametrize("is_whole", [False, True])
def test_rehearsal_orders_come_too_and_replace_none(example, opener, tmp_path, is_whole):
    cold, dock = (record(example, name) for name in ("Cold Storage", "The Spice Dock"))
    mine, theirs = {"Agents": Orders(burst=1)}, {"Agents": Orders(level="careful")}
    path = Path(shutil.copy(example.file.path, tmp_path / "Copy.campaign"))
    remembered.keep_orders(example, cold, mine)
    with closing(opener.open(path)) as other:
        for encounter in (cold, dock):
            remembered.keep_orders(other, encounter, theirs)
    ids = [cold.id, dock.id]
    plan = other_copy.plan(example, path) if is_whole else from_campaign.plan(example, path, ids)
    import_plan.carry_out(example, plan, {})
    assert [remembered.orders_of(example, each) for each in (cold, dock)] == [mine, theirs]
    example.undo()
    assert [remembered.orders_of(example, each) for each in (cold, dock)] == [mine, {}]
