"""Names the things that the GM can put on the players' screen."""

from dataclasses import dataclass
from typing import NamedTuple


class ClockFace(NamedTuple):
    """Holds all that players see of a clock, besides its name."""

    filled: int
    segments: int


@dataclass(frozen=True)
class PageExhibit:
    """Names a page, or the part that an anchor names. Showing it whole marks it as shown."""

    record_id: str
    anchor: str = ""


@dataclass(frozen=True)
class PassageExhibit:
    """Names one block of a record's notes, such as a read-aloud box, by its start and end."""

    record_id: str
    start: int
    end: int


@dataclass(frozen=True)
class PictureExhibit:
    """Names a stored picture, and the record that it is in."""

    digest: str
    record_id: str = ""


@dataclass(frozen=True)
class PortraitExhibit:
    record_id: str
    with_name: bool = False


@dataclass(frozen=True)
class ClockExhibit:
    """Names a public clock, which is kept up to date for as long as it is on show."""

    record_id: str


Exhibit = PageExhibit | PassageExhibit | PictureExhibit | PortraitExhibit | ClockExhibit
