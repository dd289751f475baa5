"""Adds to a record's notes and secret whatever an import has no other place for."""

from collections.abc import Iterable, Sequence

from gamemanager.core.records import gm_only_text
from gamemanager.core.records.gm_only_text import MARK
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.value import replace


def added(
    record: Character | Item, notes: Sequence[str], secrets: Sequence[str], labels: tuple[str, ...]
) -> Character | Item:
    """Adds the notes and secrets. An item keeps the secrets in its notes, marked GM-only.

    A note that starts with one of the labels, such as “Birr: 50”, replaces any that did before.
    """
    if not (notes or secrets or labels):
        return record
    kept, lines = record.notes, gm_only_text.visible(record.notes).split("\n") if labels else []
    current = [line for line in lines if line in notes or not line.startswith(labels)]
    if current != lines:
        kept = gm_only_text.put_back("\n".join(current).strip(), kept)
    if isinstance(record, Character):
        record = replace(record, secret=_with_lines(record.secret, secrets))
    else:
        notes = [*notes, *map(gm_only_text.marked, secrets)]
    # One that the GM has since marked, or has taken the mark off, is there already.
    bare = kept.replace(MARK, "")
    for note in notes:
        if not _has_line(bare, note.replace(MARK, "")):
            kept = "\n".join(filter(None, (gm_only_text.closed(kept), note)))
    return replace(record, notes=kept)


def _has_line(text: str, line: str) -> bool:
    return f"\n{line}\n" in f"\n{text}\n"


def _with_lines(text: str, lines: Iterable[str]) -> str:
    return "\n".join(filter(None, (text, *(line for line in lines if not _has_line(text, line)))))
