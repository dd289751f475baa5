"""Says how the stored fields of 1001 Nights, and changes to them, are put to a GM."""

from typing import Any

from gamemanager.core.field_wording import FieldWording, entries, flag, minutes, wounds


def _points(name: str) -> FieldWording:
    """Describes Resilience or Fortitude, which is stored as None while it is full."""

    def told(old: Any, new: Any, _: str) -> str:
        if new is None:
            return f"is back to full {name}"
        return f"is {'down' if old is None or new < old else 'back up'} to {new} {name}"

    return FieldWording(name, lambda value: "full" if value is None else str(value), told)


FIELD_WORDING = {
    "hurts": wounds("Wounds", lambda hurt: hurt["wound"]["name"]),
    "talents": entries("Talents", "learnt {}", "gave up {}"),
    "deeds": entries("Deeds", "won back Fortitude by “{}”", "struck out the deed “{}”"),
    "resilience": _points("Resilience"),
    "fortitude": _points("Fortitude"),
    "solaced": flag(
        "Has prayed or rested", "took solace in prayer or rest", "can take solace again"
    ),
    "heals_in": minutes("Heals in", "never"),
    "dies_in": minutes("Dies in", "not dying"),
    "age": minutes("Time since"),
    "signature": FieldWording("Signature weapon"),
    "natural": FieldWording("Natural weapons"),
}
