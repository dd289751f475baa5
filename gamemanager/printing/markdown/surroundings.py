"""Defines what typesetting needs to know beyond the text itself."""

from collections.abc import Iterable
from typing import NamedTuple

from gamemanager.core.markdown import tree
from gamemanager.printing.markdown.pieces import EmbedSlot


class LinkLook(NamedTuple):
    exists: bool = True
    icon: str = ""


class InPlace(NamedTuple):
    """Holds an embedded page or section."""

    title: str
    blocks: Iterable[tree.Block]
    surroundings: "Surroundings"
    icon: str = "file-document-outline"


class Surroundings:
    """Suits what players get, in which nothing can be clicked and a picture has its digest."""

    owner = ""  # the id of the record whose text it is
    is_live = False  # links, dice and clues can be clicked

    def digest(self, picture: tree.Picture) -> str:
        return picture.digest

    def link_look(self, link: tree.Link) -> LinkLook:
        return LinkLook()

    def embedded(self, link: tree.Link) -> InPlace | EmbedSlot | None:
        """Returns what an embed shows, or None for a link. A Problem is shown in its place."""
        return None

    def clue_remark(self, item: tree.ListItem) -> str:
        return ""
