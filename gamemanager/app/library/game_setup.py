"""Reads and changes which rule systems and which gear a campaign uses."""

from typing import NamedTuple

from gamemanager.app.campaign.built_ins import BuiltIns
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.gear_periods import GEAR_PERIODS
from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.app.library import party, search
from gamemanager.core.records.record_types import Item, Record
from gamemanager.core.ruleset import Catalogue
from gamemanager.core.text import counted, fold, listed
from gamemanager.core.value import document

MOST_NAMED = 6


class GearChange(NamedTuple):
    """Lists what choosing other periods would do to the built-in gear."""

    added: list[Record]
    removed: list[Record]
    kept: list[Record]  # of a period that is dropped, but carried or changed

    def in_words(self) -> str:
        said = [f"{counted(len(self.added), 'item')} added"] if self.added else []
        said += [f"{counted(len(self.removed), 'unused item')} taken out"] if self.removed else []
        names = [each.title for each in self.kept[:MOST_NAMED]]
        names += [f"{len(self.kept) - MOST_NAMED} more"] if len(self.kept) > MOST_NAMED else []
        kept = f" Kept, as carried or changed: {listed(names)}." if names else ""
        return f"{listed(said) + '.' if said else ''}{kept}".strip()


def periods(campaign: Campaign) -> tuple[str, ...]:
    """Returns the keys of the periods in use, which are all of them until the GM chooses."""
    known = tuple(each.key for each in campaign.built_ins.gear_guide.periods)
    chosen = campaign.setting(GEAR_PERIODS, tuple[str, ...]) or ()
    return tuple(key for key in known if key in chosen) or known


def current(campaign: Campaign) -> GameSetup:
    return GameSetup(tuple(each.key for each in campaign.rulebook.shown), periods(campaign))


def suggested_periods(built_ins: BuiltIns, rulesets: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(p.key for p in built_ins.gear_guide.periods if set(p.suits) & set(rulesets))


def built_in_records(campaign: Campaign) -> list[Record]:
    """Returns the built-in records, as shipped, that fit the campaign."""
    built_ins, in_use = campaign.built_ins, periods(campaign)
    return [r for r in built_ins.records.values() if built_ins.gear_guide.belongs(r, in_use)]


def out_of_period(campaign: Campaign) -> dict[str, str]:
    """Names, by id, the period of each built-in item that does not suit the rules in use."""
    guide, in_use = campaign.built_ins.gear_guide, periods(campaign)
    suggested = suggested_periods(campaign.built_ins, (party.rules_in_use(campaign).key,))
    fitting = [key for key in suggested if key in in_use] or in_use
    return {
        shipped.id: period.name
        for period in guide.periods
        for shipped in (campaign.built_ins.records[name] for name in period.gear)
        if not guide.belongs(shipped, fitting)
    }


def gear_change(campaign: Campaign, wanted: tuple[str, ...]) -> GearChange:
    guide, before = campaign.built_ins.gear_guide, periods(campaign)
    change = GearChange([], [], [])
    for shipped in campaign.built_ins.records.values():
        was, will_be = guide.belongs(shipped, before), guide.belongs(shipped, wanted)
        entry = campaign.index.get(shipped.id)
        if will_be and not was and not entry:
            if not campaign.index.named(shipped.name):  # the GM's own of that name serves
                change.added.append(shipped)
        elif was and not will_be and entry and not entry.trashed:
            own = campaign.get(shipped.id)
            is_unused = own and document(own) == document(shipped)
            is_unused = is_unused and not campaign.index.holders_of(shipped.id)
            (change.removed if is_unused else change.kept).append(own or shipped)
    return change


def change(campaign: Campaign, setup: GameSetup) -> GearChange:
    """Takes up another setup as one undo step. Gear that is carried or changed always stays."""
    settings = setup.as_settings(campaign.rulebook.rulesets)
    gear = gear_change(campaign, setup.periods)
    if set(setup.periods) == set(periods(campaign)):
        del settings[GEAR_PERIODS]
    removed = [each.id for each in gear.removed]
    campaign.commit("Change the rules and gear", gear.added, removed, settings)
    return gear


def fitting_catalogue(campaign: Campaign) -> Catalogue:
    """Finds items for rolled characters. One of another period gives way to its stand-in."""
    items = search.catalogue(campaign)
    if GEAR_PERIODS not in campaign.setting_keys:
        return lambda name: items.get(fold(name))
    guide, in_use = campaign.built_ins.gear_guide, periods(campaign)
    shipped = {fold(name): record for name, record in campaign.built_ins.records.items()}

    def find(name: str) -> Item | None:
        own, built_in = items.get(fold(name)), shipped.get(fold(name))
        if not built_in or guide.belongs(built_in, in_use) or (own and not own.origin):
            return own
        others = (items.get(fold(each)) for each in guide.stand_ins.get(built_in.name, ()))
        return next((each for each in others if each and guide.belongs(each, in_use)), None)

    return find
