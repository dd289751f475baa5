"""Reads JSON, and refuses any that is past the limits on an imported file."""

import re
from typing import Any, NamedTuple, TypeVar

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.formats import limits

T = TypeVar("T")
_DEEP = f"It is nested more than {limits.NESTING} deep."


class JsonDocuments(NamedTuple):
    whole: Any  # a list, if the file has one document on each line
    line_numbers: list[int]  # of each entry, in a file of that kind

    @property
    def entries(self) -> list[Any]:
        return self.whole if isinstance(self.whole, list) else [self.whole]


def documents(data: bytes) -> JsonDocuments:
    """Reads one document, or one from each line."""
    if not re.match(rb"\s*\{[^\n]*\}[ \t\r]*\n\s*\{", data):
        return JsonDocuments(read(data, object), [])
    if data.count(b"\n") > limits.JSON_VALUES:
        raise Problem(f"It has over {limits.JSON_VALUES:,} lines. Split it into smaller files.")
    lines = {number: text for number, text in enumerate(data.split(b"\n"), 1) if text.strip()}
    return JsonDocuments([read(text, object, number) for number, text in lines.items()], [*lines])


def check_size(data: bytes) -> None:
    if sum(map(data.count, (b",", b"[", b"{"))) > limits.JSON_VALUES:
        raise Problem(f"It holds over {limits.JSON_VALUES:,} values. Split it into smaller files.")


def read(data: bytes, shape: type[T], first_line: int = 1) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except RecursionError as error:
        raise Problem(_DEEP) from error
    except msgspec.ValidationError as error:
        raise Problem(f"{error}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        place = re.search(r"(.*) \(byte (\d+)\)", str(error).removeprefix("JSON is malformed: "))
        line = first_line + data.count(b"\n", 0, int(place[2]) if place else len(data) - 1)
        cause = place[1] if place else "it is cut short"
        raise Problem(f"It is not valid JSON at line {line}: {cause}.") from error


def check_values(value: Any, path: str = "$", depth: int = 0, numbers: bool = True) -> None:
    """Refuses a document that is nested too deeply, or has a number that is too large."""
    if isinstance(value, dict | list):
        if depth >= limits.NESTING:
            raise Problem(_DEEP)
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(part, str):
                check_values(part, f"{path}.{key}", depth + 1, numbers)
    elif numbers and isinstance(value, int | float) and abs(value) > limits.LARGEST_NUMBER:
        raise Problem(f"The number at `{path}` is too large.")
