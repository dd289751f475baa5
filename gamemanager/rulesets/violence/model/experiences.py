"""Records experiences, and the breakdown that comes of one too many."""

from gamemanager.core.errors import Problem
from gamemanager.core.value import drop_at, put_at, replace
from gamemanager.rulesets.violence.model.profiles import Experience, ViolenceSheet

LOCKED = "The Referee dictated that experience, so it cannot be erased or replaced."


def replaceable(sheet: ViolenceSheet) -> list[int]:
    return [i for i, experience in enumerate(sheet.experiences) if not experience.dictated]


def record(
    sheet: ViolenceSheet, new: Experience, slots: int, replacing: int | None = None
) -> ViolenceSheet:
    if not new.text.strip():
        raise Problem("Say what the experience was.")
    if replacing is not None:
        if sheet.experiences[replacing].dictated:
            raise Problem(LOCKED)
        return replace(sheet, experiences=put_at(sheet.experiences, replacing, new))
    if len(sheet.experiences) < slots:
        return replace(sheet, experiences=(*sheet.experiences, new))
    return replace(sheet, breakdown=new.text) if new.dictated else sheet


def erase(sheet: ViolenceSheet, index: int, mistake: bool = False) -> ViolenceSheet:
    if sheet.experiences[index].dictated and not mistake:
        raise Problem(LOCKED)
    return replace(sheet, experiences=drop_at(sheet.experiences, index))
