"""Says how the stored fields of Violence, and changes to them, are put to a GM."""

from operator import itemgetter
from typing import Any

from gamemanager.core.field_wording import FieldWording, entries, flag, minutes, wounds
from gamemanager.core.text import counted


def _experience(old: Any, new: Any, _: str) -> str:
    if old and new:
        return f"{'locked' if new['dictated'] else 'unlocked'} the experience “{new['text']}”"
    entry = old or new
    what = f"the {'locked ' if entry['dictated'] else ''}experience “{entry['text']}”"
    return f"{'recorded' if new else 'erased'} {what}"


def _locked(old: Any, _: Any) -> str:
    return "You dictated it, so a player cannot erase it." if old and old["dictated"] else ""


def _skill(old: Any, new: Any, _: str) -> str:
    if not new:
        return f"gave up {old['name']}"
    if old and old["in_training"] == new["in_training"]:
        return f"trained in {new['name']}"
    return f"{'began training in' if new['in_training'] else 'learnt'} {new['name']}"


def _fired(old: Any, new: Any, gun: str) -> str:
    more = (new or 0) - (old or 0)
    if more > 0:
        return f"fired {counted(more, 'round')} from {gun}"
    return f"reloaded {gun}" + (f", which is {counted(new, 'round')} short of full" if new else "")


def _shortfall(fired: int) -> str:
    return f"{fired} short of full" if fired else "full"


def _spare(old: Any, new: Any, gun: str) -> str:
    if new is None:
        return f"stopped counting spare rounds for {gun}"
    if old is None:
        return f"has {counted(new, 'spare round')} for {gun}"
    return f"{'gained' if new > old else 'used'} {counted(abs(new - old), 'spare round')} for {gun}"


FIELD_WORDING = {
    "injuries": wounds("Injuries", itemgetter("name")),
    "experiences": FieldWording("Experiences", told=_experience, caution=_locked),
    "breakdown": FieldWording(
        "Breakdown",
        told=lambda _, new, __: f"broke down over “{new}”" if new else "is no longer broken down",
        caution=lambda old, _: "A breakdown is locked, so only you can undo it." if old else "",
    ),
    "skills": FieldWording("Skills", told=_skill),
    "traits": entries("Traits", "gained the trait “{}”", "lost the trait “{}”"),
    "heals_in": minutes("Heals in"),
    "trained_for": minutes("Trained for"),
    "untreated": minutes("Untreated for"),
    "adventures": FieldWording("Adventures to heal"),
    "dying": flag("Critically Injured", "was Critically Injured", "is no longer dying"),
    "melee": FieldWording("Melee training"),
    "shooting": flag("Shooting training", "is trained to shoot", "is no longer trained to shoot"),
    "fired": FieldWording("Rounds fired", _shortfall, _fired, blank=0),
    "spare": FieldWording("Spare rounds", told=_spare),
}
