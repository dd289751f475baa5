"""Heals Injuries, advances training and counts down to death as time passes."""

from collections.abc import Collection

from gamemanager.core.elapsed_time import ElapsedTime, Peril, TimeResult
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import counted
from gamemanager.core.time.game_time import DAY, HOUR, rough_span, span
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import (
    SHEET,
    Injury,
    Skill,
    ViolenceSheet,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import CRITICAL_WOUND, ViolenceRules

DYING = "violence/dying"


def time_to_live(sheet: ViolenceSheet, rules: ViolenceRules) -> int:
    return max(0, rules.hours_to_live * HOUR - sheet.untreated)


def treated(sheet: ViolenceSheet) -> ViolenceSheet:
    """House: nobody comes back from being Critically Injured without a wound to heal."""
    wound = Injury(CRITICAL_WOUND.name, "", CRITICAL_WOUND.days * DAY, adventures=2)
    return replace(sheet, dying=False, untreated=0, injuries=sheet.injuries or (wound,))


def healing(injury: Injury, rules: ViolenceRules) -> str:
    if rules.pace == "pulp":
        return f"heals after {counted(injury.adventures, 'adventure')}"
    return f"heals in {rough_span(injury.heals_in)}"


def training(skill: Skill, rules: ViolenceRules) -> str:
    if rules.pace == "pulp":
        return "one skill is learnt each adventure"
    return f"learnt in {rough_span(max(0, rules.days_to_train * DAY - skill.trained_for))}"


def pass_time(
    character: Character, passage: ElapsedTime, rules: ViolenceRules, treat: Collection[str]
) -> TimeResult:
    before = sheet = sheet_of(character)
    changes: list[str] = []
    if sheet.dying and DYING in treat:
        sheet = treated(sheet)
        changes.append("Treated, and no longer dying")
    if sheet.dying:
        left = time_to_live(sheet, rules)
        # Ruling: nobody lies dying from one adventure to the next.
        if passage.minutes >= left or passage.ends_adventure:
            return TimeResult(
                character, [], [Peril(DYING, f"Critically Injured, with {span(left)} to live")]
            )
        sheet = replace(sheet, untreated=sheet.untreated + passage.minutes)
        changes.append(f"Still dying, with {span(left - passage.minutes)} to live")
    else:
        sheet = _train(_heal(sheet, passage, rules, changes), passage, rules, changes)
    return TimeResult(character if sheet == before else SHEET.put(character, sheet), changes, [])


def _heal(
    sheet: ViolenceSheet, passage: ElapsedTime, rules: ViolenceRules, changes: list[str]
) -> ViolenceSheet:
    kept = []
    for injury in sheet.injuries:
        if rules.pace == "pulp":
            now = replace(injury, adventures=injury.adventures - passage.ends_adventure)
        else:
            now = replace(injury, heals_in=injury.heals_in - passage.minutes)
        if (now.adventures if rules.pace == "pulp" else now.heals_in) <= 0:
            changes.append(f"{injury.name} has healed")
        else:
            kept.append(now)
            changes += [f"{now.name} {healing(now, rules)}"] if now != injury else []
    return replace(sheet, injuries=tuple(kept))


def _train(
    sheet: ViolenceSheet, passage: ElapsedTime, rules: ViolenceRules, changes: list[str]
) -> ViolenceSheet:
    first = next((skill for skill in sheet.skills if skill.in_training), None)
    skills = []
    for skill in sheet.skills:
        now = skill
        if skill.in_training and rules.pace == "dour":
            now = replace(skill, trained_for=skill.trained_for + passage.minutes)
            now = Skill(skill.name) if now.trained_for >= rules.days_to_train * DAY else now
        elif skill is first and passage.ends_adventure:
            now = Skill(skill.name)
        if now != skill:
            changes.append(
                f"{now.name} will be {training(now, rules)}"
                if now.in_training
                else f"Has learnt {now.name}"
            )
        skills.append(now)
    return replace(sheet, skills=tuple(skills))


def chronicle(old: Character, new: Character) -> list[str]:
    """Returns a line of history for each change to a sheet that is worth one."""
    before, after = sheet_of(old), sheet_of(new)
    had, has = ({injury.id: injury.name for injury in s.injuries} for s in (before, after))
    lines = [f"Injured: {name}" for key, name in has.items() if key not in had]
    lines += [f"Recovered from {name}" for key, name in had.items() if key not in has]
    fresh = [
        s
        for s in after.skills
        if s.name not in [old.name for old in before.skills if old.in_training == s.in_training]
    ]
    if len(fresh) == 1:  # any more, and they were rerolled
        lines.append(f"{'Began training in' if fresh[0].in_training else 'Learnt'} {fresh[0].name}")
    for experience in (e for e in after.experiences if e not in before.experiences):
        lines.append(
            f"{'Dictated experience' if experience.dictated else 'Experience'}: {experience.text}"
        )
    if after.breakdown and after.breakdown != before.breakdown:
        lines.append(f"Broke down: {after.breakdown}")
    if after.dying != before.dying:
        lines.append("Critically Injured" if after.dying else "Treated, and no longer dying")
    return lines
