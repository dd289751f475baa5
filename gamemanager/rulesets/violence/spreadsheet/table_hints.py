"""Says how the columns of Violence appear in the window's tables."""

from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn
from gamemanager.core.columns.table_hints import TableHints
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import GEAR, USES
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.spreadsheet import columns


def table_hints(rules: ViolenceRules) -> TableHints:
    by_header = {column.header: column for column in columns.columns(rules)}
    return TableHints(
        usual={
            "agent": ("Skills", "Melee training", "Shooting training"),
            "npc": ("Melee training", "Shooting training"),
            "monster": ("Evasion", "Shooting", "Melee", "Appearing"),
            "weapon": ("Violence class", "Magazine"),
            "armour": ("Violence class",),
        },
        suggestions={"Skills": rules.skills, "Traits": rules.traits},
        # Dictated experiences and breakdowns are locked, and the slots for experiences can be full.
        sheet_only=("Experiences", "Breakdown"),
        replacements={
            "Violence class": _fitting_class(by_header["Violence class"], rules),
            "Pseudohistorical family": _fitting_family(by_header["Pseudohistorical family"], rules),
            **{each: _of_guns(by_header[each], rules) for each in ("Magazine", "Machine gun")},
        },
    )


def _fitting_class(column: SpreadsheetColumn, rules: ViolenceRules) -> SpreadsheetColumn:
    def put(draft: RecordDraft, text: str) -> None:
        before, kind = draft[GEAR], KINDS[draft.record.kind]
        column.put(draft, text)
        if draft[GEAR].kind != before.kind:
            chosen = rules.gear_class(draft[GEAR].kind)
            if chosen.use not in USES[kind.key]:
                raise Problem(f"{chosen.name} is not a class for {kind.plural}.")
            draft[GEAR] = replace(draft[GEAR], family="")

    return column._replace(put=put)


def _fitting_family(column: SpreadsheetColumn, rules: ViolenceRules) -> SpreadsheetColumn:
    def put(draft: RecordDraft, text: str) -> None:
        column.put(draft, text)
        chosen, family = rules.gear_class(draft[GEAR].kind), draft[GEAR].family
        if family and family not in rules.figures.families.get(chosen.use, ()):
            raise Problem(f"{family} is not a family for the class {chosen.name}.")

    return column._replace(put=put)


def _of_guns(column: SpreadsheetColumn, rules: ViolenceRules) -> SpreadsheetColumn:
    """Makes a column empty for a weapon that does not shoot."""

    def shoots(draft: RecordDraft) -> bool:
        return rules.gear_class(draft[GEAR].kind).use == "gun"

    def show(draft: RecordDraft) -> CellValue:
        return column.show(draft) if shoots(draft) else ""

    def put(draft: RecordDraft, text: str) -> None:
        if shoots(draft):
            column.put(draft, text)
        elif text not in ("", "0"):
            raise Problem("Its Violence class does not shoot.")

    return column._replace(show=show, put=put)
