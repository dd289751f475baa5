"""Gear, and how a weapon's features and tier follow from its base and technology."""

from collections.abc import Iterable
from functools import lru_cache

from gamemanager.core.errors import Problem
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import listed
from gamemanager.core.value import Value, replace
from gamemanager.rulesets.nights.model.effects import Effects, Sourced
from gamemanager.rulesets.nights.model.rules import TIERS, NightsRules, Tier, WeaponForm

Features = dict[str, int]  # each name with its rating, or 0


class WeaponBase(Value, frozen=True, kw_only=True):
    features: tuple[str, ...] = ()
    tier: Tier = "Primitive"
    form: WeaponForm = "melee"
    permits: tuple[str, ...] = ()
    needs_technology: bool = False
    bursts: int = 3  # rounds of auto-fire between reloads, should it gain Auto-fire
    unarmed: bool = False
    improvised: bool = False
    exo: bool = False


class NightsGear(Value, frozen=True, kw_only=True, cache_hash=True):
    base: WeaponBase = WeaponBase()
    built_on: str = ""  # the weapon that the base was copied from; empty when it is its own
    technology: str = ""
    adds: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    stress_reduction: int = 0
    injury_reduction: int = 0
    defence: int = 0  # a shield, used actively
    cover: int = 0  # a shield, hidden behind


class Fitting(Value, frozen=True):
    """What an owner has put in their armour's Extra Features slots."""

    features: tuple[str, ...] = ()


GEAR = ProfileSlot("nights", NightsGear)
FITTING = ProfileSlot("nights", Fitting)
WHOLE_SLOT = 2  # weight is counted in halves


def split(feature: str) -> tuple[str, int]:
    name, _, rating = feature.rpartition(" ")
    return (name, int(rating)) if name and rating.isdecimal() else (feature, 0)


def named(features: Features) -> list[str]:
    return [f"{name} {rating}" if rating else name for name, rating in sorted(features.items())]


def why_not(base: WeaponBase, base_name: str, technology: str) -> str:
    """Say why the base cannot take that technology, or return nothing if it can."""
    if not technology or technology in base.permits:
        return ""
    takes = f"It takes {listed(base.permits, 'or')}." if base.permits else "It takes none."
    return f"{base_name} cannot take the {technology} technology. {takes}"


def with_technology(gear: NightsGear, base_name: str, technology: str) -> NightsGear:
    if reason := why_not(gear.base, base_name, technology):
        raise Problem(reason)
    return replace(gear, technology=technology)


def with_ammunition(character: Character, copy_id: str, technology: str) -> Character:
    """Return the character with that technology on their own copy of a weapon."""
    copies = []
    for copy in character.inventory:
        if copy.id == copy_id:
            chosen = with_technology(GEAR.of(copy.item), copy.item.title, technology)
            copy = replace(copy, item=GEAR.put(copy.item, chosen))
        copies.append(copy)
    return replace(character, inventory=tuple(copies))


def rebased(gear: NightsGear, name: str, base: WeaponBase | None) -> NightsGear:
    """Return the gear on another weapon's base. With None, its present base becomes its own."""
    base = base or gear.base
    technology = gear.technology if gear.technology in base.permits else ""
    return replace(gear, base=base, built_on=name, technology=technology, adds=(), removes=())


def reformed(gear: NightsGear, form: WeaponForm) -> NightsGear:
    base = replace(gear.base, form=form, permits=(), needs_technology=False)
    return gear if form == gear.base.form else replace(gear, base=base, technology="")


def permitting(gear: NightsGear, permits: tuple[str, ...]) -> NightsGear:
    technology = gear.technology if gear.technology in permits else ""
    return replace(gear, base=replace(gear.base, permits=permits), technology=technology)


def without_feature(gear: NightsGear, name: str, rules: NightsRules) -> NightsGear:
    bare = _unmentioned(gear, name)
    return replace(bare, removes=(*bare.removes, name)) if name in features(bare, rules) else bare


def with_feature(gear: NightsGear, name: str, rating: int, rules: NightsRules) -> NightsGear:
    """Add a feature to the item's own base or, if the base is borrowed, on top of it."""
    bare = _unmentioned(gear, name)
    inherited = features(bare, rules).get(name)
    if inherited == rating:
        return bare
    if inherited and rules.feature(name).stacks:
        if rating < inherited:
            raise Problem(f"Its base and technology already give it {name} {inherited}.")
        rating -= inherited
    added = named({name: rating})
    family = rules.feature(name).family
    if gear.built_on or (family and gear.technology):
        return replace(bare, adds=(*bare.adds, *added))
    own = (f for f in bare.base.features if not family or rules.feature(f).family != family)
    return replace(bare, base=replace(bare.base, features=(*own, *added)))


def _unmentioned(gear: NightsGear, name: str) -> NightsGear:
    """Return the gear without anything that the item itself says about a feature."""

    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in names if split(each)[0] != name)

    base = gear.base if gear.built_on else replace(gear.base, features=others(gear.base.features))
    return replace(gear, base=base, adds=others(gear.adds), removes=others(gear.removes))


def lacks_ammunition_type(gear: NightsGear) -> bool:
    return gear.base.needs_technology and not gear.technology


def tier(gear: NightsGear, rules: NightsRules) -> Tier:
    technology = rules.technology(gear.technology)
    return max(gear.base.tier, technology.tier if technology else "Primitive", key=TIERS.index)


def features(gear: NightsGear, rules: NightsRules) -> Features:
    found: Features = {}
    _add(found, gear.base.features, rules)
    if technology := rules.technology(gear.technology):
        _add(found, technology.adds, rules)
        _remove(found, technology.removes)
        ranges = [feature.name for feature in rules.features if feature.family == "range"]
        if reach := next((name for name in ranges if name in found), None):
            further = min(ranges.index(reach) + technology.range_steps, len(ranges) - 1)
            _add(found, [ranges[further]], rules)
    _add(found, gear.adds, rules)
    _remove(found, gear.removes)
    doing = {name: {effect.does for effect in rules.feature(name).effects} for name in found}
    endless = any("bottomless" in each for each in doing.values())
    for name in (name for name, each in doing.items() if "auto-fire" in each):
        found[name] = 0 if endless else found[name] or gear.base.bursts
    return found


@lru_cache(maxsize=512)
def effects(gear: NightsGear, rules: NightsRules, fitted: tuple[str, ...] = ()) -> Effects:
    advanced = tier(gear, rules) == "Advanced"
    found = _effects(features(gear, rules), rules, advanced)
    if technology := rules.technology(gear.technology):
        had = [name for name, _ in map(split, gear.base.features) if name not in gear.removes]
        better = (effect for name in had for effect in technology.improves.get(name, ()))
        found = found.plus([Sourced(technology.name, effect, advanced) for effect in better])
    extras = dict(map(split, fitted[: found.total("sockets")]))
    return found.plus(_effects(extras, rules, False))


def weight(gear: NightsGear, rules: NightsRules) -> int:
    weights = [each.effect.value for each in effects(gear, rules).doing("weight")]
    return 0 if gear.base.unarmed else min(weights, default=WHOLE_SLOT)


def _effects(found: Features, rules: NightsRules, advanced: bool) -> Effects:
    return Effects(
        Sourced(name, replace(effect, value=effect.value * (rating or 1)), advanced)
        for name, rating in found.items()
        for effect in rules.feature(name).effects
    )


def _add(found: Features, more: Iterable[str], rules: NightsRules) -> None:
    for name, rating in map(split, more):
        feature = rules.feature(name)
        if feature.family:
            _remove(found, [f.name for f in rules.features if f.family == feature.family])
        earlier = found.get(name, 0)
        found[name] = earlier + rating if feature.stacks else rating or earlier


def _remove(found: Features, names: Iterable[str]) -> None:
    for name, _ in map(split, names):
        found.pop(name, None)
