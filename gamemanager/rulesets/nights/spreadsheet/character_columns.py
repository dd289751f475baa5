"""1001 Nights in a spreadsheet: characters here, and items in `gear_columns`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, get_args

from gamemanager.core import dice, spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import (
    PEOPLE,
    RecordDraft,
    SpreadsheetColumn,
    field,
)
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.core.time import game_time
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, NightsRules, WeaponForm
from gamemanager.rulesets.nights.model.sheet import (
    MONSTROUS,
    SHEET,
    USUAL_ATTRIBUTE,
    NaturalWeapon,
    SufferedWound,
)
from gamemanager.rulesets.nights.spreadsheet import gear_columns

OWN_COLUMNS = {"Melee": PEOPLE, "Ranged": CHARACTER_KINDS}  # a monster's Melee is its dice
HEALS_IN = "heals in "  # begins a whole healing time, as opposed to what is left of it
USUAL_D6 = 4  # for a wound that comes with no time to heal


def columns(rules: NightsRules) -> list[SpreadsheetColumn]:
    attribute, skill = (
        spreadsheet_cells.number(1, MONSTROUS),
        spreadsheet_cells.number(0, MONSTROUS),
    )
    points = spreadsheet_cells.number(0, 2 * MONSTROUS, optional=True)
    points = points._replace(about="The points left; empty while unhurt")
    return [
        *(
            field(n, CHARACTER_KINDS, SHEET, f"attributes.{n}", attribute, usual=USUAL_ATTRIBUTE)
            for n in ATTRIBUTES
        ),
        *(
            field(name, kinds, SHEET, f"skills.{name}", skill, usual=0)
            for name, kinds in OWN_COLUMNS.items()
        ),
        _skills(rules),
        _specialisations(rules),
        _list("Talents", "talents", _talent, str, "A list", rules),
        field("Signature weapon", CHARACTER_KINDS, SHEET, "signature", spreadsheet_cells.LINE),
        _list("Wounds", "hurts", _hurt, _hurt_in_words, "“Broken arm (left, 3 weeks)”", rules),
        _reserve(field("Resilience", CHARACTER_KINDS, SHEET, "resilience", points)),
        _reserve(field("Fortitude", CHARACTER_KINDS, SHEET, "fortitude", points)),
        _list(
            "Natural weapons",
            "natural",
            _natural,
            lambda each: f"{each.name} ({', '.join((each.form, *each.features))})",
            "“Claws (melee, Personal)”",
            rules,
        )._replace(kinds=("monster",)),
        field("Hide stress reduction", ("monster",), SHEET, "stress_reduction", skill),
        field("Hide injury reduction", ("monster",), SHEET, "injury_reduction", skill),
        *gear_columns.columns(rules),
    ]


def _reserve(column: SpreadsheetColumn) -> SpreadsheetColumn:
    def put(draft: RecordDraft, text: str) -> None:
        column.put(draft, text)
        sheet = draft[SHEET]
        capped = sheet.with_resilience(sheet.current_resilience)
        draft[SHEET] = capped.with_fortitude(sheet.current_fortitude)

    return column._replace(put=put)


def _skill_named(text: str, rules: NightsRules) -> str:
    return spreadsheet_cells.spelt(text, [skill.name for skill in rules.skills]) or text


def _skills(rules: NightsRules) -> SpreadsheetColumn:
    elsewhere = {
        kind: {name for name, kinds in OWN_COLUMNS.items() if kind in kinds}
        for kind in CHARACTER_KINDS
    }

    @lru_cache(1024)
    def rated(entry: str) -> tuple[str, int]:
        name, rating = spreadsheet_cells.rated(entry, 0, MONSTROUS)
        return _skill_named(name, rules), rating

    def show(draft: RecordDraft) -> str:
        skills, own = draft[SHEET].skills.items(), elsewhere[draft.record.kind]
        return spreadsheet_cells.join(
            [f"{name} {n}" for name, n in skills if n and name not in own]
        )

    def put(draft: RecordDraft, text: str) -> None:
        sheet, own = draft[SHEET], elsewhere[draft.record.kind]
        skills = {name: n for name, n in sheet.skills.items() if name in own}
        skills.update(map(rated, spreadsheet_cells.split(text)))
        draft[SHEET] = replace(sheet, skills=skills)

    return SpreadsheetColumn(
        "Rated skills", CHARACTER_KINDS, show, put, "A list, such as “Pilot 2”"
    )


def _specialisations(rules: NightsRules) -> SpreadsheetColumn:
    def show(draft: RecordDraft) -> str:
        known = draft[SHEET].specialisations.items()
        return spreadsheet_cells.join(
            f"{skill}: {name}" for skill, names in known for name in names
        )

    def put(draft: RecordDraft, text: str) -> None:
        found: dict[str, tuple[str, ...]] = {}
        for entry in spreadsheet_cells.split(text):
            typed, _, name = (part.strip() for part in entry.partition(":"))
            if name:
                skill = _skill_named(typed, rules)
                found[skill] = (*found.get(skill, ()), name)
            else:
                draft.unknown.append(entry)
        draft[SHEET] = replace(draft[SHEET], specialisations=found)

    about = "A list, such as “Agility: Climbing”"
    return SpreadsheetColumn("Specialisations", CHARACTER_KINDS, show, put, about)


def _list(
    header: str,
    part: str,
    read: Callable[[str, NightsRules, RecordDraft], Any],
    show: Callable[[Any], str],
    about: str,
    rules: NightsRules,
) -> SpreadsheetColumn:
    """Make a column that holds a list. `read` gives None for an entry that the rules lack."""

    def column(draft: RecordDraft) -> SpreadsheetColumn:
        def read_one(text: str) -> Any:
            if (found := read(text, rules, draft)) is None:
                draft.unknown.append(text)
            return found

        return field(
            header, CHARACTER_KINDS, SHEET, part, spreadsheet_cells.entries(read_one, show, about)
        )

    def put(draft: RecordDraft, text: str) -> None:
        unchanged = spreadsheet_cells.split(text)
        draft.claimed = {h.id for h in draft[SHEET].hurts if _hurt_in_words(h) in unchanged}
        column(draft).put(draft, text)

    def shown(draft: RecordDraft) -> str:
        return spreadsheet_cells.join(map(show, getattr(draft[SHEET], part)))

    return SpreadsheetColumn(header, CHARACTER_KINDS, shown, put, about)


def _talent(text: str, rules: NightsRules, draft: RecordDraft) -> str | None:
    return spreadsheet_cells.spelt(text, [talent.name for talent in rules.talents])


def _bracketed(text: str) -> tuple[str, list[str], str]:
    """Split text of the form “Name (one, two): a note” into its name, details and note."""
    found = re.fullmatch(r"(.*?)\(([^()]*)\)(?::(.*))?", text, re.DOTALL)
    if not found:
        return text, [], ""
    return found[1].strip(), spreadsheet_cells.split(found[2]), (found[3] or "").strip()


def _hurt_in_words(hurt: SufferedWound) -> str:
    details = (
        hurt.limb.removesuffix(hurt.wound.limb).strip(),
        "for good" if hurt.heals_in is None else game_time.span(max(0, hurt.heals_in)),
        "" if hurt.dies_in is None else f"fatal in {game_time.span(max(0, hurt.dies_in))}",
    )
    note = f": {hurt.note}" if hurt.note else ""
    return f"{hurt.wound.name} ({', '.join(filter(None, details))}){note}"


def _hurt(text: str, rules: NightsRules, draft: RecordDraft) -> SufferedWound | None:
    name, details, note = _bracketed(text)
    wounds = {wound.name: wound for wound in (*rules.criticals, *rules.injuries)}
    if not (known := spreadsheet_cells.spelt(name, wounds)):
        return None
    wound = wounds[known]
    # A file that gives no time left, read again, must not reopen a wound that is healing.
    left = "".join(each for each in details if not each.lower().startswith(HEALS_IN))
    for had in draft[SHEET].hurts if not any(map(str.isdigit, left)) else ():
        if had.wound.name == known and had.id not in draft.claimed and "for good" not in details:
            draft.claimed.add(had.id)
            return _detailed(had, [each for each in details if each.lower() in ("left", "right")])
    hurt = SufferedWound(
        wound=wound,
        critical=wound not in rules.injuries,
        limb=wound.limb and f"left {wound.limb}",
        note=note,
        heals_in=USUAL_D6 * game_time.UNITS[wound.heals] if wound.heals else None,
    )
    try:
        return _detailed(hurt, details)
    except Problem:
        return None  # brackets that say something else, such as “(healed)”


def _detailed(hurt: SufferedWound, details: list[str]) -> SufferedWound:
    limb = hurt.wound.limb
    for detail in map(str.lower, details):
        if (side := detail.removesuffix(limb).strip()) in ("left", "right"):
            hurt = replace(hurt, limb=limb and f"{side} {limb}")
        elif detail.startswith("fatal in "):
            hurt = replace(hurt, dies_in=game_time.parse_span(detail.removeprefix("fatal in ")))
        elif detail.startswith(HEALS_IN):
            amount, unit = game_time.parse_rolled_span(detail.removeprefix(HEALS_IN))
            rolled = dice.parse(amount)
            hurt = replace(hurt, heals_in=max(1, (rolled.lowest + rolled.highest + 1) // 2) * unit)
        else:
            heals_in = (
                None if detail in ("for good", "never heals") else game_time.parse_span(detail)
            )
            hurt = replace(hurt, heals_in=heals_in)
    return hurt


def _natural(text: str, rules: NightsRules, draft: RecordDraft) -> NaturalWeapon:
    name, details, _ = _bracketed(text)
    form = next((form for form in get_args(WeaponForm) if form in map(str.lower, details)), "melee")
    features = [detail for detail in details if detail.lower() != form]
    return NaturalWeapon(name, form, gear_columns.known_features(features, rules, draft))  # type: ignore[arg-type]
