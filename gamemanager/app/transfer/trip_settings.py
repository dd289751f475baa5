"""Defines what the GM's campaign and a player's copy remember of the sheets sent between them."""

from gamemanager.app.library.variants import GMS_VARIANTS
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value
from gamemanager.formats.sheet_file import DeclinedChange, SheetEdit

ANSWERS, LAST_SENT, PLAYER_GEAR = "sheet_answers", "sheets_sent", "player_gear"  # the GM's
COPY_STATE, UNANSWERED = "player_copy", "unanswered_edits"  # a player's


class ReviewedForm(Value, frozen=True):
    """Holds the last copy of one fillable PDF that the GM has reviewed."""

    typed: dict[str, str] = {}  # by key, each box that differs from how it was printed
    understood: dict[str, str] = {}  # the same, with the last sense in place of any nonsense
    seen: tuple[str, ...] = ()  # a digest of `typed` for every copy so far
    saved: float = 0  # this and the next are as in `FilledForm`
    arrived: float = 0
    file_size: int = 0
    file_digest: str = ""


class SheetAnswers(Value, frozen=True):
    """Holds the GM's answers to one character's edits."""

    reviewed: tuple[str, ...] = ()  # the edits' ids
    declined: tuple[DeclinedChange, ...] = ()
    forms: dict[str, ReviewedForm] = {}  # by the id of the printing


class CopyState(Value, frozen=True):
    sent: float = 0  # when the GM sent the latest sheet that was taken in
    from_gm: Character | None = None  # as that sheet had it
    settled: Character | None = None  # as it stood after the last sending or taking
    last_edit: str = ""
    owes_a_file: bool = False  # an edit has been closed since the last sending
    given: tuple[str, ...] = ()  # the ids of the GM's gear and handouts


# Each with its shape and its name for a GM.
TRIP_SETTINGS: dict[str, tuple[object, str]] = {
    ANSWERS: (dict[str, SheetAnswers], "Which of the players’ changes have been reviewed"),
    LAST_SENT: (float, "When sheets were last sent"),
    PLAYER_GEAR: (dict[str, bool], "The gear that players may have"),
    COPY_STATE: (CopyState, "The last sheet from the GM"),
    GMS_VARIANTS: (dict[str, list[str]], "The variants that the GM plays"),
    UNANSWERED: (tuple[SheetEdit, ...], "The changes sent to the GM"),
}
