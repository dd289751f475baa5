"""Lists the spreadsheet columns of Infinitas."""

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn, field
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.sheet import BEST, MOST_POINTS, SHEET, InfinitasRules

USUAL_WAYS = ("Unarmed", "Weapon", "Gunfight")


def columns(rules: InfinitasRules) -> list[SpreadsheetColumn]:
    def others(draft: RecordDraft) -> str:
        skills = draft[SHEET].skills
        return spreadsheet_cells.join(
            f"{way} {n}" for way, n in skills.items() if way not in USUAL_WAYS
        )

    def put_others(draft: RecordDraft, text: str) -> None:
        skills = {way: n for way, n in draft[SHEET].skills.items() if way in USUAL_WAYS}
        for way, rating in (
            spreadsheet_cells.rated(each, -BEST, BEST) for each in spreadsheet_cells.split(text)
        ):
            skills[spreadsheet_cells.spelt(way, rules.ways) or way] = rating
        draft[SHEET] = replace(draft[SHEET], skills=skills)

    skill = spreadsheet_cells.number(-BEST, BEST)
    return [
        field("Points", CHARACTER_KINDS, SHEET, "points", spreadsheet_cells.number(1, MOST_POINTS)),
        *(
            field(f"{way} skill", CHARACTER_KINDS, SHEET, f"skills.{way}", skill, way, usual=0)
            for way in USUAL_WAYS
        ),
        SpreadsheetColumn(
            "Other ways", CHARACTER_KINDS, others, put_others, "A list, such as “Chase 2”"
        ),
    ]
