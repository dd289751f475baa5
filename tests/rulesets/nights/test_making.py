"""The house budget and kits of a new character."""

from random import Random

import pytest

from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace
from gamemanager.rulesets.nights import NIGHTS, making
from gamemanager.rulesets.nights.model.rules import StartingBudget
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet

NOBODY = Character(name="", kind="agent")


def test_rolled_steps_spend_any_budget_exactly(campaign):
    shipped, chance = campaign.rulebook.rules(NIGHTS), Random(1)
    for _ in range(60):
        least, best = sorted((chance.randint(1, 5), chance.randint(1, 5)))
        budget = StartingBudget(
            attributes=chance.randint(4 * least, 4 * best),
            least_attribute=least,
            best_attribute=best,
            skills=chance.randint(0, 17),
            best_skill=chance.randint(1, 5),
            talents=chance.randint(0, 6),
        )
        rules, who = replace(shipped, budget=budget), NOBODY
        for roll in (making.rolled_attributes, making.rolled_skills, making.rolled_talents):
            who = roll(who, rules, chance)
        sheet = SHEET.of(who)
        assert sum(sheet.attributes.values()) == budget.attributes
        assert sum(sheet.skills.values()) == budget.skills
        assert len(set(sheet.talents)) == budget.talents
        for concerns in (making.attribute_concerns, making.skill_concerns, making.talent_concerns):
            assert concerns(who, rules) == []


def test_every_kit_is_whole_and_usable_by_the_weakest_and_swaps_cleanly(campaign):
    rules, items = campaign.rulebook.rules(NIGHTS), record_edits.catalogue(campaign)
    weak = SHEET.put(NOBODY, NightsSheet(attributes={"Power": 2}))
    who, held = inventory.give(weak, items("Handcuffs")), None
    for kit in rules.kits:
        assert kit.skill in [each.name for each in rules.skills]
        assert making.kit_concerns(making.with_kit(weak, None, kit, items), rules) == []
        who, held = making.with_kit(who, held, kit, items), kit
        assert [copy.item.name for copy in who.inventory] == ["Handcuffs", *kit.gear]
    heavy = inventory.give(weak, items("Axe"), 3)
    assert making.kit_concerns(heavy, rules) == [
        "The Axe cannot be used: it needs Power 4.",
        "The gear fills 6 slots, and Power gives only 4.",
    ]


@pytest.mark.parametrize(
    "wrong", [{"skills": -1}, {"best_skill": 6}, {"least_attribute": 4, "best_attribute": 3}]
)
def test_an_impossible_budget_in_a_file_is_refused(campaign, wrong):
    rules = campaign.rulebook.rules(NIGHTS)
    with pytest.raises(Problem, match=r"starting|least in one"):
        NIGHTS.engine.check_imported_rules(replace(rules, budget=StartingBudget(**wrong)), rules)
