"""A figure that is shown is the one that is rolled, under the rules that are being played."""

import pytest
from msgspec.structs import replace

from gamemanager.app.printouts import character_sheets, record_cards, reference_cards, run_sheets
from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.state import Condition
from gamemanager.core.records.record_types import Encounter, RosterEntry
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.combat.rolls import DISADVANTAGE
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import SHEET, Injury, sheet_of
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL
from tests.rulesets.violence.scripted_fight import RULES, ScriptedFight, monster, person
from tests.support import record

KNIFE_FIGHTER = person("Knife", "Mail shirt", melee="trained", effectiveness=3, hurt=1)


def stats(card):
    return {stat.label: stat.value for stat in card.stats}


def words(card):
    return " ".join(card.words())


def hurt(beast, times=1):
    return SHEET.put(beast, replace(sheet_of(beast), injuries=(Injury("Gash"),) * times))


def encounter(campaign, variant, *people):
    roster = tuple(RosterEntry(record=each.id, side="A") for each in people)
    made = Encounter(name="Ford", ruleset="violence", variant=variant, roster=roster)
    campaign.commit("Add", [*people, made])
    return made


@pytest.mark.parametrize(
    ("injuries", "stack", "shown"),
    [(0, True, "+4"), (1, True, "+2"), (3, True, "−2"), (3, False, "+2")],
)
def test_melee_counts_injuries(injuries, stack, shown):
    agent = person("Knife", melee="trained", hurt=injuries)
    card = VIOLENCE.engine.card(agent, replace(RULES, injuries_stack=stack))
    assert stats(card)["Melee"] == shown


def test_the_card_and_the_sheet_say_that_injuries_are_counted(campaign):
    assert "Injuries, counted in Melee" in words(
        record_cards.card(campaign, VIOLENCE, KNIFE_FIGHTER)
    )
    sheet = character_sheets.sheet(campaign, VIOLENCE, KNIFE_FIGHTER, "gm")
    assert "Knife +2 Trained +2 Injuries −2" in words(sheet)


def test_the_run_sheet_counts_injuries(campaign):
    assert "Melee +2" in words(
        run_sheets.run_sheet(campaign, encounter(campaign, "", KNIFE_FIGHTER))
    )


@pytest.mark.parametrize(
    ("name", "times", "shown"),
    [
        ("Black Hound", 0, "2d8"),
        ("Black Hound", 1, "2d8−2"),
        ("Mi-Go", 1, "1d12"),
        ("Mi-Go", 2, "1d12−2"),
    ],
)
def test_a_monster_s_melee_counts_its_injuries(campaign, name, times, shown):
    beast = hurt(monster(name), times)
    assert stats(record_cards.card(campaign, VIOLENCE, beast))["Melee"] == shown
    assert campaign.rulebook.summary(beast).line.endswith(f"Melee {shown}")


def test_a_stat_block_in_a_fight_counts_conditions_too():
    bout = ScriptedFight(person("Knife", melee="trained", shooting=True, hurt=1), person())
    bout.do(Impose((0,), Condition("Winded", -1)))
    bout.do(Impose((0,), Condition("Dazzled", unit=DISADVANTAGE)))
    shown = stats(VIOLENCE.engine.figures_in_fight(bout.state, bout[0]))
    assert (shown["Melee"], shown["Shooting"]) == ("+1", "−1")
    assert Melee(0, 1).bonuses(bout.state) == (1, 0)
    assert Shoot(0, 1).outlook(bout.state)[0] == "d20 − 1, needs 16"


def printable(campaign):
    agent, sword = KNIFE_FIGHTER, record(campaign, "Sword")
    return [
        record_cards.card(campaign, VIOLENCE, agent),
        record_cards.card(campaign, VIOLENCE, sword),
        character_sheets.sheet(campaign, VIOLENCE, agent, "gm"),
        character_sheets.blank_sheet(campaign, VIOLENCE),
        reference_cards.reference(campaign, VIOLENCE)[-1],
    ]


def test_cards_have_pseudohistorical_figures_only_while_the_campaign_has_such_an_encounter(
    campaign,
):
    def mentions():
        return ["Pseudohistorical" in words(card) for card in printable(campaign)]

    assert not any(mentions())
    ford = encounter(campaign, PSEUDOHISTORICAL)
    assert all(mentions())
    card = record_cards.card(campaign, VIOLENCE, KNIFE_FIGHTER)
    assert stats(card)["Melee"] == "+2" and "Melee +1" in words(card)
    campaign.commit("Delete", [replace(ford, trashed=True)])
    assert not any(mentions())


def test_a_run_sheet_has_the_figures_of_its_own_encounter(campaign):
    old = words(
        run_sheets.run_sheet(campaign, encounter(campaign, PSEUDOHISTORICAL, KNIFE_FIGHTER))
    )
    assert "Pseudohistorical melee +1" in old and "Armour Mail" in old
    assert "Small weapon +2" not in old and "Melee +2" not in old
    usual = words(run_sheets.run_sheet(campaign, encounter(campaign, "", KNIFE_FIGHTER)))
    assert "Pseudohistorical" not in usual and "Veteran" not in usual


@pytest.mark.parametrize("variant", ["", PSEUDOHISTORICAL])
def test_a_fight_s_stat_block_shows_what_is_added_against_an_untrained_foe(variant):
    bout = ScriptedFight(KNIFE_FIGHTER, person("Knife" if variant else "Unarmed"))
    state = replace(bout.state, variant=variant)
    shown = VIOLENCE.engine.figures_in_fight(state, bout[0]).stats[1]
    assert shown == (("+1", "Pseudohistorical melee") if variant else ("+2", "Melee"))
    assert Melee(0, 1).bonuses(state) == (int(shown.value), 0)
    assert ("Veteran" in VIOLENCE.combat.particulars(state, bout[0]).values()) == bool(variant)


def test_the_crossbow_s_bonus_is_marked_house(campaign):
    crossbow, archer = record(campaign, "Crossbow"), person("Crossbow")
    assert "Crossbow +2 (house)" in campaign.rulebook.summary(crossbow).line
    assert "Crossbow +2 (house)" in words(record_cards.card(campaign, VIOLENCE, archer))
    assert stats(record_cards.card(campaign, VIOLENCE, crossbow))["Check (house)"] == "+2"
    rules = " ".join(map(words, reference_cards.reference(campaign, VIOLENCE)))
    assert "Crossbow +2 (house)" in rules and "Rifle calibre +4 Shotgun" in rules
    assert "Crossbow (house) +2" in ScriptedFight(archer, person()).shoot("d20 20; d20 1").log
