from gamemanager.app.transfer import from_campaign, import_plan
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import Character, Page, RandomTable
from gamemanager.core.records.special_actions import ActionResult, SpecialAction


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
