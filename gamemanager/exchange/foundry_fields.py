"""The fields of a Foundry actor or item, any of which may be missing or hold junk."""

import re
from collections.abc import Collection
from html.parser import HTMLParser
from typing import Any

from gamemanager.core import cells
from gamemanager.core.text import shortened

_BLOCKS = {"p", "br", "div", "li", "tr", "hr", "blockquote", *(f"h{n}" for n in range(1, 7))}


class _Words(HTMLParser):
    """Nothing that the markup points to is opened."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:  # a script or a style
            self.parts.append(data)


def plain(html: str) -> str:
    words = _Words()
    words.feed(html.replace("<![", "&lt;!["))  # which the parser would stop at
    words.close()
    text = re.sub(r"@\w+\[[^\]@]*\]\{([^}@]*)\}", r"\1", "".join(words.parts))  # Foundry's links
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


class Fields:
    def __init__(self, document: dict[str, Any], remarks: list[str] | None = None) -> None:
        self.document, self.remarks = document, [] if remarks is None else remarks
        name = document.get("name")
        self.name = (" ".join(str(name).split()) if name is not None else "") or "Unnamed"
        self.type = cells.key(str(document.get("type"))).replace("armour", "armor")
        self._payload = document.get("system") or document.get("data")
        self._read: set[str] = set()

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
        text = str(self.get(path, "", str | int | float))
        return plain(text) if html else " ".join(text.split())

    def flag(self, path: str) -> bool:
        return self.get(path) in (True, "true", "1")

    def number(self, path: str, most: int, quietly: bool = False) -> int | None:
        """Brought within 0 and `most`, with a remark unless `quietly`."""
        text = str(self.get(path, "")).strip()
        if not re.fullmatch(r"[+-]?\d{1,9}(\.0*)?", text):
            if text:
                self.remarks.append(f"{self.name}: {path} is “{shortened(text)}”, and is left out.")
            return None
        number = int(float(text))
        if (kept := max(0, min(most, number))) != number and not quietly:
            self.remarks.append(f"{self.name}: {path} is {number}, and is taken as {kept}.")
        return kept

    def unread(self, ignored: Collection[str]) -> list[str]:
        """What has something in it, and has not been asked for."""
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
