"""Builds a new weapon on another, with the technology that its name mentions."""

from gamemanager.core.records.record_types import Item
from gamemanager.core.text import fold
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import NightsRules


def build_on(item: Item, base: Item, rules: NightsRules) -> Item:
    own, words = GEAR.of(base), fold(item.name).split()
    named = next((each for each in own.base.permits if fold(each) in words), "")
    if not named or item.kind != "weapon":
        return item
    return GEAR.put(item, replace(own, built_on=own.built_on or base.name, technology=named))
