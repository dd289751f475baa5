"""Reads the notes that the GM has written in the logs of fights."""

from contextlib import suppress

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core import dice


class _Remark(msgspec.Struct):
    text: str


class _Step(msgspec.Struct):
    command: _Remark


def by_encounter(campaign: Campaign, only: str = "") -> dict[str, list[str]]:
    """Returns the notes of every run of each encounter, or of `only` one, unless undone."""
    with campaign.file.reading():
        steps = campaign.file.fights.commands_tagged("Remark", only)
    notes: dict[str, list[str]] = {}
    for encounter, command in steps:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            text = msgspec.json.decode(command, type=_Step).command.text
            if not dice.is_meant(text):
                notes.setdefault(encounter, []).append(text)
    return notes
