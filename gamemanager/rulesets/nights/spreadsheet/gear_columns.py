"""1001 Nights items in a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn, field
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import ITEM_KINDS
from gamemanager.core.text import shortened
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import TIERS, NightsRules, WeaponForm

WEAPON, WORN, SHIELD = ("weapon",), ("armour", "shield"), ("shield",)
FORMS: dict[WeaponForm, str] = {form: form.title() for form in get_args(WeaponForm)}
HIGHEST = 20
FIGURE = spreadsheet_cells.number(0, HIGHEST)


def known_features(names: Iterable[str], rules: NightsRules, draft: RecordDraft) -> tuple[str, ...]:
    """Return the features as the rules spell them. Unknown ones are noted on the draft."""
    found, known = [], [feature.name for feature in rules.features]
    for text in names:
        numbered = re.fullmatch(r"(.*[^\d\s(])\s*\(?(\d+)\)?", text)
        if name := spreadsheet_cells.spelt(text, known):
            feature = rules.feature(name)
            own_rating = any(effect.does == "auto-fire" for effect in feature.effects)
            found += gear.named({name: int(feature.rated and not own_rating)})
        elif (
            numbered
            and (name := spreadsheet_cells.spelt(numbered[1], known))
            and rules.feature(name).rated
        ):
            found += gear.named({name: spreadsheet_cells.whole(numbered[2], 1, HIGHEST)})
        else:
            draft.unknown.append(text)
    return tuple(dict.fromkeys(found))


def columns(rules: NightsRules) -> Iterator[SpreadsheetColumn]:
    technologies = {each.name: each.name for each in rules.technologies}
    permits = spreadsheet_cells.entries(
        lambda text: spreadsheet_cells.one_of(text, technologies), str, "Technologies"
    )
    about = "The catalogue weapon that it is built on"
    yield SpreadsheetColumn(
        "Base", WEAPON, lambda d: d[GEAR].built_on, _put_base, about, ("Built on",), True
    )
    form = field("Form", WEAPON, GEAR, "base.form", spreadsheet_cells.choice(FORMS))
    yield form._replace(otherwise=lambda draft: _guess_form(draft, rules))
    yield field("Can take", WEAPON, GEAR, "base.permits", permits)
    yield field(
        "Needs ammunition type", WEAPON, GEAR, "base.needs_technology", spreadsheet_cells.flag()
    )
    yield _technology(rules, spreadsheet_cells.choice({"": ""} | technologies, {"none": ""}))
    yield from _features(rules)
    yield _tier(rules)
    yield field("Stress reduction", WORN, GEAR, "stress_reduction", FIGURE)
    yield field("Injury reduction", WORN, GEAR, "injury_reduction", FIGURE)
    yield field("Defence", SHIELD, GEAR, "defence", FIGURE)
    yield field("Cover", SHIELD, GEAR, "cover", FIGURE)
    yield field("Exo", ("armour",), GEAR, "base.exo", spreadsheet_cells.flag())
    yield field("Bursts", WEAPON, GEAR, "base.bursts", spreadsheet_cells.number(1, HIGHEST))
    yield field("Improvised", WEAPON, GEAR, "base.improvised", spreadsheet_cells.flag())
    yield field("Part of the body", WEAPON, GEAR, "base.unarmed", spreadsheet_cells.flag())


def _put_base(draft: RecordDraft, text: str) -> None:
    own, base = draft[GEAR], draft.catalogue(text) if text else None
    if not text:
        draft[GEAR] = gear.rebased(own, "", None)
    elif not base or base.kind != "weapon":
        draft.unknown.append(text)
    elif base.title != own.built_on and base.id != draft.record.id:
        draft.start_from(base)
        if not draft[GEAR].built_on:  # a named model is already built on its base
            draft[GEAR] = gear.rebased(own, base.title, draft[GEAR].base)


def _guess_form(draft: RecordDraft, rules: NightsRules) -> None:
    own = draft[GEAR]
    if own.built_on or own.technology:
        return
    fitting = [rules.feature(name).fits for name in gear.features(own, rules)]
    likely = sorted(FORMS, key=lambda form: (form != draft.form, -sum(form in f for f in fitting)))
    draft[GEAR] = replace(own, base=replace(own.base, form=likely[0]))


def _technology(rules: NightsRules, cell: spreadsheet_cells.CellFormat) -> SpreadsheetColumn:
    def put(draft: RecordDraft, text: str) -> None:
        own, name = draft[GEAR], cell.read(text, "")
        technology = rules.technology(name)
        if technology and not own.built_on and not own.base.permits:
            own = replace(own, base=replace(own.base, permits=(name,), form=technology.form))
        draft[GEAR] = gear.with_technology(own, own.built_on or draft.record.title, name)

    return SpreadsheetColumn(
        "Technology", WEAPON, lambda draft: draft[GEAR].technology, put, cell.about
    )


def _features(rules: NightsRules) -> Iterator[SpreadsheetColumn]:
    def show(draft: RecordDraft) -> str:
        own = draft[GEAR]
        if not own.built_on:
            return spreadsheet_cells.join(own.base.features)
        final, added = gear.features(own, rules), dict(map(gear.split, own.adds))
        return spreadsheet_cells.join(
            gear.named({name: n for name, n in final.items() if name in added})
        )

    def put(draft: RecordDraft, text: str) -> None:
        own, names = draft[GEAR], known_features(spreadsheet_cells.split(text), rules, draft)
        if not own.built_on:
            draft[GEAR] = replace(own, base=replace(own.base, features=names))
            return
        own = replace(own, adds=())
        for name, rating in map(gear.split, names):
            own = gear.with_feature(own, name, rating, rules)
        draft[GEAR] = own

    def part(header: str, name: Literal["adds", "removes"], about: str) -> SpreadsheetColumn:
        def show_part(draft: RecordDraft) -> str:
            own = draft[GEAR]
            if name == "removes":
                return spreadsheet_cells.join(own.removes)
            return "" if own.built_on else spreadsheet_cells.join(own.adds)

        def put_part(draft: RecordDraft, text: str) -> None:
            names = known_features(spreadsheet_cells.split(text), rules, draft)
            if name == "removes":
                removes = tuple(gear.split(each)[0] for each in names)
                draft[GEAR] = replace(draft[GEAR], removes=removes)
            else:
                draft[GEAR] = replace(draft[GEAR], adds=names)

        return SpreadsheetColumn(header, ITEM_KINDS, show_part, put_part, about)

    about = "A list, such as “Armour Piercing 1”. With a Base, only those that it adds"
    yield SpreadsheetColumn("Features", ITEM_KINDS, show, put, about, ("Feature",))
    yield part("Added features", "adds", "Those that come on top of its technology’s")
    yield part("Removed features", "removes", "Those of its base or technology that it lacks")


def _tier(rules: NightsRules) -> SpreadsheetColumn:
    cell = spreadsheet_cells.choice({tier: tier for tier in TIERS})

    def put(draft: RecordDraft, text: str) -> None:
        own, tier = draft[GEAR], cell.read(text, "")
        if tier != gear.tier(own, rules):
            own = draft[GEAR] = replace(own, base=replace(own.base, tier=tier))
        if tier != (least := gear.tier(own, rules)):
            raise Problem(f"{own.technology} makes it {least}, so it cannot be {shortened(text)}.")

    return SpreadsheetColumn(
        "Tier", ITEM_KINDS, lambda draft: gear.tier(draft[GEAR], rules), put, cell.about
    )
