"""Lists the templates that a new page can start from."""

import re
from typing import NamedTuple

from gamemanager.core.records.record_types import PageTemplate


class TemplateSpec(NamedTuple):
    name: str  # as it is written in the middle of a sentence
    icon: str  # its name among the Material Design Icons
    text: str


TEMPLATES: dict[PageTemplate, TemplateSpec] = {
    "plain": TemplateSpec("page", "file-document-outline", ""),
    "scene": TemplateSpec(
        "scene",
        "movie-open-outline",
        "Who is here, and what do they want?\n\n"
        "> [!read]\n> What the players see, hear and smell as they arrive.\n\n"
        "## Clues\n\n- [ ] Something that they can find here\n\n"
        "## Where it leads\n\nThe scenes that can follow this one.\n\n"
        "> [!secret]\n> What is really going on.\n",
    ),
    "place": TemplateSpec(
        "place",
        "map-marker",
        "> [!read]\n> The first thing that anyone notices.\n\n"
        "## Who is here\n\nBy day, and by night.\n\n"
        "## Ways in and out\n\nThe obvious way, and another.\n\n"
        "> [!secret]\n> What is hidden here.\n",
    ),
    "faction": TemplateSpec(
        "faction",
        "flag",
        "What everyone knows of them.\n\n"
        "## People\n\nWho leads, and whom the party will meet.\n\n"
        "## Means\n\nTheir money, muscle and friends.\n\n"
        "> [!secret]\n> What they want, and what they will do next if nobody stops them.\n",
    ),
    "handout": TemplateSpec(
        "handout",
        "image",
        "The words or the picture that the players get.\n\n"
        "> [!secret]\n> Where it is found, and what it means.\n",
    ),
}


def prompt_in(line: str) -> str:
    """Returns the words to write over, if the line is still as a template gave it."""
    if not any(line in each.text.splitlines() for each in TEMPLATES.values()):
        return ""
    words = re.sub(r"^(> |- \[ \] )", "", line)
    return words if words[:1].isalpha() else ""
