"""Reads the fields of a Foundry actor or item, any of which may be missing or hold junk."""

import re
from collections.abc import Collection
from html.parser import HTMLParser
from typing import Any

from gamemanager.core import spreadsheet_cells
from gamemanager.core.text import as_figures, as_it_looks, shortened

_ICON_NAMES = ("Messenger", "Dancer", "Gambler", "Deckhand", "Merchant", "Judge", "Traveler")
ICONS = {name.lower(): f"The {name}" for name in _ICON_NAMES}  # by the keys that Foundry stores
ICONS |= {"ladyoftears": "The Lady of Tears"}
ICONS |= dict.fromkeys(("faceless", "facelessone"), "The Faceless One")
_BLOCKS = {"p", "br", "div", "li", "tr", "hr", "blockquote", "section"}
_BLOCKS |= {f"h{n}" for n in range(1, 7)}
_LINK = re.compile(r"@(\w+)\[([^\]@]*)\](?:\{([^}@]*)\})?")
_ROLL = re.compile(r"\[\[(?:/\w++ |(?=\d*+d\d))([^\[\]]*)\]\](?:\{([^{}]*)\})?")
_ID = re.compile(r"(?=.+[A-Z0-9])[A-Za-z0-9]{16}")


class _HtmlText(HTMLParser):
    """Collects the text of HTML, with its secret blocks apart. It opens no link or picture."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[str] = []
        self.secret: list[str] = []
        self._depth = 0  # how many sections are open, from a secret one inwards

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._separate(tag)
        classes = " ".join(value or "" for name, value in attrs if name == "class").lower().split()
        if tag == "section" and (self._depth or "secret" in classes):
            self._depth += 1

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # in HTML, the slash closes nothing

    def handle_endtag(self, tag: str) -> None:
        self._separate(tag)
        if tag == "section" and self._depth:
            self._depth -= 1

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:  # a script or a style
            (self.secret if self._depth else self.shown).append(data)

    def _separate(self, tag: str) -> None:
        self.handle_data("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")


def plain(html: str) -> tuple[str, str]:
    """Returns the text that players may read, and the text of the secret blocks."""
    words = _HtmlText()
    words.feed(html.replace("<![", "&lt;!["))  # which the parser would stop at
    words.close()
    return _tidied(words.shown), _tidied(words.secret)


def _link_in_words(link: re.Match[str]) -> str:
    """Returns a link's label, or else the name that it leads to. An id would mean nothing here."""
    target = link[2].partition("#")[0]
    name = target.rpartition(".")[2] if link[1] in ("UUID", "Compendium") else target
    return link[3] or ("(a link)" if _ID.fullmatch(name) else name)


def _tidied(parts: list[str]) -> str:
    text = _LINK.sub(_link_in_words, "".join(parts))
    text = _ROLL.sub(lambda roll: roll[2] or roll[1], text)
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


class FoundryFields:
    def __init__(self, document: dict[str, Any], remarks: list[str] | None = None) -> None:
        self.document, self.remarks = document, [] if remarks is None else remarks
        name = document.get("name")
        self.name = (as_it_looks(str(name)) if name is not None else "") or "Unnamed"
        self.type = spreadsheet_cells.key(str(document.get("type"))).replace("armour", "armor")
        self._payload = document.get("system") or document.get("data")
        self.secrets: list[str] = []  # the secret blocks of every text that has been read
        self._read: set[str] = set()

    @property
    def system_id(self) -> str:
        """Returns the game system that the document says it belongs to. Old ones do not say."""
        for path in ("_stats.systemId", "flags.exportSource.system"):
            value: Any = self.document
            for step in path.split("."):
                value = value.get(step) if isinstance(value, dict) else None
            if value and isinstance(value, str):
                return value
        return ""

    @property
    def has_picture(self) -> bool:
        return bool(self.document.get("img")) and not str(self.document["img"]).endswith(".svg")

    def get(self, path: str, otherwise: Any = None, kind: Any = object) -> Any:
        value = self._payload
        self._read.add(path)
        for step in path.split("."):
            if isinstance(value, dict):
                value = value.get(step)
            elif step != "value":  # a bare number stands for {"value": number}
                return otherwise
        return value if value is not None and isinstance(value, kind) else otherwise

    def text(self, path: str, html: bool = False) -> str:
        value = self.get(path, "", str | int | float)
        text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        if html or "<section" in text.lower():
            text, secret = plain(text)
            self.secrets += [secret] if secret else []
        text = text if html else as_it_looks(text)
        return ICONS.get(text.lower(), text) if path == "bio.icon" else text

    def flag(self, path: str) -> bool:
        return self.get(path) in (True, "true", "1")

    def number(self, path: str, most: int, quietly: bool = False) -> int | None:
        """Returns a number from 0 to `most`. It remarks on one out of range, unless `quietly`."""
        text = as_figures(str(self.get(path, "")))
        if not re.fullmatch(r"[+-]?\d{1,9}(\.0*)?", text):
            if text:
                self.remarks.append(f"{self.name}: {path} is “{shortened(text)}”, and is left out.")
            return None
        number = int(float(text))
        if (kept := max(0, min(most, number))) != number and not quietly:
            self.remarks.append(f"{self.name}: {path} is {number}, and is taken as {kept}.")
        return kept

    def unread(self, ignored: Collection[str]) -> list[str]:
        """Returns the paths of the fields that hold something and have not been read."""
        payload, bio = self._payload, self.get("bio", {}, dict)
        parts = (
            {k: v for k, v in payload.items() if k != "bio"} if isinstance(payload, dict) else {}
        )
        parts |= {f"bio.{key}": value for key, value in bio.items()}
        return [
            shortened(path)
            for path, value in parts.items()
            if path not in ignored
            and _has_something(value)
            and not any(f"{read}.".startswith(f"{path}.") for read in self._read)
        ]


def _has_something(value: Any) -> bool:
    if isinstance(value, dict):
        return any(_has_something(v) for key, v in value.items() if key not in ("min", "max"))
    return bool(value) and value != "0"
