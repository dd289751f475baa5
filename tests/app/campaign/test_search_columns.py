"""What is stored beside a record for searching agrees with what the program says of it."""

from random import Random

from gamemanager.app.campaign.indexing.record_rows import row_of
from gamemanager.core.markdown.link_names import link_key
from gamemanager.core.records.record_types import Character, FieldValue, HistoryEntry
from gamemanager.core.text import fold
from gamemanager.core.value import replace
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model import profiles as violence
from tests.formats.transfer import everything
from tests.support import record, shipped_rules

RULES = shipped_rules(NIGHTS)


def troubled(who, chance):
    def some(**fields):
        return {name: value for name, value in fields.items() if chance.random() < 0.15}

    under_violence = some(
        dying=True,
        breakdown="The well",
        injuries=(violence.Injury("Cut", "by glass"),),
        skills=(violence.Skill("Latin", in_training=True),),
        experiences=(violence.Experience("The door"),),
    )
    under_nights = some(
        hurts=(nights.SufferedWound(wound=chance.choice(RULES.criticals), note="by a djinn"),),
        resilience=chance.choice([0, 1, 99]),
        fortitude=chance.choice([0, 1, 99]),
        attributes={"Power": 0, "Co-ordination": chance.randint(0, 1)},
        talents=(chance.choice(RULES.talents).name,),
    )
    for slot, fields in ((violence.SHEET, under_violence), (nights.SHEET, under_nights)):
        who = slot.put(who, replace(slot.of(who), **fields))
    debt, history = (FieldValue("debt", "Debt", 50),), (HistoryEntry(0, "Met Zoë"),)
    return replace(who, **some(dead=True, own_fields=debt, gm_fields=debt, history=history))


def test_a_row_has_the_words_and_flags_of_its_record(example):
    chance, rulebook, flags = Random(1), example.rulebook, set()
    records = [*everything(example).values()]
    people = [each for each in records if isinstance(each, Character)]
    for each in records + [troubled(chance.choice(people), chance) for _ in range(400)]:
        row, summary = row_of(each, rulebook), rulebook.summary(each)
        parts = (text for _, text in rulebook.searched_parts(each))
        words = fold("\n".join((*each.searchable_text(), *rulebook.words(each), *parts)))
        assert {*row.words.split("\n")} - {""} == {*words.split("\n")} - {""}
        assert row.ailing == bool(summary.wounds)
        assert row.changing == (row.ailing or summary.changing)
        flags.add((row.ailing, row.changing))
    assert flags == {(False, False), (False, True), (True, True)}


def test_a_plain_name_has_the_key_of_its_fancy_spellings():
    assert {link_key(each) for each in (" Guard  2 ", "GUARD 2", "Guárd\xa02", "[Guard] 2.md")} == {
        "guard 2"
    }


def test_the_holders_of_an_item_follow_each_change(example):
    dana = record(example, "Dana Okafor")
    item = dana.inventory[0].item.id
    assert dana.id in {each.id for each in example.index.holders_of(item)}
    example.commit("Drop it all", [replace(dana, inventory=())])
    assert dana.id not in {each.id for each in example.index.holders_of(item)}
    example.undo()
    assert dana.id in {each.id for each in example.index.holders_of(item)}
