"""Infinitas in a spreadsheet."""

from msgspec.structs import replace

from gamemanager.core import cells
from gamemanager.core.columns import RecordDraft, SpreadsheetColumn, field
from gamemanager.core.records import CHARACTER_KINDS
from gamemanager.rulesets.infinitas.sheet import BEST, MOST_POINTS, SHEET, InfinitasRules

USUAL_WAYS = ("Unarmed", "Weapon", "Gunfight")


def columns(rules: InfinitasRules) -> list[SpreadsheetColumn]:
    def others(draft: RecordDraft) -> str:
        skills = draft[SHEET].skills
        return cells.join(f"{way} {n}" for way, n in skills.items() if way not in USUAL_WAYS)

    def put_others(draft: RecordDraft, text: str) -> None:
        skills = {way: n for way, n in draft[SHEET].skills.items() if way in USUAL_WAYS}
        for way, rating in (cells.rated(each, -BEST, BEST) for each in cells.split(text)):
            skills[cells.spelt(way, rules.ways) or way] = rating
        draft[SHEET] = replace(draft[SHEET], skills=skills)

    skill = cells.number(-BEST, BEST)
    return [
        field("Points", CHARACTER_KINDS, SHEET, "points", cells.number(1, MOST_POINTS)),
        *(
            field(f"{way} skill", CHARACTER_KINDS, SHEET, f"skills.{way}", skill, way, usual=0)
            for way in USUAL_WAYS
        ),
        SpreadsheetColumn(
            "Other ways", CHARACTER_KINDS, others, put_others, "A list, such as “Chase 2”"
        ),
    ]
