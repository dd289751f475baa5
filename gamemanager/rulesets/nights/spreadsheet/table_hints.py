"""Says how the columns of 1001 Nights appear in the window's tables."""

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn
from gamemanager.core.columns.table_hints import TableHints
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, TIERS, NightsRules
from gamemanager.rulesets.nights.spreadsheet import gear_columns


def table_hints(rules: NightsRules) -> TableHints:
    columns = {column.header: column for column in gear_columns.columns(rules)}
    technologies = tuple(each.name for each in rules.technologies)
    form = columns["Form"]._replace(put=_put_form)
    of_base = (form, columns["Can take"], columns["Needs ammunition type"])
    return TableHints(
        usual={
            **dict.fromkeys(CHARACTER_KINDS, ATTRIBUTES),
            "weapon": ("Form", "Technology", "Features", "Tier"),
            "armour": ("Stress reduction", "Injury reduction", "Features", "Tier"),
            "shield": ("Defence", "Cover"),
            "gear": ("Features", "Tier"),
        },
        suggestions={
            "Features": [each.name for each in rules.features],
            "Talents": [each.name for each in rules.talents],
            "Rated skills": [each.name for each in rules.skills],
            "Wounds": [each.name for each in (*rules.injuries, *rules.criticals)],
            "Can take": technologies,
        },
        from_catalogue={"Base": ("weapon",)},
        replacements={
            **{column.header: _of_own_base(column) for column in of_base},
            "Technology": _technology(columns["Technology"]._replace(choices=("", *technologies))),
            "Tier": columns["Tier"]._replace(choices=tuple(TIERS)),
            "Features": _all_features(columns["Features"], rules),
            "Added features": None,
            "Removed features": None,
        },
    )


def _put_form(draft: RecordDraft, text: str) -> None:
    draft[GEAR] = gear.reformed(draft[GEAR], spreadsheet_cells.one_of(text, gear_columns.FORMS))


def _of_own_base(column: SpreadsheetColumn) -> SpreadsheetColumn:
    """Makes a column refuse a change to what a weapon takes from the base that it is built on."""

    def put(draft: RecordDraft, text: str) -> None:
        before = draft[GEAR]
        column.put(draft, text)
        if before.built_on and draft[GEAR] != before:
            raise Problem(f"That comes from its base, {before.built_on}.")
        draft[GEAR] = gear.permitting(draft[GEAR], draft[GEAR].base.permits)

    return column._replace(put=put)


def _technology(column: SpreadsheetColumn) -> SpreadsheetColumn:
    """Makes the column refuse whatever the base does not permit, which an import would add."""
    options = {name: name for name in column.choices}

    def put(draft: RecordDraft, text: str) -> None:
        own, name = draft[GEAR], spreadsheet_cells.one_of(text, options, {"none": ""})
        draft[GEAR] = gear.with_technology(own, own.built_on or draft.record.title, name)

    return column._replace(put=put)


def _all_features(column: SpreadsheetColumn, rules: NightsRules) -> SpreadsheetColumn:
    """Makes the column hold every feature of an item, as its page does, whatever gave them."""

    def show(draft: RecordDraft) -> str:
        return spreadsheet_cells.join(gear.named(gear.features(draft[GEAR], rules)))

    def put(draft: RecordDraft, text: str) -> None:
        names = gear_columns.known_features(spreadsheet_cells.split(text), rules, draft)
        own, wanted = draft[GEAR], dict(map(gear.split, names))
        had = gear.features(own, rules)
        fits = own.base.form if draft.record.kind == "weapon" else draft.record.kind
        for name in (name for name in had if name not in wanted):
            own = gear.without_feature(own, name, rules)
        for name, rating in wanted.items():
            if name not in had and fits not in rules.feature(name).fits:
                what = f"a {fits} weapon" if draft.record.kind == "weapon" else f"this {fits}"
                raise Problem(f"{name} does not fit {what}.")
            if had.get(name) != rating:
                own = gear.with_feature(own, name, rating, rules)
        draft[GEAR] = own

    return column._replace(show=show, put=put, about="A list, such as “Armour Piercing 1; Light”")
